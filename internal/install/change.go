package install

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/fix"
	"github.com/cc-ls/cc-ls/internal/host"
	"github.com/cc-ls/cc-ls/internal/settings"
)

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

	creates bool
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
		change.Notes = installNotes(h, change)
	}
	return change, err
}

// Uninstall returns the change that puts back the entry that Install found.
func Uninstall(h host.Host, project bool) (Change, error) {
	change, err := plan(h, project, withoutEntry)
	if err == nil {
		change.Notes = uninstallNotes(h, change)
	}
	return change, err
}

// Write makes the change.
func (c Change) Write() error {
	if c.creates {
		return fix.Create(c.Path, c.After)
	}
	return fix.Write(c.Path, c.Before, c.After)
}

func plan(h host.Host, project bool, edit func(text string) (string, error)) (Change, error) {
	change := Change{Path: userFile(h)}
	if project {
		change.Path = projectFile(h)
	} else if h.ConfigDir() == "" {
		return Change{}, errors.New("can't find your settings: set HOME or CLAUDE_CONFIG_DIR")
	}
	var err error
	change.Before, err = settings.ReadFile(change.Path)
	switch {
	case errors.Is(err, fs.ErrNotExist) && host.Exists(change.Path):
		return Change{}, fmt.Errorf("left %s alone: it is a link to a file that doesn't exist", change.Path)
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return Change{}, err
	}
	change.creates = err != nil
	if change.After, err = edit(change.Before); err != nil {
		return Change{}, fmt.Errorf("left %s alone: %w", change.Path, err)
	}
	return change, nil
}

func userFile(h host.Host) string { return filepath.Join(h.ConfigDir(), "settings.json") }

func projectFile(h host.Host) string {
	return filepath.Join(projectRoot(h), ".claude", "settings.local.json")
}

func projectRoot(h host.Host) string { return cmp.Or(host.GitRoot(h.Dir), h.Dir) }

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
	dir := h.Dir
	if !host.Exists(filepath.Join(dir, ".claude")) { // Sessions more likely start where the project's settings are.
		dir = projectRoot(h)
	}
	for _, layer := range settings.Load(h, dir, catalog.Newest, nil).Files {
		if command := commandOf(layer.Root.Get(catalog.KeyStatusLine)); command != "" && layer.Scope != settings.Managed {
			return command
		}
	}
	return ""
}
