// Package source holds byte spans, lines and edits of a text.
package source

import (
	"cmp"
	"slices"
	"strings"
)

// BOM is the UTF-8 byte-order mark.
const BOM = "\uFEFF"

// Span is the bytes from Start up to, not including, End.
type Span struct{ Start, End int }

// At returns the empty span at offset.
func At(offset int) Span { return Span{offset, offset} }

// In returns the part of text that the span covers.
func (s Span) In(text string) string { return text[s.Start:s.End] }

// Shift returns a span within a part of a text as one within the whole, given where the part starts.
func (s Span) Shift(by int) Span { return Span{Start: s.Start + by, End: s.End + by} }

// Touches reports whether offset is in the span or at its end, as a cursor can be.
func (s Span) Touches(offset int) bool { return s.Start <= offset && offset <= s.End }

// Edit replaces a span with new text.
type Edit struct {
	Span Span
	New  string
}

// Apply returns text with the edits made. They must not overlap.
func Apply(text string, edits []Edit) string {
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	var out strings.Builder
	done := 0
	for _, edit := range edits {
		out.WriteString(text[done:edit.Span.Start])
		out.WriteString(edit.New)
		done = edit.Span.End
	}
	out.WriteString(text[done:])
	return out.String()
}
