package project

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// NestedInstructions returns what a session in dir is sent only once it reads a file in a
// subfolder: that folder's rules, and its CLAUDE.md files, which have no Kind.
func (p *Project) NestedInstructions(dir string) []File {
	f := p.newFinder()
	f.kinds = []*catalog.Kind{catalog.Rule}
	var files []File
	for _, found := range p.walk(dir)[1:] {
		var names []string
		for _, name := range catalog.MemoryFiles {
			if holds(found.entries, name) {
				names = append(names, name)
			}
		}
		if holds(found.entries, claudeFolder) {
			names = append(names, filepath.Join(claudeFolder, catalog.MemoryFiles[0]))
			f.scanTreesOf(filepath.Join(found.path, claudeFolder))
		}
		for _, name := range names {
			path := filepath.Join(found.path, name)
			if text, err := p.Read(path); err == nil {
				files = append(files, File{Path: path, Text: text})
			}
		}
	}
	rules := slices.DeleteFunc(f.files, func(file File) bool { return file.Kind != catalog.Rule || file.Exclusion != Included })
	files = append(files, p.readAll(rules)...)
	slices.SortFunc(files, func(a, b File) int { return strings.Compare(a.Path, b.Path) })
	return files
}

// folder is a folder as it was listed.
type folder struct {
	path string
	*listing

	rules   *ignoreRules // Those of the folders above it.
	ignored bool
}

// walk lists dir and the project's own folders below it, the outer ones first. Those that git
// ignores hold other people's code and build output, unless it tracks a file there. The walk
// doesn't enter .claude, whose worktrees are whole checkouts.
func (p *Project) walk(dir string) []*folder {
	var walked, ignored []*folder
	for level := []*folder{{path: dir, rules: p.rulesAbove(dir)}}; len(level) > 0; {
		below := make([][]*folder, len(level))
		host.InParallel(len(level), func(i int) { below[i] = p.enter(level[i]) })
		walked, level = append(walked, level...), nil
		for _, f := range slices.Concat(below...) {
			if !f.ignored {
				level = append(level, f)
				continue
			}
			if len(ignored) == 0 {
				go f.rules.holdsTracked(f.path) // Git answers while the walk goes on.
			}
			ignored = append(ignored, f)
		}
		if len(level) == 0 {
			level, ignored = slices.DeleteFunc(ignored, func(f *folder) bool { return !f.rules.holdsTracked(f.path) }), nil
		}
	}
	return walked
}

// enter lists a folder, and returns those in it.
func (p *Project) enter(f *folder) []*folder {
	f.listing = p.readFolder(f.path)
	rules := p.rulesIn(f.path, f.entries, f.rules)
	var below []*folder
	for _, e := range f.entries {
		if !e.isDir || e.name == ".git" || e.name == nodeModules || host.SamePath(e.name, claudeFolder) {
			continue
		}
		path := filepath.Join(f.path, e.name)
		below = append(below, &folder{path: path, rules: rules, ignored: f.ignored || rules.ignores(path)})
	}
	return below
}
