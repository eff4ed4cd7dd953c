package source

import (
	"strings"
	"unicode"
)

// Inert returns lines that GitHub Actions shows in its log, and doesn't obey. It takes "##[" for a
// command anywhere, and "::" at the start of a line, where only a path can put it.
func Inert(text string) string {
	var out strings.Builder
	for line := range strings.Lines(strings.ReplaceAll(text, "##[", `##\[`)) {
		rest := strings.TrimLeftFunc(line, unicode.IsSpace)
		if strings.HasPrefix(rest, "::") {
			line = line[:len(line)-len(rest)] + "./" + rest
		}
		out.WriteString(line)
	}
	return out.String()
}
