package install

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/claude/settings"
)

//go:embed all:plugin
var embedded embed.FS

// PluginName differs from that of the language server's plugin, which a user may have too.
const PluginName = "cc-ls-live"

// A folder is ours if its programFile starts with ownMark. Every later release must take it for its own.
const (
	programFile = "hooks/program.ts"
	ownMark     = "// Written by cc-ls install"
)

// pluginFiles are in the order of writing. A folder that is half written is ours, and is no plugin yet.
var pluginFiles = []string{programFile, "hooks/register.ts", "hooks/hooks.json", ".claude-plugin/plugin.json"}

// pluginDir returns the folder of the plugin, from which the client loads it with no marketplace.
func pluginDir(h host.Host) string { return filepath.Join(h.ConfigDir(), "skills", PluginName) }

// installPlugin returns a change for each file of a plugin that runs that program.
func installPlugin(dir, program string) ([]Change, error) {
	ours, err := isOurFolder(dir)
	if err != nil {
		return nil, err
	}
	if !ours && holdsFiles(dir) {
		return nil, fmt.Errorf("changed nothing: %s was not made by cc-ls install; move it, and run this again", dir)
	}
	changes, err := pluginChanges(dir)
	if err != nil {
		return nil, err
	}
	for i, name := range pluginFiles {
		text, err := embedded.ReadFile("plugin/" + name)
		if err != nil {
			return nil, err
		}
		changes[i].After = string(text)
		if name == programFile {
			changes[i].After = strings.Replace(string(text), `"cc-ls"`, jsontree.Quote(program), 1)
		}
	}
	return changes, nil
}

// uninstallPlugin returns the changes that remove our files, the mark last.
func uninstallPlugin(dir string) ([]Change, error) {
	ours, err := isOurFolder(dir)
	if !ours {
		return nil, err
	}
	changes, err := pluginChanges(dir)
	for i := range changes {
		changes[i].removes = !changes[i].creates
	}
	slices.Reverse(changes)
	return changes, err
}

// pluginChanges returns changes that empty the plugin's files.
func pluginChanges(dir string) ([]Change, error) {
	var changes []Change
	for _, name := range pluginFiles {
		path := filepath.Join(dir, filepath.FromSlash(name))
		text, err := settings.ReadFile(path)
		missing := errors.Is(err, fs.ErrNotExist)
		if err != nil && !missing {
			return nil, fmt.Errorf("changed nothing: %w", err)
		}
		changes = append(changes, Change{Path: path, Before: text, creates: missing})
	}
	return changes, nil
}

// isOurFolder fails for one that is closed to us, in which the plugin may well be.
func isOurFolder(dir string) (bool, error) {
	text, err := settings.ReadFile(filepath.Join(dir, programFile))
	if errors.Is(err, fs.ErrPermission) {
		return false, fmt.Errorf("changed nothing: %w", err)
	}
	return strings.HasPrefix(text, ownMark), nil
}

// litter is what a file manager leaves in any folder that it has shown.
var litter = []string{".DS_Store", "Thumbs.db", "desktop.ini"}

// holdsFiles reports whether anything but litter and empty folders is at that path, or where it leads.
func holdsFiles(dir string) bool {
	found := false
	_ = filepath.WalkDir(behindLinks(dir), func(_ string, entry fs.DirEntry, _ error) error {
		isFile := entry != nil && !entry.IsDir()
		found = found || (isFile && !slices.Contains(litter, entry.Name()))
		return nil
	})
	return found
}

// removeEmptyFolders leaves those in which the user has put something.
func removeEmptyFolders(dir string) {
	for _, name := range []string{"hooks", ".claude-plugin", ".", ".."} {
		path := filepath.Join(dir, name)
		info, err := os.Lstat(path)
		if err == nil && info.IsDir() { // A link is the user's own work.
			_ = os.Remove(path)
		}
	}
}
