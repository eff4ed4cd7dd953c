package project

import (
	"slices"
	"sync"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// group is definitions of one subject that many sessions can share, such as those of the user's folder.
type group struct {
	definitions []*Definition
	claims      map[string][]claim // By name, the strongest first.
	spellings   func() *spellings
}

// groupKey names a group: the definitions in a tree, in some plugins, or in a named folder.
type groupKey struct {
	naming   *catalog.Naming
	version  catalog.Version
	tree     tree
	plugins  pluginKey
	looseTop string
}

func newGroup(naming *catalog.Naming, v catalog.Version, definitions []*Definition) *group {
	g := &group{definitions: definitions, claims: make(map[string][]claim, len(definitions))}
	g.spellings = sync.OnceValue(func() *spellings { return newSpellings(definitions) })
	for _, d := range definitions {
		g.claims[d.Name] = append(g.claims[d.Name], claim{Definition: d})
		if d.Alias != "" {
			g.claims[d.Alias] = append(g.claims[d.Alias], claim{Definition: d, byAlias: true})
		}
	}
	for _, claims := range g.claims {
		slices.SortStableFunc(claims, func(a, b claim) int { return compareClaims(naming, v, a, b).order })
	}
	return g
}

func (s *Snapshot) treeGroup(naming *catalog.Naming, v catalog.Version, t tree) *group {
	return s.groups.get(groupKey{naming: naming, version: v, tree: t}, func() *group {
		definitions := s.defineAll(s.opened(t, v), v)
		if t.borrowed {
			for _, d := range definitions {
				d.distance = 0
			}
		}
		return newGroup(naming, v, definitions)
	})
}

// pluginGroup leaves out a plugin that the client refuses, unless it is the one that is being worked on.
func (s *Snapshot) pluginGroup(naming *catalog.Naming, v catalog.Version, key pluginKey) *group {
	return s.groups.get(groupKey{naming: naming, version: v, plugins: key}, func() *group {
		var definitions []*Definition
		for _, p := range s.pluginsFor(key) {
			if p.Plugin != key.inProject && !s.bringsParts(p, v) {
				continue
			}
			for _, t := range p.trees {
				if slices.Contains(naming.Kinds, t.kind) {
					definitions = append(definitions, s.defineAll(s.opened(t, v), v)...)
				}
			}
		}
		return newGroup(naming, v, withoutRepeats(definitions))
	})
}

// withoutRepeats keeps one of the definitions that two trees of a plugin make of one file.
func withoutRepeats(definitions []*Definition) []*Definition {
	seen := map[[2]string]bool{}
	return slices.DeleteFunc(definitions, func(d *Definition) bool {
		key := [2]string{d.Name, d.File.Path}
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
}

func (s *Snapshot) looseGroup(naming *catalog.Naming, v catalog.Version, top string) *group {
	return s.groups.get(groupKey{naming: naming, version: v, looseTop: top}, func() *group {
		definitions := s.defineAll(s.loose[top], v)
		definitions = slices.DeleteFunc(definitions, func(d *Definition) bool {
			return d.File.Kind.Defines != naming.Subject
		})
		return newGroup(naming, v, definitions)
	})
}

func (s *Snapshot) defineAll(files []File, v catalog.Version) []*Definition {
	definitions := make([]*Definition, len(files))
	host.InParallel(len(files), func(i int) { definitions[i] = s.Define(&files[i], v) })
	return slices.DeleteFunc(definitions, func(d *Definition) bool { return d == nil })
}
