package jsontree

import (
	"strings"
	"unicode/utf8"

	"github.com/cc-ls/cc-ls/internal/base/source"
)

// Locate returns where a part of a String's Text stands in the file, through the quotes and escapes
// of JSON or YAML. When it can't tell, it returns the whole value and false.
func (v *Value) Locate(file string, part source.Span) (source.Span, bool) {
	if v.Span.Start >= v.Span.End || v.Span.End > len(file) || part.Start >= part.End {
		return v.Span, false
	}
	written := file[:v.Span.End]
	at := v.Span.Start
	style := written[at]
	switch style {
	case '"', '\'':
		at++
	case '|', '>':
		at = source.NextLine(written, at)
	}
	var found source.Span
	for offset, r := range v.Text {
		if offset >= part.End {
			break
		}
		next, ok := writtenAs(written, at, r, style)
		if !ok {
			return v.Span, false
		}
		if offset == part.Start {
			found.Start = next.Start
		}
		found.End = next.End
		at = next.End
	}
	return found, true
}

// writtenAs returns the bytes that stand for one character, at an offset or after the blanks there.
func writtenAs(text string, at int, r rune, style byte) (source.Span, bool) {
	const blanks = " \t\r\n"
	for ; at < len(text); at++ {
		rest := text[at:]
		size := 0
		switch {
		case style == '"' && strings.HasPrefix(rest, `\u`):
			size = len(`\u0000`)
			if utf8.RuneLen(r) == utf8.UTFMax {
				size *= 2
			}
		case style == '"' && rest[0] == '\\', style == '\'' && rest[0] == '\'':
			size = 2
		case strings.HasPrefix(rest, string(r)):
			size = utf8.RuneLen(r)
		case strings.IndexByte(blanks, rest[0]) < 0:
			return source.Span{}, false
		case strings.ContainsRune(blanks, r):
			size = 1
		default:
			continue
		}
		return source.Span{Start: at, End: at + size}, at+size <= len(text)
	}
	return source.Span{}, false
}
