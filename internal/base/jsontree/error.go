package jsontree

import (
	"strings"
	"unicode/utf8"

	"github.com/cc-ls/cc-ls/internal/base/source"
)

// SyntaxError is the first place at which a text stops being JSON.
type SyntaxError struct {
	Span      source.Span
	Message   string // The cause, as a phrase: "a trailing comma".
	Removable bool   // Deleting Span removes this error and loses no value.
}

func (e *SyntaxError) Error() string { return e.Message }

// diagnose names the habits of other formats that people bring to an offset, and otherwise keeps message.
func diagnose(text string, at int, message string) *SyntaxError {
	rest := text[at:]
	before := strings.TrimRight(text[:at], space)
	_, size := utf8.DecodeRuneInString(rest)
	if source.LineAt(text, at).End == at {
		size = 0
	}
	found := &SyntaxError{Span: source.Span{Start: at, End: at + size}, Message: message}
	switch {
	case strings.HasPrefix(rest, ",") && startsWithCloser(strings.TrimLeft(rest[1:], space)):
		return trailingComma(at)
	case startsWithCloser(rest) && strings.HasSuffix(before, ","):
		return trailingComma(len(before) - 1)
	case strings.HasPrefix(rest, "//"), strings.HasPrefix(rest, "/*"):
		found.Span.End = source.LineAt(text, at).End
		found.Message = "a comment"
	case strings.HasPrefix(rest, "'"):
		found.Message = "single quotes"
	case strings.HasPrefix(text, "\xff\xfe"), strings.HasPrefix(text, "\xfe\xff"):
		found.Message = "UTF-16 encoding"
	}
	return found
}

func trailingComma(at int) *SyntaxError {
	return &SyntaxError{Span: source.Span{Start: at, End: at + 1}, Message: "a trailing comma", Removable: true}
}

func startsWithCloser(text string) bool { return text != "" && (text[0] == '}' || text[0] == ']') }
