package secret

import (
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/source"
)

// candidates returns the names in a text that can be a secret or announce one. Most of a file is prose, and
// passing over that here makes a scan several times faster.
func candidates(text string) []source.Span {
	var found []source.Span
	for at := 0; at < len(text); at++ {
		if text[at] == '\\' && hasAt(text, at+1, "nrt") { // The letter belongs to the escape.
			at++
		} else if inName(text[at]) {
			wordEnd := runEnd(text, at+1, isLower)
			name := source.Span{Start: at, End: runEnd(text, wordEnd, inName)}
			mayBeToken := name.End > wordEnd && name.End-name.Start >= shortestToken
			if mayBeToken || announces(text, name) {
				found = append(found, name)
			}
			at = name.End - 1
		}
	}
	return found
}

// announces reports whether a value may follow a name.
func announces(text string, name source.Span) bool {
	word := name.In(text)
	if word[0] == '-' || word == "Bearer" || word == "Basic" || strings.Contains(word, "_") {
		return true
	}
	for at := name.End; at < len(text); at++ {
		switch text[at] {
		case ':', '=', '{':
			return true
		case ' ', '\t', '"', '\'', '\\':
		case '\r', '\n':
			return sectionOf(word) != noSection
		default:
			return lacksColon(text, name)
		}
	}
	return false
}
