package imports

import (
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/js"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// MemoryCut returns the offset of the first line of a MEMORY.md that is not sent whole, or the length of the text.
func MemoryCut(text string) int {
	at := len(text) - len(strings.TrimLeftFunc(text, js.IsSpace))
	lines := 0
	units := 0
	for line := range strings.Lines(js.Trim(text)) {
		lines++
		if lines > catalog.MaxMemoryLines || units+js.Len(strings.TrimSuffix(line, "\n")) > catalog.MaxMemoryUnits {
			return at
		}
		units += js.Len(line)
		at += len(line)
	}
	return len(text)
}
