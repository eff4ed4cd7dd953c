package lint

import (
	"cmp"
	"math"
	"slices"

	"github.com/cc-ls/cc-ls/internal/base/source"
)

// Anywhere is a span that holds all of any file.
var Anywhere = source.Span{End: math.MaxInt}

// WholeFile is the Covers of a mistake beside which no other matters.
var WholeFile = []source.Span{Anywhere}

// settle returns the diagnostics that are neither silenced nor follow from another. The order in
// which they were reported plays no part.
func settle(found []Diagnostic) []Diagnostic {
	slices.SortStableFunc(found, func(a, b Diagnostic) int { return causesFirst(&a, &b) })
	standing := found[:0]
	for _, d := range found {
		if !slices.ContainsFunc(standing, func(cause Diagnostic) bool { return cause.hides(&d) }) {
			standing = append(standing, d)
		}
	}
	return slices.DeleteFunc(standing, func(d Diagnostic) bool { return d.silenced })
}

// causesFirst puts what can hide a diagnostic before it, and of equals the worse.
func causesFirst(a, b *Diagnostic) int {
	return cmp.Or(
		cmp.Compare(a.depth(), b.depth()),
		cmp.Compare(b.Severity, a.Severity),
		cmp.Compare(b.Effect, a.Effect),
		byPlace(*a, *b),
	)
}

// depth says how far a diagnostic lies from the root of a mistake, by what it declares.
func (d *Diagnostic) depth() int {
	switch {
	case slices.Contains(d.Covers, Anywhere):
		return 0
	case d.Covers != nil:
		return 1
	case d.Yields == source.Span{}:
		return 2
	case d.Absent == "":
		return 3
	}
	return 4
}

func (d *Diagnostic) hides(other *Diagnostic) bool {
	switch {
	case d.Rule == other.Rule && other.Absent == "":
		return false
	case d.silenced || (d.lowered && d.Severity < other.Severity):
		// The author accepts this loss, also under another rule's name, but nothing worse.
		return d.marksSame(other) && max(d.Effect, other.Effect) <= Ignored
	case d.marksSame(other) && d.isAsGraveAs(other):
		return true
	case slices.ContainsFunc(d.Covers, func(span source.Span) bool { return span.Touches(other.Span.Start) }):
		return true
	case other.Yields == source.Span{} || !d.startsIn(other.Yields):
		return false
	case other.Absent == "":
		return d.depth() < other.depth()
	}
	return slices.Contains(d.Keys, other.Absent) && d.Effect >= other.Effect
}

func (d *Diagnostic) startsIn(span source.Span) bool {
	startsThere := func(place source.Span) bool { return span.Touches(place.Start) }
	return startsThere(d.Span) || slices.ContainsFunc(d.Again, startsThere)
}

func (d *Diagnostic) isAsGraveAs(other *Diagnostic) bool {
	return d.Severity >= other.Severity && (d.Effect == Skipped || other.Effect != Skipped)
}

// marksSame is false at the start of the text, which stands for the whole file and so for many mistakes.
func (d *Diagnostic) marksSame(other *Diagnostic) bool {
	atStart := d.Span.Start == 0 || d.Span.Start == len(source.BOM)
	return d.Span == other.Span && !atStart
}
