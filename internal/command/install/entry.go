package install

import (
	"encoding/base64"
	"strconv"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/shell"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/settings"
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
	host      host.Host
	dialect   shell.Dialect
	program   string // As a word of the shell.
	shadowed  string // The command that runs while the file has no entry of its own.
	replace   bool
	inProject bool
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
			edits = append(edits, e.dropAfter(ours, after, old)...)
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

// dropAfter takes the other status line out of the command. If nothing stores it yet, as when the
// user wrote it there, it is stored for uninstalling.
func (e entry) dropAfter(ours shell.Call, after shell.Word, old *jsontree.Value) []source.Edit {
	edits := []source.Edit{{Span: after.Span}}
	previous, err := previousEntry(ours, e.inProject)
	if err != nil || previous == "" || old == nil {
		return edits
	}
	stored := " " + restoreFlag + " " + restoreV1 + encode(previous)
	if restore, has := ours.Flag(restoreFlag); has {
		return append(edits, source.Edit{Span: restore.Span, New: stored})
	}
	edits[0].New = stored
	return edits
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

func encode(text string) string { return base64.RawURLEncoding.EncodeToString([]byte(text)) }
