// Package project finds the files that Claude Code reads, on disk or in git's index, and lays
// unsaved buffers over them.
package project

import (
	"errors"
	"io/fs"
	"path/filepath"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/project/config"
)

// MaxFileBytes is the most that is read of any file. The client's own limit for agents is lower.
const MaxFileBytes = 8 << 20

// Project is the files below one root.
type Project struct {
	Host host.Host
	Root string
	// Buffer, when set, returns the unsaved text of a file. It may be called concurrently.
	Buffer func(path string) (text string, open bool)
	// Observe, when set, is told of each path before it is looked at, or listed. It may be called concurrently.
	Observe func(path string, listed bool)

	store store
}

// Open returns the project at root, as it is on disk. It reads nothing yet.
func Open(h host.Host, root string) *Project { return &Project{Host: h, Root: root, store: disk{}} }

// Root returns the root of the project that a file or folder belongs to: the git root; else the
// nearest folder with a configuration file; else the nearest with a .claude or plugin folder,
// below the home folder; else the path's own folder.
func Root(h host.Host, path string) string {
	if _, isDir, _ := (disk{}).resolve(path); !isDir {
		path = filepath.Dir(path)
	}
	if root := host.GitRoot(path); root != "" {
		return root
	}
	if host.Within(h.ConfigDir(), path) {
		return h.ConfigDir()
	}
	for _, marks := range [][]string{{config.FileName}, {claudeFolder, catalog.ManifestFolder}} {
		for dir := range upward(path) {
			if host.SamePath(dir, h.Home()) {
				break
			}
			if (&Project{store: disk{}}).holdsAny(dir, marks...) {
				return dir
			}
		}
	}
	return path
}

// Read returns the text of a file: its buffer's, if it has one.
func (p *Project) Read(path string) (string, error) {
	if p.Buffer != nil {
		if text, open := p.Buffer(path); open {
			return text, nil
		}
	}
	p.observe(path, false)
	return p.store.read(path)
}

// Real returns the place that path leads to through any links, or path when it leads nowhere.
func (p *Project) Real(path string) string {
	if real, _, err := p.resolve(path); err == nil {
		return real
	}
	return path
}

// Exists reports whether anything is at path. What is in a submodule, or is built, is never staged.
func (p *Project) Exists(path string) bool { return p.holdsAny(path, "") || host.Exists(path) }

// SameFile reports whether two paths lead to one file, which the client then loads once.
func (p *Project) SameFile(a, b string) bool {
	a, b = p.Real(a), p.Real(b)
	return host.SamePath(a, b) || host.SameFile(a, b) // The second is for hard links.
}

// Load returns the file at path. It reports false when that is not ours, or is not there.
func (p *Project) Load(path string) (File, bool) { return p.Reload(p.Classify(path)) }

// Reload reads a file whose kind is known. It reports false for one that has vanished, and for one
// that the client rightly passes over.
func (p *Project) Reload(file File) (File, bool) {
	if file.Kind == nil {
		return file, false
	}
	if file.Kind != catalog.UnreadableFolder {
		file.Text, file.Err = p.Read(file.Path)
	}
	if errors.Is(file.Err, errNotFetched) || (errors.Is(file.Err, fs.ErrNotExist) && !p.isLink(file.Path)) {
		return file, false
	}
	return file, file.Exclusion == Included || file.seemsMeant()
}

// Config returns the project's configuration.
func (p *Project) Config() *config.Config {
	text, _ := p.Read(p.ConfigPath()) // The check of that file reports why it can't be read.
	return config.Parse(text)
}

// ConfigPath returns where the project's configuration file is, or would be.
func (p *Project) ConfigPath() string { return filepath.Join(p.Root, config.FileName) }

func (p *Project) observe(path string, listed bool) {
	if p.Observe != nil {
		p.Observe(path, listed)
	}
}

func (p *Project) resolve(path string) (real string, isDir bool, err error) {
	p.observe(path, false)
	return p.store.resolve(path)
}

func (p *Project) isLink(path string) bool {
	p.observe(path, false)
	return p.store.isLink(path)
}

func (p *Project) holdsAny(dir string, names ...string) bool {
	for _, name := range names {
		if _, _, err := p.resolve(filepath.Join(dir, name)); err == nil {
			return true
		}
	}
	return false
}
