package lint

import (
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

var invalidDescription = &Rule{
	Name:    "invalid-description",
	Summary: "`description` is missing, empty or not text.",
	Help: "Claude Code skips an agent without one. A number, `true`, a list in brackets and indented `key: value` lines are not text. " +
		"A plugin's agent loads with a stock description, which tells Claude nothing about when to use it.",
	Example: Example{Path: examplePath, Wrong: strings.Replace(agentWith("tools: Read"), "Reviews code", "[Reviews code]", 1), Right: agentWith("tools: Read")},
	kinds:   agentKinds,
	keys:    checkDescription,
}

func checkDescription(p *pass) {
	if p.agent.Description != "" {
		return
	}
	d := Diagnostic{Span: p.line(0), Message: `it has no "description"`, overlap: overlap{yields: p.Root.Span, absent: "description"}}
	switch member := p.Root.Member("description"); {
	case member.Value != nil:
		d = notText(p, member)
	case p.Kind.Strict:
		d.Span, d.Message = source.Span{Start: p.Root.Span.Start, End: p.Root.Span.Start + 1}, source.Quote(p.agent.Name)+` has no "description"`
	}
	if p.Kind != catalog.PluginAgent {
		p.reportLost(d)
		return
	}
	d.Severity, d.Effect, d.Message = Warning, Ignored, "Claude can't tell when to use this agent: "+d.Message
	p.report(d)
}
