package secret

import (
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/cc-ls/cc-ls/internal/base/source"
)

// plainFor returns what a character stands for that a word processor, a web page or an input method brings, or "".
func plainFor(r rune) string {
	switch r {
	case '“', '”', '„', '«', '»', '＂':
		return `"`
	case '‘', '’', '‚':
		return "'"
	case '：':
		return ":"
	case '，':
		return ","
	case '\u00A0', '\u202F', '\u3000', '\u200B':
		return " "
	}
	return ""
}

// plainText is a text in which such characters are replaced.
type plainText struct {
	text string
	ends []offsetPair // Of each replacement, in order.
}

type offsetPair struct{ plain, written int }

// withPlainPunctuation returns nil for a text that has nothing to replace.
func withPlainPunctuation(text string) *plainText {
	var out strings.Builder
	var ends []offsetPair
	done := 0
	for at, r := range text {
		if plain := plainFor(r); plain != "" {
			out.WriteString(text[done:at])
			out.WriteString(plain)
			done = at + utf8.RuneLen(r)
			ends = append(ends, offsetPair{out.Len(), done})
		}
	}
	if ends == nil {
		return nil
	}
	out.WriteString(text[done:])
	return &plainText{out.String(), ends}
}

// asWritten returns where spans of the plain text lie in the original.
func (p *plainText) asWritten(spans []source.Span) []source.Span {
	written := make([]source.Span, len(spans))
	for i, span := range spans {
		written[i] = source.Span{Start: p.writtenOffset(span.Start), End: p.writtenOffset(span.End)}
	}
	return written
}

func (p *plainText) writtenOffset(at int) int {
	passed := sort.Search(len(p.ends), func(i int) bool { return p.ends[i].plain > at })
	if passed == 0 {
		return at
	}
	last := p.ends[passed-1]
	return last.written + at - last.plain
}
