package source

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Printable returns text that is safe on one line of a terminal or a report. Control
// characters, line separators, direction overrides and invalid bytes become Go escapes.
func Printable(text string) string {
	var out strings.Builder
	done := 0
	for at := 0; at < len(text); {
		r, size := utf8.DecodeRuneInString(text[at:])
		if unsafeToShow(r) || (r == utf8.RuneError && size == 1) {
			quoted := strconv.QuoteToASCII(text[at : at+size])
			out.WriteString(text[done:at])
			out.WriteString(quoted[1 : len(quoted)-1])
			done = at + size
		}
		at += size
	}
	if done == 0 {
		return text
	}
	return out.String() + text[done:]
}

func unsafeToShow(r rune) bool {
	return unicode.IsControl(r) || r == '\u2028' || r == '\u2029' || r == '\uFEFF' ||
		(r >= '\u202A' && r <= '\u202E') || (r >= '\u2066' && r <= '\u2069')
}

// Quote returns a user's text for a message: printable, in quotes, and cut when long.
func Quote(text string) string {
	const most = 60
	count := 0
	for at := range text {
		count++
		if count > most {
			text = text[:at] + "…"
			break
		}
	}
	return `"` + Printable(text) + `"`
}

// Thousands writes n with commas between groups of three digits.
func Thousands[N ~int | ~int64](n N) string {
	text := strconv.FormatInt(int64(n), 10)
	for at := len(text) - 3; at > 0 && text[at-1] != '-'; at -= 3 {
		text = text[:at] + "," + text[at:]
	}
	return text
}

// Either joins words as a choice: "a, b or c".
func Either(words []string) string { return join(words, " or ") }

// All joins words as a list: "a, b and c".
func All(words []string) string { return join(words, " and ") }

func join(words []string, beforeLast string) string {
	last := len(words) - 1
	if last > 0 {
		return strings.Join(words[:last], ", ") + beforeLast + words[last]
	}
	return strings.Join(words, "")
}

// Count writes a number with its noun, which takes an s unless the number is one.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Thousands(n) + " " + noun
}
