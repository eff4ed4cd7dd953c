package rules

import (
	"fmt"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/compaction"
	"github.com/cc-ls/cc-ls/internal/lint"
)

var ineffectiveWindow = &Rule{
	Name:    "ineffective-window",
	Summary: "An agent's `autoCompactWindow` is valid but changes nothing.",
	Help: "An agent's window can only lower the one that would otherwise apply, which a setting, a variable or the " +
		"model decides. That depends on the machine, so this is `info`. `cc-ls explain AGENT` shows the " +
		"arithmetic.",
	Example: Example{
		Path:       examplePath,
		Wrong:      agentWith("autoCompactWindow: 300000"),
		Right:      agentWith("autoCompactWindow: 150000"),
		BesidePath: ".claude/settings.json",
		BesideText: `{"autoCompactWindow": 200000}` + "\n",
	},
	kinds: agentKinds,
	run:   lint.EachMap(checkWindowCounts),
}

func checkWindowCounts(p *lint.Pass) {
	if p.Agent.Window == 0 || !p.Loads {
		return
	}
	result := p.Session().Settings().Subagent("", p.Agent.Model, p.Agent.Window)
	if result.Mode != compaction.Off && result.Window.Source == compaction.FromAgent {
		return
	}
	by := result.Window.By
	if result.Mode == compaction.Off {
		by = result.OffBy
	}
	cause := "the default for " + source.Printable(result.Model.String())
	if by.IsSet() {
		cause = by.Name
	}
	switch result.Mode {
	case compaction.Off:
		cause += " turns compaction off"
	case compaction.Threshold:
		cause += fmt.Sprintf(" already makes this agent compact at %s tokens", source.Thousands(result.CompactsAt))
	default:
		context := source.Thousands(result.Model.Context)
		cause = "it is not below the " + context + " tokens that the model holds"
	}
	d := lint.Diagnostic{Span: p.Root.Get(catalog.KeyWindow).Span, Severity: lint.Info, Effect: lint.Ignored}
	d.Message = "this window changes nothing here: " + cause
	if by.Path != "" {
		d.Related = []lint.Related{{Path: by.Path, Span: by.Span, Message: "the setting that decides"}}
	}
	p.Report(d)
}
