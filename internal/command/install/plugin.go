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
	if !isOurFolder(dir) && holdsFiles(dir) {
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
	if !isOurFolder(dir) {
		return nil, nil
	}
	changes, err := pluginChanges(dir)
	for i := range changes {
		changes[i].removes = true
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
			return nil, err
		}
		changes = append(changes, Change{Path: path, Before: text, creates: missing})
	}
	return changes, nil
}

func isOurFolder(dir string) bool {
	text, _ := settings.ReadFile(filepath.Join(dir, programFile)) // Without it, the folder is another's.
	return strings.HasPrefix(text, ownMark)
}

// holdsFiles reports whether anything but empty folders is at that path.
func holdsFiles(dir string) bool {
	found := false
	_ = filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, _ error) error {
		found = found || (entry != nil && !entry.IsDir())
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
