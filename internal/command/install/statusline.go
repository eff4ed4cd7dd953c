package install

import (
	"fmt"
	"slices"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/secret"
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
		path = projectFile(h)
		e.inProject = true
		e.shadowed = othersPart(h, settingsNow(h).StatusLineBelow(path))
	}
	change, err := edited(path, func(text string) (string, error) { return withEntry(text, e) })
	if err != nil {
		return Change{}, err
	}
	change.Notes = installNotes(h, change)
	return change, nil
}

// othersPart returns what a status line's command shows beside ours, as a command.
func othersPart(h host.Host, command string) string {
	ours, found := findOurs(h, command)
	if !found || !ours.Alone {
		return command
	}
	after, _ := chained(ours)
	return after.Value
}

// Uninstall returns the change that puts back the entry that Install found.
func Uninstall(h host.Host, project bool) (Change, error) {
	path := userFile(h)
	if project {
		path = installedProjectFile(h)
	}
	change, err := edited(path, func(text string) (string, error) { return withoutEntry(h, text, project) })
	if err != nil {
		return Change{}, err
	}
	change.Notes = uninstallNotes(h, change)
	return change, nil
}

// installedProjectFile returns the highest local file that runs ours, or else the one that Install writes.
func installedProjectFile(h host.Host) string {
	layers := settingsNow(h)
	for _, layer := range slices.Concat(layers.Files, layers.Skipped) {
		command := settings.CommandOf(layer.Root.Get(catalog.KeyStatusLine))
		if layer.Scope == settings.Local && RunsOurs(h, command) {
			return layer.Path
		}
	}
	return projectFile(h)
}

// installNotes say what else will run once the change is made, and what will keep ours from showing here.
func installNotes(h host.Host, change Change) []string {
	layers := settingsAfter(h, change)
	if slices.ContainsFunc(layers.Skipped, func(l settings.Layer) bool { return l.Path == change.Path }) {
		return []string{
			"It won't show yet: another setting makes Claude Code skip this whole file. cc-ls check on the file says which.",
		}
	}
	off := layers.StatusLineOffBy()
	if off.IsSet() {
		where := fmt.Sprintf("%s at %s:%d", off.Name, off.Path, off.Line)
		return []string{"It won't show yet: " + where + " turns status lines off."}
	}

	entry, winner := layers.Lookup(catalog.KeyStatusLine)
	ours, found := findOurs(h, settings.CommandOf(entry.Value))
	if !found && winner.Scope == settings.Managed {
		return []string{"It won't show: the managed status line in " + winner.Path + " wins."}
	}
	if !found {
		const cure = "To show both here, run: cc-ls statusline install --project"
		return []string{"In this project the status line in " + winner.Path + " wins. " + cure}
	}
	kept, _ := chained(ours)
	if _, refers := shadowedSpan(ours); refers {
		kept.Value = othersPart(h, layers.StatusLineBelow(winner.Path))
	}
	if kept.Value == "" {
		return nil
	}
	shown := source.Quote(secret.Hide(kept.Value))
	const choice = "Install with --replace to drop it."
	return []string{"Your status line " + shown + " keeps running, above it. " + choice}
}

// uninstallNotes say when another file still runs cc-statusline here.
func uninstallNotes(h host.Host, change Change) []string {
	entry, winner := settingsAfter(h, change).Lookup(catalog.KeyStatusLine)
	if !RunsOurs(h, settings.CommandOf(entry.Value)) {
		return nil
	}
	note := "It still runs here, from " + winner.Path + "."
	switch {
	case winner.Path == change.Path: // The entry that is put back runs it as a widget.
	case winner.Scope == settings.User:
		note += " To remove that: cc-ls statusline uninstall"
	case winner.Scope == settings.Local:
		note += " To remove that: cc-ls statusline uninstall --project"
	}
	return []string{note}
}
