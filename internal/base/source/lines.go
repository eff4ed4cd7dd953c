package source

import (
	"sort"
	"strings"
	"unicode/utf8"
)

// Lines maps byte offsets to lines. A line ends at LF, CRLF or a lone CR, as in editors.
type Lines struct {
	text   string
	starts []int
}

// NewLines indexes text.
func NewLines(text string) Lines {
	starts := []int{0}
	for at := 0; ; {
		end := lineEnd(text, at)
		if end == len(text) {
			return Lines{text, starts}
		}
		at = NextLine(text, end)
		starts = append(starts, at)
	}
}

// Count returns the number of lines. Text that ends with a line break has an empty last line.
func (l Lines) Count() int { return len(l.starts) }

// Index returns the line, from 0, that holds offset.
func (l Lines) Index(offset int) int { return sort.SearchInts(l.starts, offset+1) - 1 }

// Span returns the line with that index, without its line break.
func (l Lines) Span(index int) Span {
	start := l.starts[index]
	next := len(l.text)
	if index+1 < len(l.starts) {
		next = l.starts[index+1]
	}
	return Span{start, start + len(strings.TrimRight(l.text[start:next], "\r\n"))}
}

// Position returns the line and column of offset, both from 1. Columns count code points,
// and a byte-order mark takes none.
func (l Lines) Position(offset int) (line, column int) {
	index := l.Index(offset)
	before := l.text[l.starts[index]:offset]
	if index == 0 {
		before = strings.TrimPrefix(before, BOM)
	}
	return index + 1, utf8.RuneCountInString(before) + 1
}

// LineAt returns the line that holds offset, without its line break.
func LineAt(text string, offset int) Span {
	start := strings.LastIndexAny(text[:offset], "\r\n") + 1
	return Span{start, lineEnd(text, offset)}
}

// NextLine returns the start of the line after the one that holds offset, or the end of text.
func NextLine(text string, offset int) int {
	end := lineEnd(text, offset)
	if strings.HasPrefix(text[end:], "\r\n") {
		return end + 2
	}
	return min(end+1, len(text))
}

// Newline returns the line break that a line inserted near offset should end with.
func Newline(text string, offset int) string {
	feed := strings.IndexByte(text[offset:], '\n') + offset
	if feed < offset {
		feed = strings.LastIndexByte(text, '\n')
	}
	if feed > 0 && text[feed-1] == '\r' {
		return "\r\n"
	}
	return "\n"
}

func lineEnd(text string, offset int) int {
	n := strings.IndexAny(text[offset:], "\r\n")
	if n < 0 {
		return len(text)
	}
	return offset + n
}

// Indent returns the spaces and tabs that start a line.
func Indent(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }
