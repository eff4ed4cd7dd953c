// Package report prints diagnostics as text, JSON, SARIF or GitHub annotations.
package report

import (
	"slices"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/lint"
	"github.com/cc-ls/cc-ls/internal/project/config"
)

// Report is the result of one check, which every format prints.
type Report struct {
	Files    int
	Kinds    map[*catalog.Kind]int // How many of the files are of each kind.
	Targets  []config.Target       // One, unless the files are of several projects.
	Findings []Finding
	// PassedOver are the named paths that are plainly of no kind that is checked.
	PassedOver  []string
	Displaced   []string // Named AGENTS.md files that a CLAUDE.md leaves unread.
	Loose       []string // Named files that were checked, though the client doesn't look where they lie.
	Ignored     int      // Files that the configuration leaves unchecked.
	Unfetched   int      // Staged files whose content a partial clone lacks.
	NewSince    string   // The commit, if any, whose problems are left out.
	Merging     bool     // So are those of what is being merged into it.
	Old         int      // How many those are.
	Fixed       []FixedFile
	Fixable     int  // Files that --fix would change.
	MoreFixable bool // Not every file was tried.
}

// FixedFile is a file that --fix has changed.
type FixedFile struct {
	Path string
	Made []lint.Made
}

// Finding is a diagnostic in its place.
type Finding struct {
	lint.Diagnostic
	Location
	Others   []Note
	NotFixed string // Why --fix has left a mistake that has a fix.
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

	// InRepository is the real file behind any link, from the repository's root, as a code host knows it.
	InRepository string `json:"-"`

	text string
	span source.Span
}

// Locate finds a span in a text.
func Locate(path, text string, lines source.Lines, span source.Span) Location {
	at := Location{Path: path, InRepository: path, text: text, span: span}
	at.Line, at.Column = lines.Position(span.Start)
	at.EndLine, at.EndColumn = lines.Position(span.End)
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

// View says how much of a report is printed.
type View struct {
	Least    lint.Severity // Lesser findings are left out.
	Quiet    bool          // With no finding to show, there is no summary either.
	Coloured bool
}

func (r *Report) shown(view View) []*Finding {
	var shown []*Finding
	for i := range r.Findings {
		if r.Findings[i].Severity >= view.Least {
			shown = append(shown, &r.Findings[i])
		}
	}
	return shown
}

// annotations returns the findings for a code host, which shows a file once however many links lead to it.
func (r *Report) annotations(view View) []*Finding {
	type key struct {
		path, message string
		span          source.Span
	}
	seen := map[key]bool{}
	return slices.DeleteFunc(r.shown(view), func(f *Finding) bool {
		k := key{f.InRepository, f.Message, f.Span}
		repeated := seen[k]
		seen[k] = true
		return repeated
	})
}
