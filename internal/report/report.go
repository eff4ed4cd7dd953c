// Package report prints diagnostics as text, JSON, SARIF or GitHub annotations.
package report

import (
	"github.com/cc-ls/cc-ls/internal/config"
	"github.com/cc-ls/cc-ls/internal/lint"
	"github.com/cc-ls/cc-ls/internal/source"
)

// Report is the result of one check, which every format prints.
type Report struct {
	Files    int
	Targets  []config.Target // One, unless the files are of several projects.
	Findings []Finding
	// PassedOver are the named paths that are plainly of no kind that is checked.
	PassedOver []string
	Fixed      int // Files that were changed.
	Fixable    int // Files that --fix would change.
}

// Finding is a diagnostic in its place.
type Finding struct {
	lint.Diagnostic
	Location
	Others []Note
}

// Note is a related place.
type Note struct {
	Location
	Message string
}

// Location is a span for people. Lines and columns start at 1, and columns count code points.
type Location struct {
	Path      string `json:"path"`
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndLine   int    `json:"endLine"`
	EndColumn int    `json:"endColumn"`

	before, marked, after string // The first line, in three parts.
}

// Locate finds a span in a text.
func Locate(path, text string, lines source.Lines, span source.Span) Location {
	at := Location{Path: path}
	at.Line, at.Column = lines.Position(span.Start)
	at.EndLine, at.EndColumn = lines.Position(span.End)
	line := lines.Span(at.Line - 1)
	start, end := min(span.Start, line.End), min(span.End, line.End)
	at.before, at.marked, at.after = text[line.Start:start], text[start:end], text[end:line.End]
	return at
}

// Count returns the number of findings with that severity.
func (r *Report) Count(severity lint.Severity) int {
	count := 0
	for i := range r.Findings {
		if r.Findings[i].Severity == severity {
			count++
		}
	}
	return count
}

// shown returns the findings that a person is shown.
func (r *Report) shown(verbose bool) []*Finding {
	var shown []*Finding
	for i := range r.Findings {
		if verbose || r.Findings[i].Severity >= lint.Warning {
			shown = append(shown, &r.Findings[i])
		}
	}
	return shown
}
