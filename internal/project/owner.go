package project

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// owner is a folder in which kinds have their places: one of Claude Code's own, or a plugin's.
type owner struct {
	dir     string
	plugins []*plugin
	byName  map[string]*plugin
	// trees has each tree once, though a marketplace can make many plugins of one folder.
	trees []*tree
	byTop map[string][]*tree
}

// ownersOver returns the owners among a folder and those above it, the nearest first.
func (s *Snapshot) ownersOver(dir string) []*owner {
	return s.owners.get(dir, func() []*owner {
		var above []*owner
		if parent, found := parentInCheckout(dir); found {
			above = s.ownersOver(parent)
		}
		if own := s.readOwner(dir); own != nil {
			return append([]*owner{own}, above...)
		}
		return above
	})
}

// ownerAt returns what a folder owns, which may be nothing.
func (s *Snapshot) ownerAt(dir string) *owner {
	owners := s.ownersOver(dir)
	if len(owners) > 0 && owners[0].dir == dir {
		return owners[0]
	}
	return &owner{dir: dir}
}

func (s *Snapshot) readOwner(dir string) *owner {
	plugins := s.readPluginsAt(dir)
	if len(plugins) == 0 && !s.isClaudeFolder(dir) {
		return nil
	}
	own := &owner{dir: dir, plugins: plugins, byName: map[string]*plugin{}, byTop: map[string][]*tree{}}
	if s.isClaudeFolder(dir) {
		own.add(treesIn(dir, catalog.ClaudeFolder))
	}
	for _, found := range plugins {
		own.byName[found.Name] = cmp.Or(own.byName[found.Name], found)
		own.add(found.trees)
	}
	return own
}

func (o *owner) add(trees []tree) {
	for _, next := range trees {
		key := host.PathKey(next.top)
		isKnown := slices.ContainsFunc(o.byTop[key], func(t *tree) bool {
			return t.Place == next.Place && t.listed == next.listed && t.replaced == next.replaced
		})
		if isKnown {
			continue
		}
		next.order = len(o.trees)
		o.trees = append(o.trees, &next)
		o.byTop[key] = append(o.byTop[key], &next)
	}
}

// treesOver returns the trees that hold a folder, in the order in which they claim a file.
func (s *Snapshot) treesOver(dir string) []*tree {
	return s.trees.get(dir, func() []*tree {
		var above []*tree
		if parent, found := parentInCheckout(dir); found {
			above = s.treesOver(parent)
		}
		return withTreesAt(dir, s.ownersOver(dir), above)
	})
}

// withTreesAt adds the owners' trees whose top is path to those that hold its folder.
func withTreesAt(path string, owners []*owner, above []*tree) []*tree {
	trees := slices.Clip(above)
	for _, each := range owners {
		trees = append(trees, each.byTop[host.PathKey(path)]...)
	}
	if len(trees) > len(above) {
		slices.SortFunc(trees, func(a, b *tree) int {
			nearerOwner := cmp.Compare(len(b.owner), len(a.owner))
			return cmp.Or(nearerOwner, cmp.Compare(a.order, b.order))
		})
	}
	return trees
}

// parentInCheckout returns the folder above, unless what lies below has nothing to do with what lies above.
func parentInCheckout(dir string) (string, bool) {
	parent := filepath.Dir(dir)
	holdsCheckouts := isNamed(dir, "worktrees") && isNamed(parent, claudeFolder)
	return parent, parent != dir && !holdsCheckouts
}
