package rules

import (
	"cmp"
	"slices"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/lint"
)

// repeats gathers the findings of a file, so that a mistake which is repeated is one diagnostic.
type repeats struct {
	causes []string
	groups [][]lint.Diagnostic
}

// add takes a finding. Those of one rule, cause and severity are the same mistake.
func (r *repeats) add(rule, cause string, d lint.Diagnostic) {
	d.Rule = rule
	cause = rule + " " + cause + " " + d.Severity.String()
	at := slices.Index(r.causes, cause)
	if at < 0 {
		at = len(r.causes)
		r.causes = append(r.causes, cause)
		r.groups = append(r.groups, nil)
	}
	r.groups[at] = append(r.groups[at], d)
}

func (r *repeats) report(p *lint.Pass) {
	for _, group := range r.groups {
		slices.SortStableFunc(group, func(a, b lint.Diagnostic) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
		group = slices.CompactFunc(group, func(a, b lint.Diagnostic) bool { return a.Span == b.Span })
		first := group[0]
		for _, other := range group[1:min(len(group), lint.MaxDiagnostics)] {
			note := other.Message
			if note == first.Message {
				note = "here too"
			}
			first.Related = append(first.Related, lint.Related{Path: p.File.Path, Span: other.Span, Message: note})
			first.Again = append(first.Again, other.Span)
			joinFixes(first.Fixes, other.Fixes)
		}
		if len(group) > 1 {
			first.Message += " (and " + source.Count(len(group)-1, "more place") + ")"
		}
		p.Report(first)
	}
}

// joinFixes has the first fix make the edits of another too, where they are of other values.
func joinFixes(first, others []lint.Fix) {
	if len(first) == 0 || len(others) == 0 {
		return
	}
	for _, next := range others[0].Edits {
		if !slices.ContainsFunc(first[0].Edits, func(made source.Edit) bool { return made.Span == next.Span }) {
			first[0].Edits = append(first[0].Edits, next)
		}
	}
}
