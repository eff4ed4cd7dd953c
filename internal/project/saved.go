package project

import "github.com/cc-ls/cc-ls/internal/base/shell/script"

// Access is a way of looking at a path.
type Access uint8

// The ways of looking.
const (
	Probed Access = iota // Whether it is there, and where it leads.
	Listed
	ReadWhole
)

// saved is all that has been read from a store. Nothing else touches the store, so the observer hears of every read.
type saved struct {
	store    store
	observer func(path string, how Access)

	contents memo[string, *content]
	listings memo[string, *listing]
	targets  memo[string, target]

	// Of scripts.
	executables memo[string, bool]
	ignored     memo[string, bool]
	records     memo[string, map[string]blob] // By repository, and then by path.
	committed   memo[string, string]
	surveys     memo[string, *script.Survey]
}

// target is where a path leads.
type target struct {
	real  string
	isDir bool
	err   error
}

func (s *saved) observe(path string, how Access) {
	if s.observer != nil {
		s.observer(path, how)
	}
}

func (s *saved) read(path string) *content {
	return s.contents.get(path, func() *content {
		s.observe(path, ReadWhole)
		text, err := s.store.read(path)
		return &content{text: text, err: err}
	})
}

func (s *saved) list(dir string) *listing {
	return s.listings.get(dir, func() *listing {
		s.observe(dir, Listed)
		return newListing(s.store.list(dir))
	})
}

func (s *saved) resolve(path string) target {
	return s.targets.get(path, func() target {
		s.observe(path, Probed)
		real, isDir, err := s.store.resolve(path)
		return target{real, isDir, err}
	})
}

func (s *saved) isLink(path string) bool {
	s.observe(path, Probed)
	return s.store.isLink(path)
}
