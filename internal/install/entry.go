package install

import (
	"encoding/base64"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/host"
	"github.com/cc-ls/cc-ls/internal/jsontree"
	"github.com/cc-ls/cc-ls/internal/settings"
	"github.com/cc-ls/cc-ls/internal/shell"
	"github.com/cc-ls/cc-ls/internal/source"
)

// The status line's command is a stored format, which every later release must open:
//
//	PROGRAM [--after COMMAND | --after-base64 ENCODED] [--restore v1.DATA]
//
// COMMAND is another status line that keeps running. DATA is the JSON text of the entry that
// was replaced, byte for byte. It and ENCODED are in unpadded base64url, which no shell treats
// specially. All are in the command, since that is all of an entry that the client is sure to
// keep when it rewrites a settings file.
const (
	afterFlag        = "--after"
	encodedAfterFlag = "--after-base64"
	restoreFlag      = "--restore"
	restoreV1        = "v1."

	keyCommand = "command"
)

// Values of refreshInterval, in seconds.
const (
	Interval        = 10 // What Install writes.
	LongestInterval = 60 // Any longer, and the minutes shown are wrong.
)

// entry is the status line to install.
type entry struct {
	host     host.Host
	dialect  shell.Dialect
	program  string // As a word of the shell.
	shadowed string // The command that runs while the file has no entry of its own.
	replace  bool
}

// withEntry returns the text of a settings file with cc-statusline as its status line.
func withEntry(text string, e entry) (string, error) {
	if err := checkEditable(text); err != nil {
		return "", err
	}
	old := parsed(text).Get(catalog.KeyStatusLine)
	running, command := settings.CommandOf(old), e.command(old, text)
	if running == "" {
		text = setAt(text, "{}", catalog.KeyStatusLine)
		text = setAt(text, `"command"`, catalog.KeyStatusLine, "type")
	}
	if command != running {
		text = setAt(text, jsontree.Quote(command), catalog.KeyStatusLine, keyCommand)
	}
	if running == "" || !ticks(old.Get(catalog.KeyRefreshInterval)) {
		text = setAt(text, strconv.Itoa(Interval), catalog.KeyStatusLine, catalog.KeyRefreshInterval)
	}
	return text, nil
}

func ticks(seconds *jsontree.Value) bool {
	return seconds.Is(jsontree.Number) && 1 <= seconds.Number && seconds.Number <= LongestInterval
}

// command returns the command that takes the place of the entry old, which may be absent.
func (e entry) command(old *jsontree.Value, text string) string {
	running := settings.CommandOf(old)
	if old == nil {
		running = e.shadowed
	}
	if ours, found := findOurs(e.host, running); found && (ours.Alone || !e.replace) {
		edits := []source.Edit{{Span: ours.Program.Span, New: e.program}}
		if after, has := chained(ours); has && e.replace {
			edits = append(edits, source.Edit{Span: after.Span})
		} else if has && e.dialect == shell.Windows && isAsInstalled(after, running) {
			edits = append(edits, source.Edit{Span: after.Span, New: e.after(after.Value)})
		}
		if restore, has := ours.Flag(restoreFlag); has && old == nil { // It belongs to the other file.
			edits = append(edits, source.Edit{Span: restore.Span})
		}
		return source.Apply(running, edits)
	}
	command := e.program
	if running != "" && !e.replace {
		command += e.after(running)
	}
	if old != nil {
		command += " " + restoreFlag + " " + restoreV1 + encode(old.Span.In(text))
	}
	return command
}

// after returns the flag that keeps another command running, with a space before it.
func (e entry) after(command string) string {
	if quoted, ok := e.dialect.Quote(command); ok {
		return " " + afterFlag + " " + quoted
	}
	return " " + encodedAfterFlag + " " + encode(command)
}

// isAsInstalled reports whether the flag is quoted as an installer does it for sh. One that the
// user wrote may count on the shell to expand it.
func isAsInstalled(after shell.Word, command string) bool {
	return after.Span.In(command) == entry{dialect: shell.POSIX}.after(after.Value)
}

// chained returns the command that ours keeps running, and the span of its flag.
func chained(ours shell.Call) (shell.Word, bool) {
	if after, has := ours.Flag(encodedAfterFlag); has {
		command, _ := base64.RawURLEncoding.DecodeString(after.Value)
		return shell.Word{Span: after.Span, Value: string(command)}, true
	}
	return ours.Flag(afterFlag)
}

// withoutEntry undoes withEntry. It returns text itself when the status line is not cc-statusline.
func withoutEntry(h host.Host, text string) (string, error) {
	if err := checkEditable(text); err != nil {
		return "", err
	}
	root := parsed(text)
	ours, found := findOurs(h, settings.CommandOf(root.Get(catalog.KeyStatusLine)))
	restore, restores := ours.Flag(restoreFlag)
	switch {
	case !found:
		return text, nil
	case restores:
		previous, err := decodeEntry(restore.Value)
		if err != nil {
			return "", err
		}
		return setAt(text, previous, catalog.KeyStatusLine), nil
	case !ours.Alone:
		return "", errors.New("its status line runs other commands beside " + Program + "; edit it by hand")
	}
	return apply(text, root.Remove(text, root.Get(catalog.KeyStatusLine))), nil
}

func encode(text string) string { return base64.RawURLEncoding.EncodeToString([]byte(text)) }

func decodeEntry(stored string) (string, error) {
	data, known := strings.CutPrefix(stored, restoreV1)
	entry, err := base64.RawURLEncoding.DecodeString(data)
	if !known || err != nil || !jsontext.Value(entry).IsValid(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)) {
		return "", fmt.Errorf("the value of %s is damaged, or from a newer cc-ls; delete it to uninstall without the old entry", restoreFlag)
	}
	return string(entry), nil
}
