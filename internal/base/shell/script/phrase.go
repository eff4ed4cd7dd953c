package script

import (
	"regexp"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/lazy"
	"github.com/cc-ls/cc-ls/internal/base/source"
)

// Phrase is a pattern that lies within one line of code. It is tried only on the lines that have one of
// its clues: run over whole scripts, such patterns took longer than all else in a plugin's check.
type Phrase struct {
	pattern func() *regexp.Regexp
	clues   []string
}

// NewPhrase takes a regular expression, and texts of which each match has one.
func NewPhrase(pattern string, clues ...string) Phrase {
	return Phrase{lazy.Regexp(pattern), clues}
}

// In reports whether code has the phrase.
func (p Phrase) In(code string) bool { return len(p.find(code)) > 0 }

type match struct {
	whole source.Span
	value source.Span // The pattern's first group, or the zero span.
}

func (p Phrase) find(code string) []match {
	var matches []match
	end := 0
	for line := range strings.Lines(code) {
		start := end
		end += len(line)
		if !slices.ContainsFunc(p.clues, func(clue string) bool { return strings.Contains(line, clue) }) {
			continue
		}
		for _, at := range p.pattern().FindAllStringSubmatchIndex(line, -1) {
			found := match{whole: source.Span{Start: start + at[0], End: start + at[1]}}
			if len(at) > 2 && at[2] >= 0 {
				found.value = source.Span{Start: start + at[2], End: start + at[3]}
			}
			matches = append(matches, found)
		}
	}
	return matches
}

// withoutComments blanks the lines that are comments, and so keeps the offsets.
func withoutComments(text string) string {
	var code strings.Builder
	code.Grow(len(text))
	for line := range strings.Lines(text) {
		rest := strings.TrimLeft(line, " \t")
		starts := func(mark string) bool { return strings.HasPrefix(rest, mark) }
		if starts("#") || starts("//") || starts("/*") || starts("* ") {
			line = strings.Repeat(" ", len(line)-1) + "\n"
		}
		code.WriteString(line)
	}
	return code.String()
}
