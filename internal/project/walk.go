package project

import (
	"path/filepath"
	"slices"

	"github.com/cc-ls/cc-ls/internal/base/host"
)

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
func (s *Snapshot) walk(dir string) []*folder {
	var walked, ignored []*folder
	for level := []*folder{{path: dir, rules: s.rulesAbove(dir)}}; len(level) > 0; {
		below := make([][]*folder, len(level))
		host.InParallel(len(level), func(i int) { below[i] = s.enter(level[i]) })
		walked = append(walked, level...)
		level = nil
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
			level = slices.DeleteFunc(ignored, func(f *folder) bool { return !f.rules.holdsTracked(f.path) })
			ignored = nil
		}
	}
	return walked
}

// enter lists a folder, and returns those in it.
func (s *Snapshot) enter(f *folder) []*folder {
	f.listing = s.saved.list(f.path)
	rules := s.rulesIn(f.path, f.entries, f.rules)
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
