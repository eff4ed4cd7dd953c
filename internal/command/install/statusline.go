package install

import (
	"fmt"
	"slices"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/shell"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/settings"
)

// Options say where to install the status line, and how.
type Options struct {
	Project    bool   // Use the project's local settings, not the user's.
	Replace    bool   // Stop running the status line that was there.
	Executable string // The path of cc-ls. cc-statusline is looked for beside it.
}

// Install returns the change that makes cc-statusline the status line.
func Install(h host.Host, options Options) (Change, error) {
	program, err := locateStatusLine(h, options.Executable)
	if err != nil {
		return Change{}, err
	}
	e := entry{host: h, dialect: shell.Native(), program: programWord(program), replace: options.Replace}
	path := userFile(h)
	if options.Project {
		path, e.inProject, e.shadowed = projectFiles(h)[0], true, shadowedCommand(h)
	}
	change, err := plan(path, func(text string) (string, error) { return withEntry(text, e) })
	if err == nil {
		change.Notes = installNotes(h, change)
	}
	return change, err
}

// Uninstall returns the change that puts back the entry that Install found.
func Uninstall(h host.Host, project bool) (Change, error) {
	paths := []string{userFile(h)}
	if project {
		paths = projectFiles(h)
	}
	at := slices.IndexFunc(paths, func(path string) bool {
		text, _ := settings.ReadFile(path) // With no entry anywhere, the plan says what is wrong with the first.
		root, _ := jsontree.Parse(text)
		return RunsOurs(h, settings.CommandOf(root.Get(catalog.KeyStatusLine)))
	})
	change, err := plan(paths[max(at, 0)], func(text string) (string, error) { return withoutEntry(h, text, project) })
	if err == nil {
		change.Notes = uninstallNotes(h, change)
	}
	return change, err
}

// shadowedCommand returns the status line that runs in the project now, unless it is managed.
func shadowedCommand(h host.Host) string {
	for _, layer := range settings.Load(h, sessionDir(h), catalog.Newest, nil).Files {
		if command := settings.CommandOf(layer.Root.Get(catalog.KeyStatusLine)); command != "" && layer.Scope != settings.Managed {
			return command
		}
	}
	return ""
}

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
	ours, found := findOurs(h, settings.CommandOf(entry.Value))
	switch after, chains := chained(ours); {
	case !found && winner.Scope == settings.Managed:
		return []string{"It won't show: the managed status line in " + winner.Path + " wins."}
	case !found:
		return []string{"In this project the status line in " + winner.Path + " wins. To show both here, run: cc-ls statusline install --project"}
	case chains:
		return []string{"Your status line " + source.Quote(after.Value) + " keeps running, above it. Install with --replace to drop it."}
	}
	return nil
}

// uninstallNotes say when another file still runs cc-statusline here.
func uninstallNotes(h host.Host, change Change) []string {
	entry, winner := settingsAfter(h, change).Lookup(catalog.KeyStatusLine)
	if _, found := findOurs(h, settings.CommandOf(entry.Value)); !found {
		return nil
	}
	note := "It still runs here, from " + winner.Path + "."
	switch path := winner.Path; {
	case path == change.Path: // The entry that is put back runs it as a widget.
	case path == userFile(h):
		note += " To remove that: cc-ls statusline uninstall"
	case slices.Contains(projectFiles(h), path):
		note += " To remove that: cc-ls statusline uninstall --project"
	}
	return []string{note}
}
