package frontmatter

import (
	"strings"
	"unicode/utf8"

	"github.com/cc-ls/cc-ls/internal/base/source"
)

// The library gives a node's start only. These functions find the rest in text that it accepted.

const blanks = " \t"

func isBreak(c byte) bool { return c == '\n' || c == '\r' }
func isSpace(c byte) bool { return c == ' ' || c == '\t' || isBreak(c) }
func isQuote(c byte) bool { return c == '"' || c == '\'' }
func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func isWordRune(r rune) bool {
	return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || isDigit(r) || r == '_' || r == '-'
}

// byteAt returns the byte at offset, or zero at the end of text.
func byteAt(text string, offset int) byte {
	if offset < len(text) {
		return text[offset]
	}
	return 0
}

// cursor turns the library's lines and columns into offsets, in linear time if they come in order.
type cursor struct {
	text                 string
	line, column, offset int // From 0.
}

func (c *cursor) seek(line, column int) int {
	line, column = line-1, column-1
	if line < c.line {
		*c = cursor{text: c.text}
	}
	for ; c.line < line; c.line++ {
		c.offset = source.NextLine(c.text, c.offset)
		c.column = 0
	}
	for ; c.column > column && c.offset > 0; c.column-- {
		_, size := utf8.DecodeLastRuneInString(c.text[:c.offset])
		c.offset -= size
	}
	for ; c.column < column && c.offset < len(c.text) && !isBreak(c.text[c.offset]); c.column++ {
		_, size := utf8.DecodeRuneInString(c.text[c.offset:])
		c.offset += size
	}
	return c.offset
}

// nextToken skips whitespace and comments.
func nextToken(text string, at int) int {
	for at < len(text) {
		switch {
		case isSpace(text[at]):
			at++
		case text[at] == '#':
			at = source.NextLine(text, at)
		default:
			return at
		}
	}
	return at
}

// propertiesEnd returns the end of the count tags and anchors that start at offset at.
func propertiesEnd(text string, at, count int) int {
	for range count {
		at = nextToken(text, at)
		stops := " \t\r\n,[]{}"
		if strings.HasPrefix(text[at:], "!<") {
			stops = " \t\r\n"
		}
		for at < len(text) && strings.IndexByte(stops, text[at]) < 0 {
			at++
		}
	}
	return at
}

// quotedEnd returns the end of the scalar whose opening quote is at start.
func quotedEnd(text string, start int) int {
	quote := text[start]
	for at := start + 1; at < len(text); at++ {
		c := text[at]
		isEscape := quote == '"' && c == '\\'
		isDoubled := quote == '\'' && c == quote && byteAt(text, at+1) == quote
		switch {
		case isEscape, isDoubled:
			at++
		case c == quote:
			return at + 1
		}
	}
	return len(text)
}

// foldedEnd returns the end of the scalar without quotes that starts at or after offset at.
// Folding changes only whitespace, so it holds as many other characters as its value.
func foldedEnd(text string, at int, value string) int {
	value = strings.TrimRight(value, " \t\r\n")
	if strings.HasPrefix(text[at:], value) {
		return at + len(value)
	}
	for _, r := range value {
		if r < utf8.RuneSelf && isSpace(byte(r)) {
			continue
		}
		for isSpace(byteAt(text, at)) {
			at++
		}
		_, size := utf8.DecodeRuneInString(text[at:])
		at += size
	}
	return at
}

// shallowLine returns the first line after start, up to end, that is not blank and has fewer than
// indent leading spaces, or -1.
func shallowLine(text string, start, end, indent int) int {
	for at := start; at < end; at++ {
		if !isBreak(text[at]) {
			continue
		}
		line := at + 1
		for byteAt(text, at+1) == ' ' {
			at++
		}
		spaces := at + 1 - line
		for byteAt(text, at+1) == ' ' || byteAt(text, at+1) == '\t' {
			at++
		}
		if spaces < indent && !isBreak(byteAt(text, at+1)) {
			return line
		}
	}
	return -1
}

// blockScalarEnd returns the end of the text of the "|" or ">" scalar whose header is at start.
func blockScalarEnd(text string, start int, value string) int {
	if strings.Trim(value, " \t\r\n") == "" {
		return len(text) - len(strings.TrimLeft(text[start:], "|>+-123456789"))
	}
	return foldedEnd(text, source.NextLine(text, start), value)
}
