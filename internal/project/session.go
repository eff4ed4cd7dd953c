package project

import (
	"cmp"
	"path/filepath"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/settings"
)

// Session is what a client of one version has when it starts in a folder.
type Session struct {
	Dir     string
	Version catalog.Version

	snapshot *Snapshot
	plugin   Plugin // One that is on besides the project's own and those that settings enable.
}

// Session returns the session that starts in dir.
func (s *Snapshot) Session(dir string, v catalog.Version) Session {
	return Session{Dir: dir, Version: v, snapshot: s}
}

// SessionOf returns a session that reads a file. It starts in the folder that holds the file's
// .claude, or else in the root, and has the plugin that the file is part of, or describes.
func (s *Snapshot) SessionOf(file *File, v catalog.Version) Session {
	session := s.Session(s.sessionDir(file.Path), v)
	plugin := file.Plugin
	if file.Kind == catalog.PluginManifest {
		plugin = PluginOver(file, file.Parse(v).Root, nil)
	}
	found := s.pluginOf(plugin)
	if found != nil && !s.isOwnPlugin(found) {
		session.plugin = plugin
	}
	return session
}

func (s *Snapshot) sessionDir(path string) string {
	for dir := range upward(path) {
		if isNamed(dir, claudeFolder) && !host.SamePath(dir, s.userFolder) {
			return filepath.Dir(dir)
		}
	}
	return s.Root
}

// Settings returns the session's settings.
func (s Session) Settings() *settings.Layers {
	key := s.snapshot.Session(s.Dir, s.Version)
	return s.snapshot.settings.get(key, func() *settings.Layers { return s.loadSettings(s.snapshot.Read) })
}

// SettingsWith returns the settings that the session has when a file has that text.
func (s Session) SettingsWith(file *File) *settings.Layers {
	text, err := s.snapshot.Read(file.Path)
	if err == nil && text == file.Text {
		return s.Settings()
	}
	return s.loadSettings(func(path string) (string, error) {
		if host.SamePath(path, file.Path) {
			return file.Text, nil
		}
		return s.snapshot.Read(path)
	})
}

func (s Session) loadSettings(read func(path string) (string, error)) *settings.Layers {
	// Package settings looks at these two itself. The state file is too large to be kept like others.
	s.snapshot.saved.observe(settings.StatePath(s.snapshot.Host), Probed)
	s.snapshot.saved.observe(settings.DropInsPath(), Listed)
	return settings.Load(s.snapshot.Host, s.Dir, s.Version, read)
}

// Getenv returns a variable of the session's environment.
func (s Session) Getenv(name string) string {
	for _, layer := range s.Settings().Files {
		value := layer.Member(catalog.KeyEnv, name).Value
		if value == nil {
			continue
		}
		isProjects := layer.Scope == settings.Project || layer.Scope == settings.Local
		isKept := s.Version >= catalog.VariablesGuarded && catalog.IsKeptFromProjects(name, value.AsText())
		if !isProjects || !isKept {
			return value.AsText()
		}
	}
	return s.snapshot.Host.Getenv(name)
}

// stateKey returns the folder under which the client keeps what it knows of the session's project.
// All the folders and worktrees of a repository share one.
func (s Session) stateKey() string { return s.snapshot.repositoryOf(s.Dir) }

func (s *Snapshot) repositoryOf(dir string) string {
	dir = s.Real(dir)
	return cmp.Or(host.MainCheckout(host.GitRoot(dir)), dir)
}

func (s Session) statePath() string {
	path := settings.StatePath(s.snapshot.Host)
	s.snapshot.saved.observe(path, Probed)
	return path
}

// Files returns the files of a kind that the session opens outside plugins, with their text.
func (s Session) Files(kind *catalog.Kind) []File {
	var files []File
	for _, t := range s.trees() {
		if t.kind == kind {
			files = append(files, s.snapshot.opened(t, s.Version)...)
		}
	}
	return files
}

// trees returns the administrator's trees, the project's from the nearest folder up, and the user's.
func (s Session) trees() []tree {
	trees := treesIn(managedFolder(), catalog.ClaudeFolder)
	trees = append(trees, s.projectTrees()...)
	user := s.snapshot.userFolder
	if user != "" {
		trees = append(trees, treesIn(user, catalog.ClaudeFolder)...)
	}
	return trees
}

func managedFolder() string { return filepath.Join(host.ManagedDir(), claudeFolder) }

func (s Session) projectTrees() []tree {
	var trees []tree
	gitRoot := host.GitRoot(s.Dir)
	for dir := range upward(s.Dir) {
		if host.SamePath(dir, s.snapshot.Host.Home()) {
			break
		}
		inRepository := gitRoot == "" || host.Within(gitRoot, dir)
		for _, t := range treesIn(filepath.Join(dir, claudeFolder), catalog.ClaudeFolder) {
			if dir == gitRoot {
				t = s.orMainCheckouts(t, gitRoot)
			}
			if inRepository || t.AboveGitRoot {
				trees = append(trees, t)
			}
		}
	}
	return trees
}

// orMainCheckouts returns the main checkout's tree in place of one that a linked worktree lacks.
func (s Session) orMainCheckouts(t tree, gitRoot string) tree {
	borrows := t.FromMainCheckout && s.Version >= t.MainCheckoutSince
	if !borrows || s.snapshot.holdsAny(t.owner, t.Path) {
		return t
	}
	borrowed := treeOf(t.kind, filepath.Join(host.MainCheckout(gitRoot), claudeFolder))
	borrowed.borrowed = true
	return borrowed
}
