package project

import (
	"iter"
	"os"
	"path/filepath"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/project/config"
)

const (
	claudeFolder = ".claude"
	nodeModules  = "node_modules"
)

// Classify says by its place what a file is, as a scan does. It does not read the file, which need not exist.
func (p *Project) Classify(path string) File { return p.newFinder().classify(path) }

func (f *finder) classify(path string) File {
	if isNamed(path, config.FileName) && host.SamePath(path, f.ConfigPath()) {
		return File{Path: path, Kind: catalog.Config}
	}
	anywhere := f.classifyAnywhere(path)
	if anywhere.Kind == catalog.AgentsJSON {
		return anywhere // It may lie among agents.
	}
	// Several trees can hold one file. It is enough that one of them loads it.
	passedOver := anywhere
	for _, t := range f.treesOver(filepath.Dir(path)) {
		switch file := f.claim(t, path); {
		case file.Kind == nil:
		case file.Kind == catalog.PluginSkill && f.isSkillsFolder(filepath.Dir(filepath.Dir(path))):
			// It loads as the ordinary skill that it also is.
		case file.Exclusion == Included:
			return file
		case passedOver.Kind == nil:
			passedOver = file
		}
	}
	return passedOver
}

// classifyAnywhere finds the kinds that need no particular folder.
func (f *finder) classifyAnywhere(path string) File {
	for _, kind := range f.kinds {
		for i := range kind.Places {
			if place := &kind.Places[i]; place.In == catalog.AnyFolder && f.isAt(place, path) {
				return File{Path: path, Kind: kind}
			}
		}
	}
	return File{Path: path}
}

func (f *finder) isAt(place *catalog.Place, path string) bool {
	if place.Layout == catalog.JSONFolder {
		return catalog.IsInJSONFolder(filepath.Base(path)) && isNamed(filepath.Dir(path), place.Path)
	}
	owner, found := strings.CutSuffix(host.PathKey(path), host.PathKey(filepath.FromSlash(place.Path)))
	if !found || place.Layout == catalog.NameEnding {
		return found
	}
	return os.IsPathSeparator(owner[len(owner)-1]) && !f.isClaudeFolder(filepath.Dir(path))
}

// treesOver returns the trees of a folder and of those above it, the nearest first.
func (f *finder) treesOver(dir string) []tree {
	trees, known := f.trees[dir]
	if known {
		return trees
	}
	if parent := filepath.Dir(dir); parent != dir && !holdsCheckouts(dir) {
		trees = f.treesOver(parent)
	}
	if own := f.treesOf(dir); len(own) > 0 {
		trees = append(own, trees...)
	}
	f.trees[dir] = trees
	return trees
}

// treesOf returns the trees that a folder owns.
func (f *finder) treesOf(dir string) []tree {
	var trees []tree
	for _, found := range f.pluginsAt(dir) {
		trees = append(trees, found.trees...)
	}
	if f.isClaudeFolder(dir) {
		return append(f.treesIn(dir, catalog.ClaudeFolder), trees...)
	}
	return trees
}

func (f *finder) isSkillsFolder(dir string) bool {
	return isNamed(dir, catalog.SkillPlaces[0].Path) && f.isClaudeFolder(filepath.Dir(dir))
}

// holdsCheckouts reports whether what lies below a folder has nothing to do with what lies above.
func holdsCheckouts(dir string) bool {
	return isNamed(dir, "worktrees") && isNamed(filepath.Dir(dir), claudeFolder)
}

// IsInPackage reports whether a path lies among installed packages.
func IsInPackage(path string) bool { return inNodeModules(filepath.ToSlash(path)) }

func isNamed(path, name string) bool { return host.SamePath(filepath.Base(path), name) }

// upward yields dir and each folder above it.
func upward(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for yield(dir) && filepath.Dir(dir) != dir {
			dir = filepath.Dir(dir)
		}
	}
}

// SessionDir returns the folder in which a session that reads a file would start: the one that
// holds its .claude, or else the root.
func (p *Project) SessionDir(path string) string {
	for dir := range upward(path) {
		if isNamed(dir, claudeFolder) && !host.SamePath(dir, p.Host.ConfigDir()) {
			return filepath.Dir(dir)
		}
	}
	return p.Root
}
