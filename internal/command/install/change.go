// Package install puts cc-statusline and the hooks into Claude Code's settings, and takes them out.
package install

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/js"
	"github.com/cc-ls/cc-ls/internal/base/userfile"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/settings"
)

// The maps that stand in for a missing file and for an empty one. Their final blank lines are how
// uninstalling tells them from an empty map that the user saved.
const (
	newFile   = "{}\n\n"
	emptyFile = "{}\n\n\n"
)

// Change is an edit to one settings file that is not yet made.
type Change struct {
	Path          string
	Before, After string
	Notes         []string // What the user should know about the result.

	creates, removes bool
}

// Write makes the change.
func (c Change) Write() error {
	switch {
	case c.creates:
		return userfile.Create(c.Path, c.After)
	case c.removes:
		return userfile.Remove(c.Path, c.Before)
	}
	return userfile.Write(c.Path, c.Before, c.After)
}

func plan(path string, edit func(text string) (string, error)) (Change, error) {
	if path == "" {
		return Change{}, errors.New("can't find your settings: set HOME or CLAUDE_CONFIG_DIR")
	}
	change := Change{Path: path}
	text, err := settings.ReadFile(change.Path)
	change.Before = text
	place, nothingThere := os.Lstat(change.Path)
	switch {
	case errors.Is(nothingThere, fs.ErrNotExist):
		text, change.creates = newFile, true
	case errors.Is(err, fs.ErrNotExist):
		return Change{}, fmt.Errorf("left %s alone: it is a link to a file that doesn't exist", change.Path)
	case err != nil:
		return Change{}, err
	case js.Trim(text) == "":
		text += emptyFile
	}
	if change.After, err = edit(text); err != nil {
		return Change{}, fmt.Errorf("left %s alone: %w", change.Path, err)
	}
	switch blank, marked := strings.CutSuffix(change.After, emptyFile); {
	case change.After == text:
		change.After = change.Before
	case marked && js.Trim(blank) == "":
		change.After = blank
	case change.After == newFile && place.Mode().IsRegular(): // A link is the user's own work.
		change.After, change.removes = "", true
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

// projectFiles returns the local files in which an entry may be. The first is the one that wins,
// which in a linked worktree is the main checkout's. Earlier releases wrote to the others.
func projectFiles(h host.Host) []string {
	files := []string{settings.LocalFile(h, sessionDir(h), catalog.Newest)}
	for _, dir := range []string{h.Dir, cmp.Or(host.GitRoot(h.Dir), h.Dir)} {
		files = append(files, filepath.Join(dir, ".claude", filepath.Base(files[0])))
	}
	return files
}

// sessionDir guesses where sessions start: where the project's settings are. A home folder that is
// a repository, of dotfiles, is no project.
func sessionDir(h host.Host) string {
	if root := host.GitRoot(h.Dir); root != "" && !sameFile(root, h.Home()) && !host.Exists(filepath.Join(h.Dir, ".claude")) {
		return root
	}
	return h.Dir
}

func settingsAfter(h host.Host, change Change) *settings.Layers {
	return settings.Load(h, sessionDir(h), catalog.Newest, func(path string) (string, error) {
		if path == change.Path {
			return change.After, nil
		}
		return settings.ReadFile(path)
	})
}
