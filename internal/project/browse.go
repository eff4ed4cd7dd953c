package project

import (
	"path/filepath"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// List returns the names in a folder. That of a folder ends in a slash.
func (s *Snapshot) List(dir string) []string {
	var names []string
	for _, e := range s.saved.list(dir).entries {
		if e.isDir || (e.isLink && s.saved.resolve(filepath.Join(dir, e.name)).isDir) {
			e.name += "/"
		}
		names = append(names, e.name)
	}
	return names
}

// FileToOpen returns the file at path, or the one that stands for a skill's or a plugin's folder there, or "".
func (s *Snapshot) FileToOpen(path string) string {
	for _, name := range []string{"", catalog.ManifestPath, catalog.SkillFile} {
		file := filepath.Join(path, name)
		if found := s.saved.resolve(file); found.err == nil && !found.isDir {
			return file
		}
	}
	return ""
}
