// Package secret is the one place that knows what a secret is, so that no output repeats one.
//
// It reads text and never a tree, since a file is shown most when it doesn't parse. In doubt it hides too much.
package secret

import (
	"cmp"
	"slices"

	"github.com/cc-ls/cc-ls/internal/base/source"
)

// Mask stands for a secret.
const Mask = "***"

// Find returns the secrets in JSON, YAML, Markdown or a command: the values under env and headers, and
// whatever looks like a credential. The spans are sorted and disjoint, and none holds a line break.
func Find(text string) []source.Span { return scan(text).all() }

// Hide masks the secrets in a command, a URL, a rule or any other text.
func Hide(text string) string { return mask(text, Find(text)) }

// scanner collects the secrets of a text, in no order.
type scanner struct {
	text        string
	credentials []source.Span // Their name or their form gives them away.
	settings    []source.Span // Values of other variables and headers, which may be as plain as "debug".
}

// scan reads a text as it is written, and again as it was meant if it has the punctuation of a word processor.
func scan(text string) *scanner {
	s := scanAsWritten(text)
	if meant := withPlainPunctuation(text); meant != nil {
		again := scanAsWritten(meant.text)
		s.credentials = append(s.credentials, meant.asWritten(again.credentials)...)
		s.settings = append(s.settings, meant.asWritten(again.settings)...)
	}
	return s
}

func scanAsWritten(text string) *scanner {
	s := &scanner{text: text}
	names := candidates(text)
	s.scanKeys(names)
	s.scanWords(names)
	s.scanPrivateKeys()
	return s
}

func (s *scanner) all() []source.Span { return merged(slices.Concat(s.credentials, s.settings)) }

// addCredential keeps a span, unless it holds nothing to hide.
func (s *scanner) addCredential(span source.Span) {
	if !tellsNothing(span.In(s.text)) {
		s.credentials = append(s.credentials, span)
	}
}

// merged sorts spans, and joins those that meet.
func merged(spans []source.Span) []source.Span {
	slices.SortFunc(spans, func(a, b source.Span) int { return cmp.Compare(a.Start, b.Start) })
	var joined []source.Span
	for _, span := range spans {
		last := len(joined) - 1
		if last >= 0 && span.Start <= joined[last].End {
			joined[last].End = max(joined[last].End, span.End)
		} else {
			joined = append(joined, span)
		}
	}
	return joined
}

func mask(text string, spans []source.Span) string {
	edits := make([]source.Edit, len(spans))
	for i, span := range spans {
		edits[i] = source.Edit{Span: span, New: Mask}
	}
	return source.Apply(text, edits)
}
