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
//	PROGRAM [--after COMMAND | --after-base64 ENCODED | --after-shadowed] [--restore v1.DATA]
//
// COMMAND is another status line that keeps running. DATA is the JSON text of the entry that
// was replaced, byte for byte. It and ENCODED are in unpadded base64url, which no shell treats
// specially. All are in the command, since that is all of an entry that the client is sure to
// keep when it rewrites a settings file.
//
// Another file's status line is never copied, since it may hold a token and this file may be
// committed. With --after-shadowed, the program looks it up each time.
const (
	afterFlag        = "--after"
	encodedAfterFlag = "--after-base64"
	shadowedFlag     = "--after-shadowed"
	restoreFlag      = "--restore"
	restoreV1        = "v1."

	keyCommand = "command"
)

// entry is the status line to install.
type entry struct {
	host      host.Host
	dialect   shell.Dialect
	program   string // As a word of the shell.
	shadowed  string // The status line of a lower file, unless that is only ours.
	replace   bool
	inProject bool
}

// withEntry returns the text of a settings file with cc-statusline as its status line.
func withEntry(text string, e entry) (string, error) {
	if err := checkEditable(text); err != nil {
		return "", err
	}
	old := parsed(text).Get(catalog.KeyStatusLine)
	running := settings.CommandOf(old)
	command := e.command(old, text)
	if running == "" {
		text = setAt(text, "{}", catalog.KeyStatusLine)
		text = setAt(text, `"command"`, catalog.KeyStatusLine, "type")
	}
	if command != running {
		text = setAt(text, jsontree.Quote(command), catalog.KeyStatusLine, keyCommand)
	}
	if running == "" || !ticks(old.Get(catalog.KeyRefreshInterval)) {
		text = setAt(text, strconv.Itoa(catalog.UsualInterval), catalog.KeyStatusLine, catalog.KeyRefreshInterval)
	}
	return text, nil
}

func ticks(seconds *jsontree.Value) bool {
	return seconds.Is(jsontree.Number) && 1 <= seconds.Number && seconds.Number <= catalog.LongestInterval
}

// command returns the command that takes the place of the entry old, which may be absent.
func (e entry) command(old *jsontree.Value, text string) string {
	running := settings.CommandOf(old)
	ours, found := findOurs(e.host, running)
	if found && (ours.Alone || !e.replace) {
		edits := append(e.renewAfter(ours), source.Edit{Span: ours.Program.Span, New: e.program})
		return source.Apply(running, edits)
	}
	command := e.program
	switch {
	case e.replace:
	case running != "":
		command += e.after(running)
	case e.shadowed != "" && old == nil:
		command += " " + shadowedFlag
	}
	if old != nil {
		command += restoring(old.Span.In(text))
	}
	return command
}

// renewAfter returns the edits to what an installed command keeps running.
func (e entry) renewAfter(ours shell.Call) []source.Edit {
	shadows, refers := shadowedSpan(ours)
	after, chains := chained(ours)
	_, restores := ours.Flag(restoreFlag)
	isCopy := chains && e.inProject && !restores && after.Value == e.shadowed
	switch {
	case e.replace && refers:
		return []source.Edit{{Span: shadows}}
	case e.replace && chains:
		return e.dropAfter(ours, after)
	case isCopy:
		return []source.Edit{{Span: after.Span, New: " " + shadowedFlag}}
	}
	return nil
}

// dropAfter takes the other status line out of the command. If nothing stores it yet, as when the
// user wrote it there, it is stored for uninstalling.
func (e entry) dropAfter(ours shell.Call, after shell.Word) []source.Edit {
	previous, err := previousEntry(ours, e.inProject)
	if err != nil || previous == "" {
		return []source.Edit{{Span: after.Span}}
	}
	if restore, has := ours.Flag(restoreFlag); has {
		return []source.Edit{{Span: after.Span}, {Span: restore.Span, New: restoring(previous)}}
	}
	return []source.Edit{{Span: after.Span, New: restoring(previous)}}
}

// restoring returns the flag that stores the JSON text of an entry, with a space before it.
func restoring(entry string) string { return " " + restoreFlag + " " + restoreV1 + encode(entry) }

// after returns the flag that keeps another command running, with a space before it.
func (e entry) after(command string) string {
	if quoted, ok := e.dialect.Quote(command); ok {
		return " " + afterFlag + " " + quoted
	}
	return " " + encodedAfterFlag + " " + encode(command)
}

// shadowedSpan returns the span of shadowedFlag, with the space before it.
func shadowedSpan(ours shell.Call) (source.Span, bool) {
	before := ours.Program
	for _, arg := range ours.Args {
		if arg.Value == shadowedFlag {
			return source.Span{Start: before.Span.End, End: arg.Span.End}, true
		}
		before = arg
	}
	return source.Span{}, false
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
