package secret

import (
	"sort"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/source"
)

// Secrets are those of one file. The zero value has none.
type Secrets struct {
	text      string
	spans     []source.Span
	spellings []string // How a message may write them.
}

// In finds the secrets in the text of a file.
func In(text string) Secrets {
	found := scan(text)
	return Secrets{text: text, spans: found.all(), spellings: found.spellings()}
}

// Overlaps reports whether a span holds a secret, or a part of one.
func (s Secrets) Overlaps(span source.Span) bool { return len(s.within(span)) > 0 }

// Show returns a part of the file, with its secrets masked.
func (s Secrets) Show(span source.Span) string {
	var out strings.Builder
	done := span.Start
	for _, hidden := range s.within(span) {
		out.WriteString(s.text[done:max(done, hidden.Start)])
		out.WriteString(Mask)
		done = min(hidden.End, span.End)
	}
	out.WriteString(s.text[done:span.End])
	return out.String()
}

// Line returns the line on which a span starts, with its secrets masked, in three parts: before the span,
// in it and after it. A span that covers part of a secret marks all of its mask.
func (s Secrets) Line(span source.Span) (before, marked, after string) {
	line := source.LineAt(s.text, span.Start)
	span.End = min(span.End, line.End)
	hidden := s.within(span)
	if len(hidden) > 0 {
		span.Start = min(span.Start, hidden[0].Start)
		span.End = max(span.End, hidden[len(hidden)-1].End)
	}
	before = s.Show(source.Span{Start: line.Start, End: span.Start})
	after = s.Show(source.Span{Start: span.End, End: line.End})
	return before, s.Show(span), after
}

// within returns the secrets that overlap a span, or that an empty span is inside of.
func (s Secrets) within(span source.Span) []source.Span {
	first := sort.Search(len(s.spans), func(i int) bool { return s.spans[i].End > span.Start })
	end := sort.Search(len(s.spans), func(i int) bool { return s.spans[i].Start >= span.End })
	return s.spans[first:end]
}
