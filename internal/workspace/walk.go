package workspace

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/format/gitignore"

	"github.com/cc-ls/cc-ls/internal/source"
)

// Find returns the files with that name in dir and in the project's own folders below it.
func (p *Project) Find(dir, name string) []string {
	var paths []string
	p.walk(dir, nil, func(dir string, entries []entry) {
		if holds(entries, name) {
			paths = append(paths, filepath.Join(dir, name))
		}
	})
	return paths
}

// walk visits dir and the project's own folders below it. Those that git ignores hold other
// people's code and build output. It does not enter .claude, whose worktrees are whole checkouts.
func (p *Project) walk(dir string, ignored []gitignore.Pattern, visit func(dir string, entries []entry)) {
	entries, _ := p.store.list(dir) // A folder that can't be listed shows no sign of being ours.
	visit(dir, entries)
	if holds(entries, ".gitignore") {
		ignored = slices.Concat(ignored, p.gitignore(dir))
	}
	passedOver := []string{".git", nodeModules, claudeFolder}
	if holds(entries, pluginFolder) {
		passedOver = append(passedOver, agentsFolder) // It holds only agents, and has a scan of its own.
	}
	for _, e := range entries {
		if !e.isDir || slices.Contains(passedOver, e.name) {
			continue
		}
		if path := filepath.Join(dir, e.name); !gitignore.NewMatcher(ignored).Match(segments(path), true) {
			p.walk(path, ignored, visit)
		}
	}
}

func (p *Project) gitignore(dir string) []gitignore.Pattern {
	text, _ := p.store.read(filepath.Join(dir, ".gitignore")) // Without it, more is walked.
	var patterns []gitignore.Pattern
	for line := range strings.Lines(strings.TrimPrefix(text, source.BOM)) {
		if line = strings.TrimRight(line, "\r\n"); line != "" && line[0] != '#' {
			patterns = append(patterns, gitignore.ParsePattern(line, segments(dir)))
		}
	}
	return patterns
}

func holds(entries []entry, name string) bool {
	return slices.ContainsFunc(entries, func(e entry) bool { return e.name == name })
}

func segments(path string) []string { return strings.Split(path, string(filepath.Separator)) }
