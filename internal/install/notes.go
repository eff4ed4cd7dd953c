package install

import (
	"fmt"
	"slices"

	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/host"
	"github.com/cc-ls/cc-ls/internal/settings"
	"github.com/cc-ls/cc-ls/internal/source"
)

// installNotes say what else will run once the change is made, and what will keep ours from showing here.
func installNotes(h host.Host, change Change) []string {
	layers := settingsAfter(h, change)
	if slices.ContainsFunc(layers.Skipped, func(l settings.Layer) bool { return l.Path == change.Path }) {
		return []string{"It won't show yet: another setting makes Claude Code skip this whole file. cc-ls check on the file says which."}
	}
	if off := layers.StatusLineOffBy(); off.IsSet() {
		return []string{fmt.Sprintf("It won't show yet: %s at %s:%d turns status lines off.", off.Name, off.Path, off.Line)}
	}
	entry, winner := layers.Lookup(catalog.KeyStatusLine)
	ours, found := findInvocation(commandOf(entry.Value))
	switch after, chained := ours.flag(afterFlag); {
	case !found && winner.Scope == settings.Managed:
		return []string{"It won't show: the managed status line in " + winner.Path + " wins."}
	case !found:
		return []string{"In this project the status line in " + winner.Path + " wins. To show both here, run: cc-ls statusline install --project"}
	case chained:
		return []string{"Your status line " + source.Quote(after.value) + " keeps running, above it. Install with --replace to drop it."}
	}
	return nil
}

// uninstallNotes say when another file still runs cc-statusline here.
func uninstallNotes(h host.Host, change Change) []string {
	entry, winner := settingsAfter(h, change).Lookup(catalog.KeyStatusLine)
	if _, found := findInvocation(commandOf(entry.Value)); !found {
		return nil
	}
	note := "It still runs here, from " + winner.Path + "."
	switch winner.Path {
	case change.Path: // The entry that is put back runs it as a widget.
	case userFile(h):
		note += " To remove that: cc-ls statusline uninstall"
	case projectFile(h):
		note += " To remove that: cc-ls statusline uninstall --project"
	}
	return []string{note}
}

func settingsAfter(h host.Host, change Change) *settings.Layers {
	return settings.Load(h, h.Dir, catalog.Newest, func(path string) (string, error) {
		if path == change.Path {
			return change.After, nil
		}
		return settings.ReadFile(path)
	})
}
