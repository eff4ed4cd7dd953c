package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/command/report"
	"github.com/cc-ls/cc-ls/internal/lint"
	"github.com/cc-ls/cc-ls/internal/project"
)

// collect puts a file's diagnostics into the report. With explainsFixes, it says why each fix was not made.
func (r *run) collect(snapshot *project.Snapshot, file checked, explainsFixes bool) {
	found := slices.DeleteFunc(file.found, func(d lint.Diagnostic) bool {
		return r.OnlyProblems && d.Severity < lint.Warning
	})
	if len(found) == 0 {
		return
	}
	// A prompt can be long, and mistakes are seldom in it.
	last := slices.MaxFunc(found, func(a, b lint.Diagnostic) int { return cmp.Compare(a.Span.End, b.Span.End) })
	start := file.Text[:source.NextLine(file.Text, last.Span.End)]
	lines := source.NewLines(start)
	name := r.name(file.Path)
	inRepository := r.inRepository(snapshot, file.Path)

	for _, d := range found {
		finding := report.Finding{Diagnostic: d, Location: report.Locate(name, start, lines, d.Span)}
		finding.InRepository = inRepository
		for _, related := range d.Related {
			if at, found := r.locate(snapshot, file.File, related); found {
				finding.Others = append(finding.Others, report.Note{Location: at, Message: related.Message})
			}
		}
		if explainsFixes && len(d.Fixes) > 0 && d.Severity >= lint.Warning {
			finding.NotFixed = whyNotFixed(&d, file.stays)
		}
		r.report.Findings = append(r.report.Findings, finding)
	}
}

func whyNotFixed(d *lint.Diagnostic, fileStays string) string {
	if d.CertainFix() != nil {
		return fileStays
	}
	title := d.Fixes[0].Title
	return "cc-ls can't be sure that you meant this: " + strings.ToLower(title[:1]) + title[1:]
}

// locate finds a related place once. Every agent may point at one setting, in a state file of megabytes.
func (r *run) locate(snapshot *project.Snapshot, from *project.File, related lint.Related) (report.Location, bool) {
	if at, known := r.located[related]; known {
		return at, true
	}
	text := from.Text
	if related.Path != from.Path {
		text, _ = snapshot.Read(related.Path) // What can't be read holds no span.
	}
	if related.Span.End > len(text) {
		return report.Location{}, false
	}
	start := text[:source.NextLine(text, related.Span.End)]
	at := report.Locate(r.name(related.Path), start, source.NewLines(start), related.Span)
	at.InRepository = r.inRepository(snapshot, related.Path)
	r.located[related] = at
	return at, true
}
