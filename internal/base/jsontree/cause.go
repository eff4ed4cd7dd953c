package jsontree

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/cc-ls/cc-ls/internal/base/source"
)

// stop is the end of the last token that is well-formed, and what it leaves open.
type stop struct {
	offset   int
	inMap    bool
	inList   bool
	isFirst  bool // Nothing is in the map or the list yet.
	afterKey bool
}

// bareValue doesn't show the value, which may be a secret.
const bareValue = "a value without double quotes, which only a plain number, true, false or null can do without"

// cause says in a user's words why the decoder gave up at an offset.
func (s stop) cause(text string, offset int) string {
	rest := strings.TrimLeft(text[s.offset:], space)
	separator := ","
	if s.afterKey {
		separator = ":"
	}
	rest, isSeparated := strings.CutPrefix(rest, separator)
	rest = strings.TrimLeft(rest, space)
	next, _ := utf8.DecodeRuneInString(rest)
	switch {
	case !unicode.IsPrint(next):
		return fmt.Sprintf("a character that doesn't show, %U", next)
	case strings.ContainsRune("“”„‘’", next):
		return "curly quotes"
	case s.afterKey && strings.ContainsRune(",}]", next):
		return "a key with no value"
	case next == ',', s.isFirst && isSeparated:
		return "a comma too many"
	case next == '}' && s.inList:
		return `"}" where "]" belongs`
	case next == ']' && s.inMap:
		return `"]" where "}" belongs`
	case !isSeparated && !s.isFirst:
		return s.lackOfSeparator(text, next)
	case next == '"':
		return causeInQuotes(text[offset:])
	}
	return s.badToken(rest)
}

func (s stop) lackOfSeparator(text string, next rune) string {
	before := text[:s.offset]
	separator := "comma"
	if s.afterKey {
		separator = "colon"
	}
	startsValue := strings.ContainsRune(`"{[-`, next) || unicode.IsLetter(next) || unicode.IsDigit(next)
	runsOn := startsWord(text[s.offset:]) && !strings.ContainsRune(";=", next)
	switch {
	case runsOn && strings.HasSuffix(before, `"`):
		return `a quote within quotes; write \" for it`
	case runsOn && !strings.HasSuffix(before, "}") && !strings.HasSuffix(before, "]"):
		return bareValue
	case next == ':' && s.inList:
		return "a key in a list; a map needs braces"
	case startsValue:
		return "a missing " + separator + " before this"
	}
	return source.Quote(string(next)) + " where a " + separator + " belongs"
}

func causeInQuotes(rest string) string {
	switch {
	case strings.HasPrefix(rest, `\`):
		return `a lone backslash; write \\ for it`
	case strings.HasPrefix(rest, "\n"), strings.HasPrefix(rest, "\r"):
		return "a quote that is not closed on its line"
	}
	return `a tab or another control character within quotes; write \t for a tab`
}

func (s stop) badToken(rest string) string {
	isKeyDue := s.inMap && !s.afterKey
	switch {
	case isKeyDue && startsWord(rest):
		return "a key without double quotes"
	case isKeyDue:
		return "a value with no key"
	case startsWord(rest):
		return bareValue
	}
	return source.Quote(rest[:1]) + " where a value belongs"
}

func startsWord(text string) bool { return strings.IndexAny(text, `{}[],:"`+space) != 0 }
