package table

import (
	"strings"

	"github.com/rivo/uniseg"
)

// Wrap breaks each line of text at spaces, so that it fits in width columns. A longer word stays whole.
func Wrap(text string, width int) []string {
	var lines []string
	for paragraph := range strings.SplitSeq(text, "\n") {
		words := strings.Split(paragraph, " ")
		line := words[0]
		for _, word := range words[1:] {
			if word != "" && uniseg.StringWidth(line+" "+word) > width {
				lines = append(lines, line)
				line = word
			} else {
				line += " " + word
			}
		}
		lines = append(lines, line)
	}
	return lines
}

// Top returns the first lines of text that fit on a screen without scrolling it, and at least one.
// It ends with no line break, which would take a row too.
func Top(text string, width, height int) string {
	lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	for i, line := range lines {
		rows := (uniseg.StringWidth(line) + width - 1) / width
		height -= max(1, rows)
		if height < 0 {
			return strings.Join(lines[:max(1, i)], "\n")
		}
	}
	return strings.Join(lines, "\n")
}
