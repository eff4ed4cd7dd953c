package workspace

import (
	"path/filepath"
	"slices"

	"github.com/cc-ls/cc-ls/internal/host"
)

// Find returns the files with that name in dir and in the project's own folders below it.
func (p *Project) Find(dir, name string) []string {
	var paths []string
	for _, found := range p.walk(dir) {
		if holds(found.entries, name) {
			paths = append(paths, filepath.Join(found.path, name))
		}
	}
	slices.Sort(paths)
	return paths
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
