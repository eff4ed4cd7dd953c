package lint

import (
	"math"
	"slices"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/project"
	"github.com/cc-ls/cc-ls/internal/project/config"
)

// overlap says how a diagnostic relates to those of other rules, so that one mistake gives one
// diagnostic and no rule need read another's. Any two at the very same span overlap too.
type overlap struct {
	covers []source.Span // What later rules find here follows from this mistake.
	yields source.Span   // This follows from what an earlier rule finds here.
	absent string        // When set, it follows only from a diagnostic that has this among its Keys.
}

var (
	anywhere  = source.Span{End: math.MaxInt}
	wholeFile = []source.Span{anywhere}
)

// configure applies what the author has said about a rule, in the configuration or in a comment.
// The configuration's own mistakes fail the run, so they must show.
func configure(d Diagnostic, cfg *config.Config, file project.File) Diagnostic {
	at := slices.IndexFunc(cfg.Rules, func(set config.RuleLevel) bool { return set.Rule == d.Rule })
	if at >= 0 && file.Kind != catalog.Config {
		level := slices.Index(severityNames[:], cfg.Rules[at].Level)
		d.Severity, d.lowered, d.silenced = Severity(max(level, 0)), level < int(d.Severity), level < 0
	}
	d.silenced = d.silenced || hasIgnoreComment(file, d)
	return d
}

// settle returns the diagnostics that are neither silenced nor follow from an earlier one.
func settle(found []Diagnostic) []Diagnostic {
	standing := found[:0]
	for _, d := range found {
		if !slices.ContainsFunc(standing, func(earlier Diagnostic) bool { return earlier.hides(&d) }) {
			standing = append(standing, d)
		}
	}
	return slices.DeleteFunc(standing, func(d Diagnostic) bool { return d.silenced })
}

func (d *Diagnostic) hides(later *Diagnostic) bool {
	switch {
	case d.Rule == later.Rule:
		return false
	case d.silenced || (d.lowered && d.Severity < later.Severity):
		// The author accepts this loss, also under another rule's name, but nothing worse.
		return d.Span == later.Span && max(d.Effect, later.Effect) <= Ignored
	case d.Span == later.Span, slices.ContainsFunc(d.covers, func(span source.Span) bool { return span.Touches(later.Span.Start) }):
		return true
	case later.yields == source.Span{} || !later.yields.Touches(d.Span.Start):
		return false
	}
	return later.absent == "" || (slices.Contains(d.Keys, later.absent) && d.Effect >= later.Effect)
}
