package project

import (
	"path/filepath"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/project/config"
)

// Root returns the root of the project that a file or folder belongs to: the git root; else the
// nearest folder with a configuration file; else the nearest with a .claude or plugin folder,
// below the home folder; else the path's own folder.
func Root(h host.Host, path string) string {
	files := Open(h, "")
	if !files.saved.resolve(path).isDir {
		path = filepath.Dir(path)
	}
	root := host.GitRoot(path)
	if root != "" {
		return root
	}
	if host.Within(h.ConfigDir(), path) {
		return h.ConfigDir()
	}
	for _, marks := range [][]string{config.FileNames, {claudeFolder, catalog.ManifestFolder}} {
		for dir := range upward(path) {
			if host.SamePath(dir, h.Home()) {
				break
			}
			if files.holdsAny(dir, marks...) {
				return dir
			}
		}
	}
	return path
}
