// Package install puts cc-statusline into Claude Code's settings, and takes it out.
//
// The installed command is a stored format, which every later release must open:
//
//	PROGRAM [--after COMMAND] [--restore v1.DATA]
//
// COMMAND is another status line that keeps running. DATA is the JSON text of the entry that
// was replaced, byte for byte, in unpadded base64url, which no shell treats specially. Both are
// in the command, since that is all of an entry that the client is sure to keep when it
// rewrites a settings file.
package install

import (
	"encoding/base64"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/js"
	"github.com/cc-ls/cc-ls/internal/jsontree"
	"github.com/cc-ls/cc-ls/internal/settings"
	"github.com/cc-ls/cc-ls/internal/source"
)

const (
	afterFlag   = "--after"
	restoreFlag = "--restore"
	restoreV1   = "v1."

	keyCommand = "command"
)

// Values of refreshInterval, in seconds.
const (
	Interval        = 10 // What Install writes.
	LongestInterval = 60 // Any longer, and the minutes shown are wrong.
)

// wish is the entry to install.
type wish struct {
	program  string // As a word of the shell.
	shadowed string // The command that runs while the file has no entry of its own.
	replace  bool
}

// withEntry returns the text of a settings file with cc-statusline as its status line.
func withEntry(text string, w wish) (string, error) {
	if js.Trim(text) == "" {
		text += "{}\n"
	}
	root, err := parseSettings(text)
	if err != nil {
		return "", err
	}
	old := root.Get(catalog.KeyStatusLine)
	command := w.command(old, text)
	if commandOf(old) == "" {
		text = apply(text, root.Set(text, catalog.KeyStatusLine, "{}"))
		text = setInEntry(text, "type", `"command"`)
	}
	if command != commandOf(old) {
		text = setInEntry(text, keyCommand, jsontree.Quote(command))
	}
	if seconds := old.Get(catalog.KeyRefreshInterval); commandOf(old) == "" || !ticks(seconds) {
		text = setInEntry(text, catalog.KeyRefreshInterval, strconv.Itoa(Interval))
	}
	return text, nil
}

func ticks(seconds *jsontree.Value) bool {
	return seconds.Is(jsontree.Number) && 1 <= seconds.Number && seconds.Number <= LongestInterval
}

// command returns the command that takes the place of the entry old, which may be absent.
func (w wish) command(old *jsontree.Value, text string) string {
	running := commandOf(old)
	if old == nil {
		running = w.shadowed
	}
	if ours, found := findInvocation(running); found && (ours.alone || !w.replace) {
		edits := []source.Edit{{Span: ours.program.span, New: w.program}}
		if after, has := ours.flag(afterFlag); has && w.replace {
			edits = append(edits, source.Edit{Span: after.span})
		}
		if restore, has := ours.flag(restoreFlag); has && old == nil { // It belongs to the other file.
			edits = append(edits, source.Edit{Span: restore.span})
		}
		return source.Apply(running, edits)
	}
	command := w.program
	if running != "" && !w.replace {
		command += " " + afterFlag + " " + quote(running)
	}
	if old != nil {
		command += " " + restoreFlag + " " + restoreV1 + base64.RawURLEncoding.EncodeToString([]byte(old.Span.In(text)))
	}
	return command
}

// withoutEntry undoes withEntry. It returns text itself when the status line is not cc-statusline.
func withoutEntry(text string) (string, error) {
	if js.Trim(text) == "" {
		return text, nil
	}
	root, err := parseSettings(text)
	if err != nil {
		return "", err
	}
	ours, found := findInvocation(commandOf(root.Get(catalog.KeyStatusLine)))
	restore, restores := ours.flag(restoreFlag)
	switch {
	case !found:
		return text, nil
	case restores:
		previous, err := decodeEntry(restore.value)
		if err != nil {
			return "", err
		}
		return apply(text, root.Set(text, catalog.KeyStatusLine, previous)), nil
	case !ours.alone:
		return "", errors.New("its status line runs other commands beside " + Program + "; edit it by hand")
	}
	return apply(text, root.Remove(text, root.Get(catalog.KeyStatusLine))), nil
}

func decodeEntry(stored string) (string, error) {
	data, known := strings.CutPrefix(stored, restoreV1)
	entry, err := base64.RawURLEncoding.DecodeString(data)
	if !known || err != nil || !jsontext.Value(entry).IsValid(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)) {
		return "", fmt.Errorf("the value of %s is damaged, or from a newer cc-ls; delete it to uninstall without the old entry", restoreFlag)
	}
	return string(entry), nil
}

// commandOf returns the command of an entry that the client would run, or "".
func commandOf(entry *jsontree.Value) string {
	kind, command := entry.Get("type"), entry.Get(keyCommand)
	if !kind.Is(jsontree.String) || kind.Text != "command" || !command.Is(jsontree.String) {
		return ""
	}
	return command.Text
}

func setInEntry(text, key, value string) string {
	root, _ := jsontree.Parse(text) // Each edit leaves valid JSON.
	return apply(text, root.Get(catalog.KeyStatusLine).Set(text, key, value))
}

func apply(text string, edits ...source.Edit) string { return source.Apply(text, edits) }

func parseSettings(text string) (*jsontree.Value, error) {
	if settings.IsUTF16(text) {
		return nil, errors.New("it is saved as UTF-16; save it as UTF-8 and run this again")
	}
	root, syntax := jsontree.Parse(text)
	if syntax != nil {
		line, _ := source.NewLines(text).Position(syntax.Span.Start)
		return nil, fmt.Errorf("it is not valid JSON (line %d: %w); mend that and run this again", line, syntax)
	}
	if root.Kind != jsontree.Object {
		return nil, fmt.Errorf("it holds %s, where Claude Code wants a map of settings", root.Kind)
	}
	return root, nil
}
