// Package table writes aligned columns for a terminal.
package table

import (
	"strings"

	"github.com/rivo/uniseg"

	"github.com/cc-ls/cc-ls/internal/base/source"
)

// Column is a heading, and the side that its cells are aligned to.
type Column struct {
	Title string
	Right bool
}

// Format returns one line for each row, after indent, with two spaces between columns. The
// headings come first unless all are empty. Cells are made printable, and a row may be short.
func Format(indent string, columns []Column, rows [][]string) string {
	titles := make([]string, len(columns))
	for i, column := range columns {
		titles[i] = column.Title
	}
	if strings.Join(titles, "") != "" {
		rows = append([][]string{titles}, rows...)
	}
	widths := make([]int, len(columns))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], uniseg.StringWidth(source.Printable(cell)))
		}
	}
	var out strings.Builder
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cell = source.Printable(cell)
			padding := strings.Repeat(" ", widths[i]-uniseg.StringWidth(cell))
			if columns[i].Right {
				cells[i] = padding + cell
			} else {
				cells[i] = cell + padding
			}
		}
		out.WriteString(strings.TrimRight(indent+strings.Join(cells, "  "), " ") + "\n")
	}
	return out.String()
}
