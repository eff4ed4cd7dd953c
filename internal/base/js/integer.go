package js

import (
	"strconv"
	"strings"
)

const digits = "0123456789"

// Integer reads a whole number from text as the client does in agent files and variables:
// exponent form, digits grouped in threes, or else the leading digits. It returns what was
// left unread as rest.
func Integer(text string) (n float64, rest string, ok bool) {
	text = Trim(text)
	if isExponentForm(text) {
		n, _ = strconv.ParseFloat(text, 64) // Overflow gives infinity, which is not whole.
		return n, "", IsInteger(n)
	}
	text = joinGroups(text)
	rest = strings.TrimLeft(unsigned(text), digits)
	n, err := strconv.ParseFloat(text[:len(text)-len(rest)], 64)
	return n, rest, err == nil
}

// Decimal splits text after its leading digits and optional fraction.
func Decimal(text string) (n float64, rest string, ok bool) {
	rest = strings.TrimLeft(text, digits)
	if len(rest) == len(text) {
		return 0, text, false
	}
	fraction, hasPoint := strings.CutPrefix(rest, ".")
	if hasPoint && strings.IndexAny(fraction, digits) == 0 {
		rest = strings.TrimLeft(fraction, digits)
	}
	n, err := strconv.ParseFloat(text[:len(text)-len(rest)], 64)
	return n, rest, err == nil
}

func isExponentForm(text string) bool {
	at := strings.IndexAny(text, "eE")
	if at <= 0 {
		return false
	}
	mantissa := strings.Replace(unsigned(text[:at]), ".", "", 1)
	return allDigits(mantissa) && allDigits(unsigned(text[at+1:]))
}

// joinGroups removes the separator from a number such as 150,000, and leaves other text alone.
func joinGroups(text string) string {
	for _, separator := range []string{",", "_", " ", "\u00A0", "\u202F"} {
		groups := strings.Split(unsigned(text), separator)
		grouped := len(groups) > 1 && len(groups[0]) <= 3
		for i, group := range groups {
			grouped = grouped && allDigits(group) && (i == 0 || len(group) == 3)
		}
		if grouped {
			return strings.ReplaceAll(text, separator, "")
		}
	}
	return text
}

func unsigned(text string) string {
	if text != "" && (text[0] == '+' || text[0] == '-') {
		return text[1:]
	}
	return text
}

func allDigits(text string) bool { return text != "" && strings.TrimLeft(text, digits) == "" }
