package secret

import (
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/source"
)

const (
	blanks     = " \t"
	lineBreaks = "\r\n"
	whitespace = blanks + lineBreaks
	quotes     = `"'`
)

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLower(c byte) bool  { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool  { return 'A' <= c && c <= 'Z' }
func isLetter(c byte) bool { return isLower(c | ('a' - 'A')) }
func isAlnum(c byte) bool  { return isLetter(c) || isDigit(c) }

// inName reports whether c can be part of the name of a key, a variable or a flag, or of a token.
func inName(c byte) bool { return isAlnum(c) || c == '_' || c == '-' || c == '.' }

// hasAt reports whether the text has one of those bytes at an offset, which may lie outside it.
func hasAt(text string, at int, set string) bool {
	if at < 0 || at >= len(text) {
		return false
	}
	for i := range len(set) {
		if set[i] == text[at] {
			return true
		}
	}
	return false
}

// skip returns the first offset from at whose byte is not in the set.
func skip(text string, at int, set string) int {
	for hasAt(text, at, set) {
		at++
	}
	return at
}

// skipBack returns the start of the bytes of the set that end at an offset.
func skipBack(text string, at int, set string) int {
	for hasAt(text, at-1, set) {
		at--
	}
	return at
}

// runEnd returns the first offset from at whose byte doesn't fit.
func runEnd(text string, at int, fits func(byte) bool) int {
	for at < len(text) && fits(text[at]) {
		at++
	}
	return at
}

// until returns the first offset from at whose byte is in the set, or the end of the text.
func until(text string, at int, set string) int {
	n := strings.IndexAny(text[at:], set)
	if n < 0 {
		return len(text)
	}
	return at + n
}

func every(text string, fits func(byte) bool) bool { return runEnd(text, 0, fits) == len(text) }

func some(text string, fits func(byte) bool) bool {
	return !every(text, func(c byte) bool { return !fits(c) })
}

func endsLine(text string, at int) bool { return at >= len(text) || hasAt(text, at, lineBreaks) }

func startsLine(text string, at int) bool {
	return at == 0 || hasAt(text, at-1, lineBreaks) || text[:at] == source.BOM
}

// quoteAt returns the quote at an offset, with the backslashes that it has inside another string, or "".
func quoteAt(text string, at int) string {
	end := skip(text, at, `\`)
	if !hasAt(text, end, quotes) {
		return ""
	}
	return text[at : end+1]
}

// quoteBefore returns the quote that ends at an offset, like quoteAt.
func quoteBefore(text string, at int) string {
	if !hasAt(text, at-1, quotes) {
		return ""
	}
	return text[skipBack(text, at-1, `\`):at]
}

// closingQuote returns the next place of a quote that is not escaped, or else the end of the line.
func closingQuote(text string, at int, quote string) int {
	for !endsLine(text, at) && !strings.HasPrefix(text[at:], quote) {
		if text[at] == '\\' && !endsLine(text, at+1) {
			at++
		}
		at++
	}
	return at
}

// trimmed returns a span without the bytes of the set at its end.
func trimmed(text string, span source.Span, set string) source.Span {
	span.End = span.Start + len(strings.TrimRight(span.In(text), set))
	return span
}
