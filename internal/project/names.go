package project

import (
	"cmp"
	"slices"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/spelling"
)

// Names are the definitions of one subject that compete for names.
type Names struct {
	*catalog.Naming
	snapshot *Snapshot
	version  catalog.Version
	groups   []*group
}

type namesKey struct {
	Session
	subject catalog.Subject
	// For Neighbours, which have no session's folder:
	owner, looseTop string
}

// Names returns the session's agents, skills and commands, output styles, or MCP servers.
func (s Session) Names(subject catalog.Subject) *Names {
	return s.snapshot.names.get(namesKey{Session: s, subject: subject}, func() *Names {
		names := s.snapshot.newNames(subject, s.Version)
		if subject == catalog.NamesServers {
			names.groups = []*group{newGroup(names.Naming, s.Version, s.servers())}
			return names
		}
		names.addTrees(s.trees())
		for _, key := range s.pluginKeys() {
			names.addPlugins(key)
		}
		return names
	})
}

// Neighbours returns the definitions that are meant to load beside a file: those of its .claude folder
// or its plugin, and the user's where those would win. To replace one from elsewhere is no mistake.
func (s *Snapshot) Neighbours(file *File, v catalog.Version) *Names {
	key := namesKey{Session: Session{Version: v, plugin: file.Plugin}, subject: file.Kind.Defines, owner: file.Owner()}
	if file.Loose {
		key.looseTop = file.Top
	}
	return s.names.get(key, func() *Names {
		names := s.newNames(key.subject, v)
		switch {
		case file.Loose:
			names.groups = []*group{s.looseGroup(names.Naming, v, file.Top)}
		case s.pluginOf(file.Plugin) != nil:
			names.addPlugins(pluginKey{inProject: file.Plugin})
		default:
			names.addTrees(treesIn(key.owner, catalog.ClaudeFolder))
			if names.UserWins() && s.userFolder != "" && !host.SamePath(s.userFolder, key.owner) {
				names.addTrees(treesIn(s.userFolder, catalog.ClaudeFolder))
			}
		}
		return names
	})
}

func (s *Snapshot) newNames(subject catalog.Subject, v catalog.Version) *Names {
	return &Names{Naming: catalog.NamingOf(subject), snapshot: s, version: v}
}

func (n *Names) addTrees(trees []tree) {
	for _, t := range trees {
		if slices.Contains(n.Kinds, t.kind) {
			n.groups = append(n.groups, n.snapshot.treeGroup(n.Naming, n.version, t))
		}
	}
}

func (n *Names) addPlugins(key pluginKey) {
	n.groups = append(n.groups, n.snapshot.pluginGroup(n.Naming, n.version, key))
}

// claim is a definition under one of its names.
type claim struct {
	*Definition
	byAlias bool
}

// comparison is the order of two claims on a name: below zero when the first wins.
type comparison struct {
	order int
	// isGuess says that the client takes whichever the file system lists first.
	isGuess bool
}

// compareClaims says who wins a name. Nothing else does.
func compareClaims(naming *catalog.Naming, v catalog.Version, a, b claim) comparison {
	order := cmp.Or(
		cmp.Compare(aliasRank(a), aliasRank(b)),
		cmp.Compare(slices.Index(naming.Kinds, a.File.Kind), slices.Index(naming.Kinds, b.File.Kind)),
		cmp.Compare(slices.Index(naming.Scopes, a.Scope), slices.Index(naming.Scopes, b.Scope)),
		cmp.Compare(a.distance, b.distance),
	)
	if order != 0 {
		return comparison{order: order}
	}
	byPath := cmp.Compare(a.File.Path, b.File.Path)
	if naming.LastPathWins == 0 {
		return comparison{order: byPath, isGuess: true}
	}
	return comparison{order: -byPath, isGuess: v < naming.LastPathWins || a.Scope == catalog.PluginScope}
}

func aliasRank(c claim) int {
	if c.byAlias {
		return 1
	}
	return 0
}

// Winner returns the definition that takes one of d's names from it, or nil when d has it. D may be
// a newer text of its file than the snapshot has. With isGuess, either of the two may win.
func (n *Names) Winner(d *Definition, name string) (winner *Definition, isGuess bool) {
	own := claim{Definition: d, byAlias: name != d.Name}
	best := own
	for _, g := range n.groups {
		at := slices.IndexFunc(g.claims[name], func(other claim) bool {
			return other.File.Path != d.File.Path && !other.waits()
		})
		if at >= 0 && n.compare(g.claims[name][at], best).order < 0 {
			best = g.claims[name][at]
		}
	}
	if best == own || n.snapshot.isSameFile(best.Definition, d) {
		return nil, false
	}
	return best.Definition, n.compare(best, own).isGuess
}

func (n *Names) compare(a, b claim) comparison { return compareClaims(n.Naming, n.version, a, b) }

// Called returns the definitions that have a name, the winner first.
func (n *Names) Called(name string) []*Definition {
	var claims []claim
	for _, g := range n.groups {
		claims = append(claims, g.claims[name]...)
	}
	slices.SortStableFunc(claims, func(a, b claim) int { return n.compare(a, b).order })
	definitions := make([]*Definition, len(claims))
	for i, each := range claims {
		definitions[i] = each.Definition
	}
	return definitions
}

// Namesakes returns the other files that have d's name, the strongest first.
func (n *Names) Namesakes(d *Definition) []*Definition {
	return slices.DeleteFunc(n.Called(d.Name), func(other *Definition) bool {
		return other.Name != d.Name || other.File.Path == d.File.Path || n.snapshot.isSameFile(other, d)
	})
}

// HasAlike reports whether d's name is taken, in any case and with any separators, by the client or
// by another file. Claude may call an agent by any such spelling.
func (n *Names) HasAlike(d *Definition) bool {
	isAlike := func(name string) bool { return spelling.Same(name, d.Name) }
	isRival := func(other *Definition) bool { return isAlike(other.Name) && !n.snapshot.isSameFile(other, d) }
	hasRival := func(g *group) bool { return slices.ContainsFunc(g.definitions, isRival) }
	return slices.ContainsFunc(n.Taken(), isAlike) || slices.ContainsFunc(n.groups, hasRival)
}

// All returns the definitions that keep their names: by kind, by scope, and then as their folders list them.
func (n *Names) All() []*Definition {
	var all []*Definition
	for _, g := range n.groups {
		for _, d := range g.definitions {
			if n.keepsName(d) {
				all = append(all, d)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b *Definition) int {
		decided := n.compare(claim{Definition: a}, claim{Definition: b})
		if a.File.Kind == b.File.Kind && a.Scope == b.Scope {
			return 0
		}
		return decided.order
	})
	return all
}

// keepsName is false for a definition that loses its name, even to another path of its own file.
func (n *Names) keepsName(d *Definition) bool {
	for _, other := range n.Called(d.Name) {
		if other == d || !other.waits() {
			return other == d
		}
	}
	return false
}
