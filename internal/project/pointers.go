package project

import (
	"cmp"
	"slices"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// Pointer is a path by which a file names another, such as an import or a hook's script.
type Pointer struct {
	// Span is the path's own text, without what says where it starts: an @, a ~/, or a variable and its slash.
	Span source.Span
	// Base is the folder in which that text starts, or "" when it is absolute.
	Base string
	// Target is absolute. Nothing need be there.
	Target string
	// Spell returns the text that takes the place of Span for another path from Base, which has forward slashes.
	// It returns "" for a path that can't be written there.
	Spell func(path string) string
}

// Pointers returns the paths that a file points to, in the order of its text.
func (s *Snapshot) Pointers(file *File, v catalog.Version) []Pointer {
	if file.Kind == nil || file.Err != nil {
		return nil
	}
	var pointers []Pointer
	for _, find := range pointerFinders {
		pointers = append(pointers, find(s, file, v)...)
	}
	pointers = withWrittenPaths(pointers, s.writtenPaths(file, v))
	slices.SortStableFunc(pointers, func(a, b Pointer) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return slices.CompactFunc(pointers, func(a, b Pointer) bool { return a.Span == b.Span })
}

// withWrittenPaths adds the paths that no pointer has yet. Each finder knows better how its own are spelled.
func withWrittenPaths(pointers, written []Pointer) []Pointer {
	for _, path := range written {
		overlaps := func(other Pointer) bool {
			return other.Span.Start < path.Span.End && path.Span.Start < other.Span.End
		}
		if !slices.ContainsFunc(pointers, overlaps) {
			pointers = append(pointers, path)
		}
	}
	return pointers
}

// pointerFinders each know one way of pointing. They are asked about every kind of file.
var pointerFinders = []func(*Snapshot, *File, catalog.Version) []Pointer{
	manifestPointers,
	scriptPointers,
	(*Snapshot).importPointers,
}
