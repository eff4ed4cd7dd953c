package frontmatter

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// The library refuses, or takes for line breaks, some characters that are plain text to the
// client. Each is moved into a plane that Unicode leaves empty, so lines and columns stay true.
const (
	maskPlane       = 0xD0000
	maskedBackslash = string(rune(maskPlane + '\\'))
	pairLength      = len(`\ud83d\ude00`)
)

func needsMask(r rune) bool {
	if r < utf8.RuneSelf-1 {
		return r < ' ' && r != 0 && !isSpace(byte(r))
	}
	isNoCharacter := utf8.RuneError <= r && r <= 0xFFFF
	return unicode.IsControl(r) || r == '\u2028' || r == '\u2029' || r == '\uFEFF' || isNoCharacter
}

// mask returns text as the library may see it.
func mask(text string) string {
	if !strings.ContainsFunc(text, needsMask) && !strings.Contains(text, `\u`) {
		return text
	}
	var out strings.Builder
	escaped := false
	pairEnd := 0
	for at, r := range text {
		if r == '\\' && !escaped && startsWithPair(text[at:]) {
			pairEnd = at + pairLength
		}
		escaped = r == '\\' && !escaped
		if needsMask(r) || r == '\\' && at < pairEnd {
			r += maskPlane
		}
		out.WriteRune(r)
	}
	return out.String()
}

// unmask undoes mask in a scalar's value. Only between double quotes is an escape one.
func unmask(value string, doubleQuoted bool) string {
	if strings.IndexByte(value, maskedBackslash[0]) < 0 { // Every masked character starts with this byte.
		return value
	}
	var out strings.Builder
	for value != "" {
		r, size := utf8.DecodeRuneInString(value)
		masked := r - maskPlane
		if masked == '\\' && doubleQuoted {
			size = min(len(value), pairLength+2*(len(maskedBackslash)-1))
			r = decodePair(strings.ReplaceAll(value[:size], maskedBackslash, `\`))
		} else if masked == '\\' || masked == ',' || masked > 0 && needsMask(masked) {
			r = masked
		}
		out.WriteRune(r)
		value = value[size:]
	}
	return out.String()
}

func startsWithPair(text string) bool { return decodePair(text) != utf8.RuneError }

// decodePair returns the character that two \u escapes at the start of text give together.
func decodePair(text string) rune {
	if len(text) < pairLength || text[:2] != `\u` || text[6:8] != `\u` {
		return utf8.RuneError
	}
	// A failure gives zero, which is no surrogate.
	high, _ := strconv.ParseUint(text[2:6], 16, 16)
	low, _ := strconv.ParseUint(text[8:12], 16, 16)
	return utf16.DecodeRune(rune(high), rune(low))
}
