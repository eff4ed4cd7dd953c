package project

import (
	"slices"
	"strings"
	"sync"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// listing is what a folder holds.
type listing struct {
	entries []entry
	err     error
	// skillFile is the name of its SKILL.md, in whichever case it has. The right one comes first.
	skillFile string

	indexing sync.Once
	byName   map[string]entry // By host.PathKey. Only a large folder has it.
}

// find returns the entry of that name, as this system compares names.
func (l *listing) find(name string) (entry, bool) {
	const large = 16
	if len(l.entries) > large {
		l.indexing.Do(l.index)
		found, ok := l.byName[host.PathKey(name)]
		return found, ok
	}
	for _, e := range l.entries {
		if host.SamePath(e.name, name) {
			return e, true
		}
	}
	return entry{}, false
}

func (l *listing) index() {
	l.byName = make(map[string]entry, len(l.entries))
	for _, e := range l.entries {
		l.byName[host.PathKey(e.name)] = e
	}
}

func (l *listing) holds(name string) bool {
	_, found := l.find(name)
	return found
}

func newListing(entries []entry, err error) *listing {
	l := &listing{entries: entries, err: err}
	for _, e := range entries {
		if strings.EqualFold(e.name, catalog.SkillFile) && l.skillFile != catalog.SkillFile {
			l.skillFile = e.name
		}
	}
	return l
}

// holds is listing.holds for a folder that is asked only once or twice, and so is not worth an index.
func holds(entries []entry, name string) bool {
	return slices.ContainsFunc(entries, func(e entry) bool { return host.SamePath(e.name, name) })
}
