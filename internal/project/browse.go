package project

import (
	"path/filepath"
	"strings"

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

// PagesOf returns the other Markdown files in a skill's folder that tell Claude to start an agent.
// The skill has Claude read them, so they are instructions.
func (s *Snapshot) PagesOf(file *File) []File {
	folder := filepath.Dir(file.Path)
	hasOwnFolder := isNamed(file.Path, catalog.SkillFile) && folder != file.Owner()
	if file.Kind.Defines != catalog.NamesSkills || !hasOwnFolder {
		return nil
	}
	return s.pagesIn(folder, file)
}

func (s *Snapshot) pagesIn(dir string, of *File) (pages []File) {
	for _, e := range s.saved.list(dir).entries {
		path := filepath.Join(dir, e.name)
		switch {
		case e.name == nodeModules, strings.HasPrefix(e.name, "."), path == of.Path:
		case e.isDir && !e.isLink:
			pages = append(pages, s.pagesIn(path, of)...)
		case isMarkdown(path):
			text, _ := s.Read(path) // Claude can't follow one that can't be read.
			if MayCallAgents(text) {
				pages = append(pages, File{Path: path, Kind: catalog.Instructions, Plugin: of.Plugin, Text: text})
			}
		}
	}
	return pages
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
