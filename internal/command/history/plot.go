package history

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/source"
)

const (
	plotRows  = 12
	axisWidth = len("1,000,000")
)

// Text draws the chart in about that many columns, with times in zone. Replies are evenly
// spaced, since a night's pause would otherwise squeeze a day's work into a few columns.
func (c *Chart) Text(columns int, zone *time.Location) string {
	const narrowest = 20
	bars := resample(c.Points, max(columns-axisWidth-len(" | "), narrowest))
	top := max(c.CompactsAt, 1)
	for _, bar := range bars {
		top = max(top, bar.Tokens)
	}

	var out strings.Builder
	subject := cmp.Or(c.Agent, "the main conversation")
	session := c.report.label(c.Session, c.SessionName)
	title := fmt.Sprintf("Context of %s in session %s, on %s", subject, session, c.Model)
	out.WriteString(source.Printable(title) + "\n\n")
	line := func(label, rest string) {
		out.WriteString(strings.TrimRight(fmt.Sprintf("%*s %s", axisWidth, label, rest), " ") + "\n")
	}
	thresholdRow := int((c.CompactsAt*plotRows+top/2)/top) - 1
	for row := plotRows - 1; row >= 0; row-- {
		label := ""
		blank := ' '
		switch {
		case c.CompactsAt > 0 && row == max(thresholdRow, 0):
			label = source.Thousands(c.CompactsAt)
			blank = '╌'
		case (row+1)%(plotRows/3) == 0:
			label = source.Thousands((top*int64(row+1)/plotRows + 500) / 1000 * 1000)
		}
		line(label, "│"+plotRow(bars, row, top, blank))
	}
	line("0", "└"+baseline(bars))
	line("", " "+timeLabels(bars, zone))

	out.WriteString("\nM, A, I: a manual, auto or idle compaction.")
	if c.CompactsAt > 0 {
		out.WriteString(" ╌ the threshold, with today's settings.")
	}
	out.WriteString("\n")
	if len(c.compactions) > 0 {
		out.WriteString("\n" + c.report.compactionTable(c.compactions, zone))
	}
	return out.String()
}

// resample returns one point for each column. Where several share one, it keeps their peak and
// their last compaction.
func resample(points []Point, columns int) []Point {
	const widestBar = 8
	var bars []Point
	if len(points) <= columns {
		for _, point := range points {
			for range min(widestBar, columns/len(points)) {
				bars = append(bars, point)
				point.Compaction = "" // Only its first column is marked.
			}
		}
		return bars
	}
	for column := range columns {
		shared := points[column*len(points)/columns : (column+1)*len(points)/columns]
		bar := shared[0]
		for _, point := range shared {
			bar.Tokens = max(bar.Tokens, point.Tokens)
			bar.Compaction = cmp.Or(point.Compaction, bar.Compaction)
		}
		bars = append(bars, bar)
	}
	return bars
}

func plotRow(bars []Point, row int, top int64, blank rune) string {
	blocks := append([]rune{blank}, []rune("▁▂▃▄▅▆▇█")...)
	cells := make([]rune, len(bars))
	for i, bar := range bars {
		eighths := (bar.Tokens*plotRows*8 + top - 1) / top
		cells[i] = blocks[min(max(eighths-int64(row)*8, 0), 8)]
	}
	return string(cells)
}

func baseline(bars []Point) string {
	cells := slices.Repeat([]string{"─"}, len(bars))
	for i, bar := range bars {
		if bar.Compaction != "" {
			cells[i] = strings.ToUpper(string(bar.Compaction[:1]))
		}
	}
	return strings.Join(cells, "")
}

// timeLabels gives the time under a column wherever it has changed and there is room.
func timeLabels(bars []Point, zone *time.Location) string {
	const gap = 3
	var labels, lastDay, lastClock string
	for i, bar := range bars {
		day := bar.Time.In(zone).Format("Jan 2 ")
		clock := bar.Time.In(zone).Format("15:04")
		label := clock
		if day != lastDay {
			label = day + clock
		}
		room := i >= len(labels)+gap && i+len(label) <= len(bars)
		if i == 0 || (room && label != lastClock && !bar.Time.Equal(bars[i-1].Time)) {
			labels += strings.Repeat(" ", i-len(labels)) + label
			lastDay, lastClock = day, clock
		}
	}
	return labels
}
