// Package gitignore matches paths against the lines of a .gitignore file, as git does.
package gitignore

import (
	"slices"
	"strings"
)

// Patterns are the lines of one file. Paths are relative to its folder, with forward slashes.
type Patterns []pattern

type pattern struct {
	glob       string
	literal    int     // The length of the glob's start that has no special character.
	needs      byteSet // Of its plain characters. Most paths lack one, which saves matching them.
	negated    bool    // It starts with "!".
	onlyFolder bool    // It ends with "/".
	anyDepth   bool    // It has no other slash, so it matches a name.
}

// byteSet is a set of bytes, in which those 64 apart count as one.
type byteSet uint64

func setOf(text string) (set byteSet) {
	for i := range len(text) {
		set |= 1 << (text[i] % 64)
	}
	return set
}

// Parse reads the text of a file.
func Parse(text string) Patterns {
	var patterns Patterns
	for line := range strings.Lines(strings.TrimPrefix(text, "\ufeff")) {
		line = trimSpaces(strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r"))
		if line == "" || line[0] == '#' {
			continue
		}
		var p pattern
		line, p.negated = strings.CutPrefix(line, "!")
		line, p.onlyFolder = strings.CutSuffix(line, "/")
		p.glob = strings.TrimPrefix(line, "/")
		p.anyDepth = !strings.Contains(line, "/")
		p.literal = strings.IndexAny(p.glob+"*", `*?[\`)
		beforeSets := p.glob[:strings.IndexAny(p.glob+"[", `[\`)]
		p.needs = setOf(beforeSets) &^ setOf("*?/")
		patterns = append(patterns, p)
	}
	return patterns
}

// trimSpaces removes the spaces at the end that no backslash protects.
func trimSpaces(line string) string {
	trimmed := strings.TrimRight(line, " ")
	backslashes := len(trimmed) - len(strings.TrimRight(trimmed, `\`))
	if backslashes%2 == 1 && trimmed != line {
		return trimmed + " "
	}
	return trimmed
}

// Match says what the last line that matches the path does with it, if any does. It doesn't look at
// the folders above the path: git never enters one that is ignored.
func (patterns Patterns) Match(path string, isFolder bool) (ignored, matched bool) {
	name := path[strings.LastIndexByte(path, '/')+1:]
	has := setOf(path)
	for i := range slices.Backward(patterns) {
		p := &patterns[i]
		if p.needs&^has != 0 || (p.onlyFolder && !isFolder) {
			continue
		}
		subject := path
		if p.anyDepth {
			subject = name
		}
		if rest, found := strings.CutPrefix(subject, p.glob[:p.literal]); found && Matches(p.glob[p.literal:], rest) {
			return !p.negated, true
		}
	}
	return false, false
}

// Covers reports whether the last line that matches a file, or a folder above it, ignores it.
// Unlike in git, a "!" line can thus take a file back from an ignored folder.
func (patterns Patterns) Covers(path string) bool {
	for i := range slices.Backward(patterns) {
		for end := len(path); end > 0; end = strings.LastIndexByte(path[:end], '/') {
			if ignored, matched := patterns[i:i+1].Match(path[:end], end < len(path)); matched {
				return ignored
			}
		}
	}
	return false
}
