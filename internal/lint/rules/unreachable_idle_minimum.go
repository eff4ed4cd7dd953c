package rules

import (
	"fmt"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/lint"
)

var unreachableIdleMinimum = &Rule{
	Name:    "unreachable-idle-minimum",
	Summary: "Idle compaction needs a larger conversation than there can ever be.",
	Help: "`" + catalog.EnvIdleMinimum + "` is the smallest conversation that is compacted while idle. " +
		"If the conversation compacts by itself before it is that large, idle compaction never happens. " +
		"The rule judges the main conversation's model, as the settings on this machine name it.",
	Example: settingsExample(
		`{"env": {"`+catalog.EnvIdleMinimum+`": "500000"}}`,
		`{"env": {"`+catalog.EnvIdleMinimum+`": "300000"}}`,
	),
	kinds: settingsKinds,
	run:   lint.EachMap(checkIdleMinimum),
}

func checkIdleMinimum(p *lint.Pass) {
	minimum := p.Member(catalog.KeyEnv, catalog.EnvIdleMinimum)
	if minimum.Value == nil {
		return
	}
	layers := p.Session().SettingsWith(p.File)
	rule := layers.IdleRule()
	main := layers.Main("")
	if rule.MinimumBy.Path != p.File.Path || !rule.OutOfReach(main) {
		return
	}
	cure := "lower this"
	if main.Limit() <= catalog.LowestIdleMinimum {
		cure = "raise the window"
	}
	d := lint.Diagnostic{Span: minimum.Span(), Severity: lint.Warning}
	d.Message = fmt.Sprintf(
		"idle compaction never happens: it needs %s tokens, and %s compacts by %s; %s, or set %q: false if you mean it",
		source.Thousands(rule.Minimum), source.Printable(main.Model.String()), source.Thousands(main.Limit()),
		cure, catalog.KeyIdleCompaction)
	if by := main.Window.By; by.Path != "" {
		d.Related = []lint.Related{{Path: by.Path, Span: by.Span, Message: "the window"}}
	}
	p.Report(d)
}
