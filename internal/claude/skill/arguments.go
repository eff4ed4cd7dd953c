package skill

import (
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/lazy"
	"github.com/cc-ls/cc-ls/internal/base/source"
)

// Placeholder is a numbered argument in the body, such as $1 or $ARGUMENTS[1].
type Placeholder struct {
	Span   source.Span
	Number int
}

const allArguments, indexed = "$ARGUMENTS", "$ARGUMENTS["

// CountedFromOne returns the placeholders of a body whose author plainly takes $1 for the first
// argument, which is $0. The hint is the argument-hint, which says how many arguments there are.
// Code blocks don't count, since a $1 there may be a script's own.
func CountedFromOne(body, hint string) []Placeholder {
	if hint == "" || (!strings.Contains(body, "$1") && !strings.Contains(body, indexed+"1]")) {
		return nil
	}
	var found []Placeholder
	highest := 0
	usesFirst := false
	for _, each := range placeholders(body) {
		switch {
		case each.Number == 0:
			return nil
		case !each.inCode:
			found = append(found, each.Placeholder)
			highest = max(highest, each.Number)
			usesFirst = usesFirst || each.Number == 1
		}
	}
	// With a number left to spare, $ARGUMENTS may stand for the first, and $1 be meant as the second.
	count := positionalCount(hint)
	usesAll := strings.Count(body, allArguments) > strings.Count(body, indexed)
	if !usesFirst || highest > count || (highest < count && usesAll && !callsItFirst(body, hint)) {
		return nil
	}
	return found
}

// callsItFirst reports whether a line with $1 calls it the first, or has only the first of the hint's names.
func callsItFirst(body, hint string) bool {
	names := strings.FieldsFunc(strings.ToLower(hint), func(r rune) bool { return strings.ContainsRune(" <>[]", r) })
	for line := range strings.Lines(strings.ToLower(body)) {
		has := func(word string) bool { return strings.Contains(line, word) }
		namesFirst := len(names) > 0 && has(names[0]) && !slices.ContainsFunc(names[1:], has)
		if has("$1") && (namesFirst || has("first word") || has("first arg")) {
			return true
		}
	}
	return false
}

type placed struct {
	Placeholder
	inCode bool
}

// What follows or precedes a number that is a price, is escaped, or belongs to awk or to a pattern's group.
var (
	notBefore = lazy.Regexp(`(\\|US|[cC]osts? |\{ ?print [^}]*|\bs/\S*/\S*|\.replace\(.*)$`)
	notAfter  = lazy.Regexp(`^(\w|[.,]\d|[-–]\$?\d|\+| per | each| or so| (m|b)illion|/(\d|mo|day|hour|user))`)
)

func isArgument(before, after string) bool {
	return !notBefore().MatchString(before) && !notAfter().MatchString(after)
}

func placeholders(body string) []placed {
	var found []placed
	offset := 0
	fence := ""
	for line := range strings.Lines(body) {
		fence = fenceAfter(line, fence)
		for at := range len(line) - 1 {
			if line[at] != '$' {
				continue
			}
			number, length := placeholderAt(line[at:])
			if length > 0 && isArgument(line[max(0, at-40):at], line[at+length:]) {
				span := source.Span{Start: offset + at, End: offset + at + length}
				found = append(found, placed{Placeholder{span, number}, fence != ""})
			}
		}
		offset += len(line)
	}
	return found
}

// placeholderAt reads the placeholder that text starts with. Its length is 0 when there is none.
func placeholderAt(text string) (number, length int) {
	for _, form := range [][2]string{{"$", ""}, {indexed, "]"}} {
		rest, starts := strings.CutPrefix(text, form[0])
		if starts && rest != "" && '0' <= rest[0] && rest[0] <= '9' && strings.HasPrefix(rest[1:], form[1]) {
			return int(rest[0] - '0'), len(form[0]) + 1 + len(form[1])
		}
	}
	return 0, 0
}

// fenceAfter returns the fence of the code block that is open after a line, or "".
func fenceAfter(line, open string) string {
	line = strings.TrimSpace(line)
	marks := line[:len(line)-len(strings.TrimLeft(line, "`~"))]
	switch {
	case len(marks) < 3:
		return open
	case open == "":
		return marks
	case marks == line && strings.HasPrefix(marks, open):
		return ""
	}
	return open
}

// positionalCount counts the words and bracketed groups of a hint, up to a "|" and without flags.
func positionalCount(hint string) int {
	count := 0
	depth := 0
	inWord := false
	for at, char := range hint {
		if depth == 0 && char == '|' && !inWord {
			break
		}
		if depth == 0 && char != ' ' && !inWord && !strings.HasPrefix(strings.TrimLeft(hint[at:], "[<("), "-") {
			count++
		}
		switch char {
		case '[', '<', '(':
			depth++
		case ']', '>', ')':
			depth = max(depth-1, 0)
		}
		inWord = char != ' '
	}
	return count
}
