package report

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/fatih/color"
	"github.com/rivo/uniseg"

	"github.com/cc-ls/cc-ls/internal/lint"
	"github.com/cc-ls/cc-ls/internal/source"
)

var severityColours = [...]color.Attribute{lint.Hint: color.FgCyan, lint.Info: color.FgCyan, lint.Warning: color.FgYellow, lint.Error: color.FgRed}

// Text prints each finding with an excerpt, and then the summary.
func (r *Report) Text(w io.Writer, verbose, coloured bool) {
	paint := func(text string, attributes ...color.Attribute) string {
		if !coloured {
			return text
		}
		brush := color.New(attributes...)
		brush.EnableColor()
		return brush.Sprint(text)
	}
	for _, f := range r.shown(verbose) {
		colour := severityColours[f.Severity]
		fmt.Fprintf(w, "%s %s %s %s\n", paint(f.place()+":", color.Bold), paint(f.Severity.String()+":", color.Bold, colour), f.Message, paint("["+f.Rule+"]", color.Faint))
		if line, carets := f.excerpt(); line != "" && f.Span.End > 0 {
			number := strconv.Itoa(f.Line)
			fmt.Fprintf(w, "  %s %s\n", paint(number+" |", color.Faint), line)
			fmt.Fprintf(w, "  %s %s\n", paint(strings.Repeat(" ", len(number))+" |", color.Faint), paint(carets, colour))
		}
		for _, note := range f.Others {
			fmt.Fprintf(w, "  %s: %s\n", note.place(), note.Message)
		}
		fmt.Fprintln(w)
	}
	fmt.Fprintln(w, r.Summary())
}

func (at *Location) place() string {
	return source.Printable(at.Path) + ":" + strconv.Itoa(at.Line) + ":" + strconv.Itoa(at.Column)
}

// excerpt returns the part of the line around the span, and the carets that go under it.
func (at *Location) excerpt() (line, carets string) {
	const mostBefore, mostInAll = 40, 100
	near := max(0, len(at.before)-(mostBefore+1)*utf8.UTFMax) // A line can be megabytes long.
	before := []rune(strings.TrimPrefix(at.before[near:], source.BOM))
	if len(before) > mostBefore {
		before = append([]rune("…"), before[len(before)-mostBefore:]...)
	}
	room := mostInAll - len(before)
	take := func(text string) string {
		for i := range text {
			if room--; room == -1 {
				return text[:i] + "…"
			} else if room < -1 {
				return ""
			}
		}
		return text
	}
	show := func(text string) string { return source.Printable(strings.ReplaceAll(text, "\t", "    ")) }
	lead, marked := show(string(before)), show(take(at.marked))
	return lead + marked + show(take(at.after)),
		strings.Repeat(" ", uniseg.StringWidth(lead)) + strings.Repeat("^", max(1, uniseg.StringWidth(marked)))
}

// Summary says in a line or two what was found, and for which client.
func (r *Report) Summary() string {
	var counts, targets []string
	for _, severity := range []lint.Severity{lint.Error, lint.Warning} {
		if n := r.Count(severity); n > 0 {
			counts = append(counts, source.Count(n, severity.String()))
		}
	}
	for _, target := range r.Targets {
		targets = append(targets, fmt.Sprintf("%v (%s)", target, target.Source))
	}
	summary := "No problems in " + source.Count(r.Files, "file")
	switch {
	case r.Files == 0:
		summary = "No agent or settings files found"
	case len(counts) > 0:
		summary = source.All(counts) + " in " + source.Count(r.Files, "file")
	}
	if len(targets) > 0 {
		summary += ", for Claude Code " + source.All(targets)
	}
	summary += "."
	if len(r.PassedOver) > 0 {
		summary += "\nPassed over " + examples(r.PassedOver) + ": not a kind of file that cc-ls checks."
	}
	if r.Fixed > 0 {
		summary += "\nFixed " + source.Count(r.Fixed, "file") + "."
	}
	if r.Fixable > 0 {
		summary += "\ncc-ls check --fix has fixes for " + source.Count(r.Fixable, "file") + "."
	}
	return summary
}

func examples(paths []string) string {
	const most = 3
	if len(paths) > most+1 {
		paths = append(paths[:most:most], source.Thousands(len(paths)-most)+" more")
	}
	return source.Printable(source.All(paths))
}
