package compaction

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/js"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// IsOn reports whether the text of a variable turns a switch on.
func IsOn(text string) bool {
	switch strings.ToLower(js.Trim(text)) {
	case "1", "true", "yes", "on":
		return true
	}
	return false
}

// Understands reports whether the client makes anything of the text of a variable. A switch may
// be told to be off, which is what any other text leaves it.
func Understands(reads catalog.Reads, text string, v catalog.Version) bool {
	switch reads {
	case catalog.ReadsText:
		return true
	case catalog.ReadsLifetime:
		return slices.Contains(catalog.CacheLifetimes, js.Trim(text))
	case catalog.ReadsSwitch:
		return IsOn(text) || slices.Contains([]string{"0", "false", "no", "off"}, strings.ToLower(js.Trim(text)))
	default:
		n, _ := ReadNumber(reads, text, v)
		return n > 0
	}
}

// ReadNumber reads a numeric variable as a client of that version does, and returns the text
// that it passes over. Zero means that the variable counts as unset.
func ReadNumber(reads catalog.Reads, text string, v catalog.Version) (n float64, rest string) {
	text = js.Trim(text)
	if reads == catalog.ReadsPercent {
		return readPercent(text)
	}
	if n, suffix, ok := js.Decimal(text); ok {
		scale := suffixScale(reads, strings.ToLower(js.Trim(suffix)), v)
		if scale > 0 {
			return min(math.Round(n*scale), js.MaxSafeInteger), ""
		}
	}
	n, rest, ok := js.Integer(text)
	if !ok || n <= 0 || (reads == catalog.ReadsWholeNumber && rest != "") {
		return 0, text
	}
	return min(n, js.MaxSafeInteger), rest
}

func suffixScale(reads catalog.Reads, suffix string, v catalog.Version) float64 {
	window := reads == catalog.ReadsWindow && v >= catalog.WindowEnvSuffix
	tokens := reads == catalog.ReadsTokens && v >= catalog.TokensEnvSuffix
	switch {
	case suffix == "k" && (window || tokens):
		return 1e3
	case suffix == "m" && window:
		return 1e6
	}
	return 0
}

// readPercent reads the longest leading number, like JavaScript's parseFloat.
func readPercent(text string) (float64, string) {
	for end := len(text) - len(strings.TrimLeft(text, "0123456789.eE+-")); end > 0; end-- {
		if n, err := strconv.ParseFloat(text[:end], 64); err == nil {
			if n > 0 && n <= 100 {
				return n, text[end:]
			}
			break
		}
	}
	return 0, text
}
