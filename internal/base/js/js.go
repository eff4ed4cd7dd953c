// Package js reads text and numbers as Claude Code, a JavaScript program, does.
package js

import (
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
)

// MaxSafeInteger is the largest whole number that JavaScript holds exactly.
const MaxSafeInteger = 1<<53 - 1

// IsSpace reports whether JavaScript's \s matches r.
func IsSpace(r rune) bool { return r == '\uFEFF' || (r != '\u0085' && unicode.IsSpace(r)) }

// Trim is JavaScript's String.prototype.trim.
func Trim(text string) string { return strings.TrimFunc(text, IsSpace) }

// Len returns the length of text in UTF-16 code units.
func Len(text string) int {
	units := 0
	for _, r := range text {
		units += utf16.RuneLen(r)
	}
	return units
}

// IsSafeInteger reports whether n is whole, and small enough to be exact.
func IsSafeInteger(n float64) bool { return IsInteger(n) && math.Abs(n) <= MaxSafeInteger }

// IsInteger reports whether n is finite and whole.
func IsInteger(n float64) bool { return n == math.Trunc(n) && !math.IsInf(n, 0) }

// NumberText is JavaScript's String(n).
func NumberText(n float64) string {
	size := math.Abs(n)
	switch {
	case n == 0:
		return "0"
	case math.IsInf(n, 1):
		return "Infinity"
	case math.IsInf(n, -1):
		return "-Infinity"
	case size >= 1e21 || size < 1e-6:
		return strings.Replace(strconv.FormatFloat(n, 'e', -1, 64), "e-0", "e-", 1)
	}
	return strconv.FormatFloat(n, 'f', -1, 64)
}
