// Package install puts cc-statusline, the hooks and the plugin into Claude Code, and takes them out.
package install

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/js"
	"github.com/cc-ls/cc-ls/internal/base/lock"
	"github.com/cc-ls/cc-ls/internal/base/userfile"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/settings"
)

// Change is an edit to one file.
type Change struct {
	Path          string
	Before, After string
	Notes         []string // What the user should know about the result.

	creates, removes bool
}

// Plan works out a change from the settings as they are now, and writes nothing.
type Plan func() (Change, error)

// Apply makes a plan's change.
func Apply(h host.Host, plan Plan) (Change, error) {
	defer takeTurn(h)()
	change, err := plan()
	if err != nil || change.isNone() {
		return change, err
	}
	return change, change.write()
}

// takeTurn waits for other installers, so that each builds on what the other wrote. Where the user's
// folder is missing or closed to us, only the check for an edit meanwhile is left.
func takeTurn(h host.Host) (done func()) {
	if h.ConfigDir() != "" {
		unlock, err := lock.Take(filepath.Join(h.ConfigDir(), "cc-ls", "install.lock"))
		if err == nil {
			return unlock
		}
	}
	return func() {}
}

func (c Change) isNone() bool { return c.After == c.Before && !c.removes }

func (c Change) write() error {
	if c.creates {
		return userfile.Create(c.Path, c.After)
	}
	if c.removes && c.After == "" {
		return userfile.Remove(c.Path, c.Before)
	}
	if err := userfile.Write(c.Path, c.Before, c.After); err != nil {
		return err
	}
	if c.removes {
		_ = userfile.Remove(c.Path, c.After) // One that can't go, as in a container, does no harm empty.
	}
	return nil
}

// edited returns the change that edit makes to the text of a settings file.
func edited(path string, edit func(text string) (string, error)) (Change, error) {
	if path == "" {
		return Change{}, errors.New("can't find your settings: set HOME or CLAUDE_CONFIG_DIR")
	}
	place, err := os.Lstat(path)
	change := Change{Path: path, creates: errors.Is(err, fs.ErrNotExist)}
	change.Before, err = settings.ReadFile(path)
	switch {
	case change.creates:
	case errors.Is(err, fs.ErrNotExist):
		return Change{}, fmt.Errorf("left %s alone: it is a link to a file that doesn't exist", path)
	case err != nil:
		return Change{}, err
	}

	text := change.Before
	if js.Trim(text) == "" {
		text += "{}\n"
	}
	change.After, err = edit(text)
	switch {
	case err != nil:
		return Change{}, fmt.Errorf("left %s alone: %w", path, err)
	case change.After == text:
		change.After = change.Before
	case len(parsed(change.After).Members) == 0:
		change.removes = place != nil && place.Mode().IsRegular() // A link is the user's own work.
	}
	return change, nil
}

// userFile is "" when there is no home folder.
func userFile(h host.Host) string {
	if h.ConfigDir() == "" {
		return ""
	}
	return settings.UserFile(h)
}

// projectFile returns the local file that wins, which in a linked worktree is the main checkout's.
func projectFile(h host.Host) string { return settings.LocalFile(h, sessionDir(h), catalog.Newest) }

// sessionDir guesses where sessions start: where the project's settings are. A home folder that is
// a repository, of dotfiles, is no project.
func sessionDir(h host.Host) string {
	root := host.GitRoot(h.Dir)
	inRepository := root != "" && !host.SameFile(root, h.Home())
	if inRepository && !host.Exists(filepath.Join(h.Dir, ".claude")) {
		return root
	}
	return h.Dir
}

func settingsNow(h host.Host) *settings.Layers {
	return settings.Load(h, sessionDir(h), catalog.Newest, nil)
}

func settingsAfter(h host.Host, change Change) *settings.Layers {
	return settings.Load(h, sessionDir(h), catalog.Newest, func(path string) (string, error) {
		if path == change.Path {
			return change.After, nil
		}
		return settings.ReadFile(path)
	})
}
