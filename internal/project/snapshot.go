// Package project finds the files that Claude Code reads, and answers every question about them
// from one snapshot of the disk, or of git's index.
package project

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/settings"
	"github.com/cc-ls/cc-ls/internal/project/config"
)

// MaxFileBytes is the most that is read of any file. The client's own limit for agents is lower.
const MaxFileBytes = 8 << 20

// Snapshot is a project, and all that its sessions see, at one moment. It reads a path when it is
// first asked, and never changes an answer: after a change, take a new one. It may be used concurrently.
type Snapshot struct {
	Host host.Host
	Root string

	userFolder string
	saved      *saved
	unsaved    map[string]*content // By the key of the real path.
	loose      map[string][]File   // By their Top.

	marketplaces memo[string, *marketplace]
	owners       memo[string, []*owner]
	trees        memo[string, []*tree]
	plugins      memo[pluginKey, []*plugin]
	treeFiles    memo[treeKey, []File]
	groups       memo[groupKey, *group]
	settings     memo[Session, *settings.Layers]
	names        memo[namesKey, *Names]
	ownServers   memo[Plugin, []*Definition]
	allServers   memo[Session, []*Definition]
	sent         memo[sentKey, map[string]bool]
	chosen       memo[catalog.Version, choices]
	chosenIn     memo[Session, choices]
	amongSkills  memo[string, []*plugin]
}

// Open returns the project at root, as it is on disk. It reads nothing yet.
func Open(h host.Host, root string) *Snapshot { return Watch(h, root, nil) }

// Watch is Open for a caller that is to be told of each path before it is first looked at.
// Observe may be called concurrently.
func Watch(h host.Host, root string, observe func(path string, how Access)) *Snapshot {
	return newSnapshot(h, root, &saved{store: disk{}, observer: observe})
}

func newSnapshot(h host.Host, root string, files *saved) *Snapshot {
	return &Snapshot{Host: h, Root: root, userFolder: h.ConfigDir(), saved: files}
}

// WithUnsaved returns a snapshot in which these texts stand in for the files that are at their paths.
// It shares what this one has read, and none of its answers.
func (s *Snapshot) WithUnsaved(texts map[string]string) *Snapshot {
	next := newSnapshot(s.Host, s.Root, s.saved)
	next.unsaved = make(map[string]*content, len(texts))
	for path, text := range texts {
		// Not through saved: that a file is open is no reason to watch it.
		if real, _, err := s.saved.store.resolve(path); err == nil {
			next.unsaved[host.PathKey(real)] = &content{text: text}
		}
	}
	return next
}

// WithLoose returns a snapshot in which those of the files that lie in no place compete for names.
func (s *Snapshot) WithLoose(files []File) *Snapshot {
	loose := map[string][]File{}
	for _, file := range files {
		if file.Loose {
			loose[file.Top] = append(loose[file.Top], file)
		}
	}
	if len(loose) == 0 {
		return s
	}
	next := newSnapshot(s.Host, s.Root, s.saved)
	next.unsaved = s.unsaved
	next.loose = loose
	return next
}

func (s *Snapshot) content(path string) *content {
	onDisk := s.saved.read(path)
	if len(s.unsaved) > 0 && onDisk.err == nil {
		if open := s.unsaved[host.PathKey(s.Real(path))]; open != nil {
			return open
		}
	}
	return onDisk
}

// HasRead reports whether any answer so far, of this snapshot or one that shares its reads, may rest on a file's text.
func (s *Snapshot) HasRead(path string) bool { return s.saved.contents.has(path) }

// Read returns the text of a file.
func (s *Snapshot) Read(path string) (string, error) {
	found := s.content(path)
	return found.text, found.err
}

// Load gives a file whose kind is known its text. It reports false for one that has vanished, and
// for one that the client rightly passes over.
func (s *Snapshot) Load(file File) (File, bool) {
	if file.Kind == nil {
		return file, false
	}
	if file.Err == nil {
		file.content = s.content(file.Path)
		file.Text = file.content.text
		file.Err = file.content.err
	}
	vanished := errors.Is(file.Err, fs.ErrNotExist) && !s.saved.isLink(file.Path)
	if vanished || errors.Is(file.Err, errNotFetched) {
		return file, false
	}
	isUnread := file.Kind == catalog.Instructions && s.IsDisplaced(file.Path, catalog.Newest)
	return file, file.Matters() && (!isUnread || file.Exclusion == Astray)
}

// Real returns the place that path leads to through any links, or path when it leads nowhere.
func (s *Snapshot) Real(path string) string {
	target := s.saved.resolve(path)
	if target.err == nil {
		return target.real
	}
	return path
}

// Exists reports whether anything is at path. What is in a submodule, or is built, is never staged.
func (s *Snapshot) Exists(path string) bool { return s.holdsAny(path, "") || host.Exists(path) }

// IsFile reports whether a path leads to a file.
func (s *Snapshot) IsFile(path string) bool {
	leadsTo := s.saved.resolve(path)
	return leadsTo.err == nil && !leadsTo.isDir
}

// fromHome fills in the home folder for a leading ~/.
func (s *Snapshot) fromHome(path string) string {
	rest, isAtHome := strings.CutPrefix(path, "~/")
	if isAtHome {
		return filepath.Join(s.Host.Home(), rest)
	}
	return path
}

// SameFile reports whether two paths lead to one file, which the client then loads once.
func (s *Snapshot) SameFile(a, b string) bool {
	realA := s.Real(a)
	realB := s.Real(b)
	return host.SamePath(realA, realB) || host.SameFile(realA, realB) // The second is for hard links.
}

// Show names a file in a message: from the root, or else from the home folder.
func (s *Snapshot) Show(path string) string {
	if below, inProject := host.Below(s.Root, path); inProject {
		return below
	}
	if below, atHome := host.Below(s.Host.Home(), path); atHome {
		return "~/" + below
	}
	return filepath.ToSlash(path)
}

// Config returns the project's configuration.
func (s *Snapshot) Config() *config.Config {
	text, _ := s.Read(s.ConfigPath()) // The check of that file reports why it can't be read.
	return config.Parse(text)
}

// ConfigPath returns where the project's configuration file is, or would be.
func (s *Snapshot) ConfigPath() string { return filepath.Join(s.Root, config.FileName) }

// ConfigFiles returns the project's configuration file, and any that is meant as it under another name.
func (s *Snapshot) ConfigFiles() []File {
	var files []File
	for _, name := range config.FileNames {
		if file, found := s.Load(File{Path: filepath.Join(s.Root, name), Kind: catalog.Config}); found {
			files = append(files, file)
		}
	}
	return files
}

func (s *Snapshot) holdsAny(dir string, names ...string) bool {
	for _, name := range names {
		if s.saved.resolve(filepath.Join(dir, name)).err == nil {
			return true
		}
	}
	return false
}

// has reports whether a folder holds a name. It lists none: those above a project can be huge, or private.
func (s *Snapshot) has(dir, name string) bool {
	if s.saved.listings.has(dir) {
		return s.saved.list(dir).holds(name)
	}
	return s.holdsAny(dir, name)
}

func (s *Snapshot) isClaudeFolder(dir string) bool {
	return isNamed(dir, claudeFolder) || host.SamePath(dir, s.userFolder)
}
