package project

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// NestedInstructions returns what a session in dir is sent only once it reads a file in a
// subfolder: that folder's rules, and its CLAUDE.md files, which have no Kind.
func (s *Snapshot) NestedInstructions(dir string) []File {
	var files []File
	for _, subfolder := range s.walk(dir)[1:] {
		var names []string
		for _, name := range catalog.MemoryFiles {
			if holds(subfolder.entries, name) {
				names = append(names, name)
			}
		}
		if holds(subfolder.entries, claudeFolder) {
			names = append(names, filepath.Join(claudeFolder, catalog.MemoryFiles[0]))
			rules := treeOf(catalog.Rule, filepath.Join(subfolder.path, claudeFolder))
			files = append(files, s.opened(rules, catalog.Newest)...)
		}
		for _, name := range names {
			path := filepath.Join(subfolder.path, name)
			if text, err := s.Read(path); err == nil {
				files = append(files, File{Path: path, Text: text})
			}
		}
	}
	slices.SortFunc(files, func(a, b File) int { return strings.Compare(a.Path, b.Path) })
	return files
}
