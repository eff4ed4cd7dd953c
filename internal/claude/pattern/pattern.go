// Package pattern reads the "paths" of a rule or a skill, which the client matches as the lines of
// a .gitignore file, and finds those that can't match what their author meant.
package pattern

import (
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/js"
	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
)

// Split returns the patterns in a text, which commas outside braces separate.
func Split(text string) []string {
	var patterns []string
	var depth, start int
	for at, char := range text + "," {
		switch {
		case char == '{':
			depth++
		case char == '}':
			depth--
		case char == ',' && (depth == 0 || at == len(text)):
			pattern := js.Trim(text[start:at])
			if pattern != "" {
				patterns = append(patterns, pattern)
			}
			start = at + 1
		}
	}
	return patterns
}

// Limit reports whether the patterns make the client wait for a matching file. With none, or
// with only "**", it doesn't.
func Limit(patterns []string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		return slices.ContainsFunc(lines(pattern), func(line string) bool { return line != "" && line != "**" })
	})
}

// mostLines is where the client stops expanding braces.
const mostLines = 1000

// lines returns the .gitignore lines that the client makes of a pattern.
func lines(pattern string) []string {
	expanded := expand(pattern)
	for i, line := range expanded {
		expanded[i] = strings.TrimSuffix(line, "/**")
	}
	return expanded
}

// expand returns a pattern once for each choice in its braces.
func expand(pattern string) []string {
	var done []string
	for waiting := []string{pattern}; len(waiting) > 0; waiting = waiting[1:] {
		text := waiting[0]
		end := strings.IndexByte(text, '}')
		start := strings.LastIndexByte(text[:max(end, 0)], '{')
		if start < 0 || len(done)+len(waiting) > mostLines {
			done = append(done, text)
			continue
		}
		for choice := range strings.SplitSeq(text[start+1:end], ",") {
			waiting = append(waiting, text[:start]+js.Trim(choice)+text[end+1:])
		}
	}
	return done
}

// Written is a pattern and its place.
type Written struct {
	Text string
	Span source.Span // Of the whole string, when escapes or folded lines hide the pattern's own place.
}

// Read returns the patterns of a document whose kind has "paths".
func Read(d *document.Document) []Written {
	if d.Kind.Field(catalog.KeyPaths) == nil {
		return nil
	}
	return appendPatterns(nil, d.Text, d.Root.Get(catalog.KeyPaths))
}

func appendPatterns(found []Written, text string, value *jsontree.Value) []Written {
	if value == nil {
		return found
	}
	for _, item := range value.Items {
		found = appendPatterns(found, text, item)
	}
	rest := value.Span
	for _, pattern := range Split(value.Text) {
		written := Written{pattern, value.Span}
		at := strings.Index(rest.In(text), pattern)
		if at >= 0 {
			rest.Start += at + len(pattern)
			written.Span = source.Span{Start: rest.Start - len(pattern), End: rest.Start}
		}
		found = append(found, written)
	}
	return found
}

// Texts returns the patterns without their places.
func Texts(patterns []Written) (texts []string) {
	for _, each := range patterns {
		texts = append(texts, each.Text)
	}
	return texts
}

// Waits reports whether the client holds a rule or a skill back until a matching file is read.
func Waits(d *document.Document) bool { return Limit(Texts(Read(d))) }
