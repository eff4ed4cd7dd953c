package lint

import (
	"strings"

	"github.com/cc-ls/cc-ls/internal/agent"
	"github.com/cc-ls/cc-ls/internal/source"
)

var invalidDescription = &Rule{
	Name:    "invalid-description",
	Summary: "`description` is missing, empty or not text.",
	Help: "Claude Code skips an agent without one. A number, `true`, a list in brackets and indented `key: value` lines are not text. " +
		"A plugin's agent loads with a stock description, which tells Claude nothing about when to use it.",
	Example: Example{Path: examplePath, Wrong: strings.Replace(agentWith("tools: Read"), "Reviews code", "[Reviews code]", 1), Right: agentWith("tools: Read")},
	agent:   checkDescription,
}

func checkDescription(p *pass, a *agent.Agent) {
	if a.Description != "" || p.isExplained("description") {
		return
	}
	d := Diagnostic{Span: p.line(0), Message: `it has no "description"`}
	switch member := a.Fields.Member("description"); {
	case member.Value != nil:
		d = notText(p, a, member)
	case a.Format == agent.JSON:
		d.Span, d.Message = source.Span{Start: a.Fields.Span.Start, End: a.Fields.Span.Start + 1}, source.Quote(a.Name)+` has no "description"`
	}
	if a.Format != agent.Plugin {
		p.reportLost(a, d)
		return
	}
	d.Severity, d.Effect, d.Message = Warning, Ignored, "Claude can't tell when to use this agent: "+d.Message
	p.report(d)
}
