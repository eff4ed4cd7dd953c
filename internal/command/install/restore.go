package install

import (
	"encoding/base64"
	"errors"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/shell"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/settings"
)

// withoutEntry undoes withEntry. It returns text itself when the status line is not cc-statusline.
func withoutEntry(h host.Host, text string, inProject bool) (string, error) {
	if err := checkEditable(text); err != nil {
		return "", err
	}
	root := parsed(text)
	current := root.Get(catalog.KeyStatusLine)
	ours, found := findOurs(h, settings.CommandOf(current))
	if !found {
		return text, nil
	}
	if !ours.Alone {
		return "", errors.New("its status line runs other commands beside " + Program + "; edit it by hand")
	}
	previous, err := previousEntry(ours, inProject)
	if err != nil {
		return "", err
	}
	if previous == "" {
		return apply(text, root.Remove(text, current)), nil
	}
	return setAt(text, withLaterOptions(previous, current, text), catalog.KeyStatusLine), nil
}

// previousEntry returns the entry to put back, or "". Its command is the one that ours keeps
// running, which the user may have written or changed. In a project's file with nothing stored,
// that is only a copy of another file's.
func previousEntry(ours shell.Call, inProject bool) (previous string, err error) {
	restore, restores := ours.Flag(restoreFlag)
	if restores {
		if previous, err = decodeEntry(restore.Value); err != nil {
			return "", err
		}
	}
	after, _ := chained(ours)
	stored := settings.CommandOf(parsed(previous))
	isCopy := inProject && !restores
	switch {
	case after.Value == "", after.Value == stored, isCopy:
		return previous, nil
	case stored == "":
		return `{"type": "command", "command": ` + jsontree.Quote(after.Value) + "}", nil
	}
	return setAt(previous, jsontree.Quote(after.Value), keyCommand), nil
}

// withLaterOptions gives an entry the options, such as padding, that the user has set or deleted since it was replaced.
func withLaterOptions(previous string, current *jsontree.Value, text string) string {
	if settings.CommandOf(parsed(previous)) == "" {
		return previous
	}
	for option := range current.Effective() {
		stored := parsed(previous).Get(option.Key)
		isUsual := option.Key == catalog.KeyRefreshInterval && option.Value.Number == catalog.UsualInterval
		isOurInterval := isUsual && !ticks(stored)
		isOurs := option.Key == keyCommand || isOurInterval
		if !isOurs && (stored == nil || stored.AsText() != option.Value.AsText()) {
			previous = setAt(previous, option.Value.Span.In(text), option.Key)
		}
	}
	// The client keeps the options that it knows, so one that is gone was deleted by the user.
	for _, option := range catalog.Settings.Field(catalog.KeyStatusLine).Fields {
		entry := parsed(previous)
		if current.Get(option.Name) == nil && entry.Get(option.Name) != nil {
			previous = apply(previous, entry.Remove(previous, entry.Get(option.Name)))
		}
	}
	return previous
}

func decodeEntry(stored string) (string, error) {
	data, known := strings.CutPrefix(stored, restoreV1)
	entry, err := base64.RawURLEncoding.DecodeString(data)
	if !known || err != nil || !jsontext.Value(entry).IsValid(jsontree.AsJavaScript...) {
		const cure = "delete it to uninstall without the old entry"
		return "", fmt.Errorf("the value of %s is damaged, or from a newer cc-ls; %s", restoreFlag, cure)
	}
	return string(entry), nil
}
