package install

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/fix"
	"github.com/cc-ls/cc-ls/internal/host"
	"github.com/cc-ls/cc-ls/internal/settings"
	"github.com/cc-ls/cc-ls/internal/source"
)

const maxSettingsBytes = 16 << 20

// Options say where to install, and what.
type Options struct {
	Project    bool   // Use the project's local settings, not the user's.
	Replace    bool   // Stop running the status line that was there.
	Executable string // The path of cc-ls. cc-statusline is looked for beside it.
}

// Change is an edit to one settings file that is not yet made.
type Change struct {
	Path          string
	Before, After string
	Notes         []string // What the user should know about the result.
}

// Install returns the change that makes cc-statusline the status line.
func Install(h host.Host, options Options) (Change, error) {
	program, err := locate(h, options.Executable)
	if err != nil {
		return Change{}, err
	}
	w := wish{program: quote(filepath.ToSlash(program)), replace: options.Replace}
	if options.Project {
		w.shadowed = shadowedCommand(h)
	}
	change, err := plan(h, options.Project, func(text string) (string, error) { return withEntry(text, w) })
	if err == nil {
		change.Notes = notes(h, change)
	}
	return change, err
}

// Uninstall returns the change that puts back the entry that Install found.
func Uninstall(h host.Host, project bool) (Change, error) { return plan(h, project, withoutEntry) }

// Write makes the change.
func (c Change) Write() error {
	if err := os.MkdirAll(filepath.Dir(c.Path), 0o755); err != nil {
		return err
	}
	return fix.Write(c.Path, c.After)
}

func plan(h host.Host, project bool, edit func(text string) (string, error)) (Change, error) {
	change := Change{Path: filepath.Join(h.ConfigDir(), "settings.json")}
	if project {
		change.Path = filepath.Join(cmp.Or(host.GitRoot(h.Dir), h.Dir), ".claude", "settings.local.json")
	} else if h.ConfigDir() == "" {
		return Change{}, errors.New("can't find your settings: set HOME or CLAUDE_CONFIG_DIR")
	}
	var err error
	change.Before, err = host.ReadFile(change.Path, maxSettingsBytes)
	switch {
	case errors.Is(err, fs.ErrNotExist) && host.Exists(change.Path):
		return Change{}, fmt.Errorf("left %s alone: it is a link to a file that doesn't exist", change.Path)
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return Change{}, err
	}
	if change.After, err = edit(change.Before); err != nil {
		return Change{}, fmt.Errorf("left %s alone: %w", change.Path, err)
	}
	return change, nil
}

// locate prefers the bare name, which works in every shell and on every machine that shares the
// settings, unless that names another program than the one that came with this cc-ls.
func locate(h host.Host, executable string) (string, error) {
	beside := filepath.Join(filepath.Dir(executable), Program)
	if runtime.GOOS == "windows" {
		beside += ".exe"
	}
	ours, missing := os.Stat(beside)
	if named, err := os.Stat(h.LookPath(Program)); err == nil && (missing != nil || os.SameFile(ours, named)) {
		return Program, nil
	}
	if missing != nil {
		return "", fmt.Errorf("can't find %s on the PATH or in %s; install it first", Program, filepath.Dir(beside))
	}
	return beside, nil
}

// shadowedCommand returns the status line that runs in the project now, unless it is managed.
func shadowedCommand(h host.Host) string {
	for _, layer := range settings.Load(h, h.Dir, catalog.Newest, nil).Files {
		if command := commandOf(layer.Root.Get(catalog.KeyStatusLine)); command != "" && layer.Scope != settings.Managed {
			return command
		}
	}
	return ""
}

// notes says what else will run once the change is made, and what will keep ours from showing here.
func notes(h host.Host, change Change) []string {
	layers := settings.Load(h, h.Dir, catalog.Newest, func(path string) (string, error) {
		if path == change.Path {
			return change.After, nil
		}
		return host.ReadFile(path, maxSettingsBytes)
	})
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
