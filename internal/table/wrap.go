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
				lines, line = append(lines, line), word
			} else {
				line += " " + word
			}
		}
		lines = append(lines, line)
	}
	return lines
}
