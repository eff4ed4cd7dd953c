package project

import (
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// finder is one look at a project. It reads each folder and manifest once, so it must not outlive the question.
type finder struct {
	*Project
	kinds      []*catalog.Kind
	userFolder string

	listings map[string]*listing
	trees    map[string][]tree  // Those that can hold a folder's files.
	offers   map[string][]offer // Those of the marketplaces in a folder and above it.

	files []File
	seen  map[string]bool // Files by their path, and folders by their tree and real place.
}

func (p *Project) newFinder() *finder {
	return &finder{
		Project: p, kinds: catalog.Kinds, userFolder: p.Host.ConfigDir(),
		listings: map[string]*listing{}, trees: map[string][]tree{}, offers: map[string][]offer{}, seen: map[string]bool{},
	}
}

// listing is what a folder holds.
type listing struct {
	entries []entry
	err     error

	indexed   bool
	links     map[string]bool // By name.
	skillFile string          // In whichever case it has. The right one comes first.
}

func (p *Project) readFolder(dir string) *listing {
	p.observe(dir, true)
	entries, err := p.store.list(dir)
	return &listing{entries: entries, err: err}
}

func (f *finder) list(dir string) *listing {
	l := f.listings[dir]
	if l == nil {
		l = f.readFolder(dir)
		f.listings[dir] = l
	}
	if l.indexed {
		return l
	}
	l.indexed = true
	for _, e := range l.entries {
		if e.isLink {
			if l.links == nil {
				l.links = map[string]bool{}
			}
			l.links[e.name] = true
		}
		if strings.EqualFold(e.name, catalog.SkillFile) && l.skillFile != catalog.SkillFile {
			l.skillFile = e.name
		}
	}
	return l
}

func (f *finder) entries(dir string) []entry { return f.list(dir).entries }

// has reports whether a folder holds a name. It lists none: those above a project can be huge, or private.
func (f *finder) has(dir, name string) bool {
	if l := f.listings[dir]; l != nil {
		return holds(l.entries, name)
	}
	return f.holdsAny(dir, name)
}

func (f *finder) isClaudeFolder(dir string) bool {
	return isNamed(dir, claudeFolder) || host.SamePath(dir, f.userFolder)
}

func holds(entries []entry, name string) bool {
	return slices.ContainsFunc(entries, func(e entry) bool { return host.SamePath(e.name, name) })
}

func holdsExactly(entries []entry, name string) bool {
	return slices.ContainsFunc(entries, func(e entry) bool { return e.name == name })
}
