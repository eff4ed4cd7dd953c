package rules

import (
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/agent"
	"github.com/cc-ls/cc-ls/internal/lint"
)

var wholeTool = &Rule{
	Name:    "whole-tool",
	Summary: "A pattern in parentheses does not narrow a tool here.",
	Help: "`Bash(git:*)` in `tools` gives the agent all of Bash, and `Bash(rm:*)` in `disallowedTools` takes all of " +
		"Bash away. Patterns work in the `permissions` of `settings.json`.",
	Example: agentExample("disallowedTools: Bash(rm:*)", "disallowedTools: Bash"),
	kinds:   agentKinds,
	run:     lint.EachMap(checkToolPatterns),
}

func checkToolPatterns(p *lint.Pass) {
	for _, list := range toolLists(p) {
		settled := map[string]bool{} // Tools that are also listed whole, or were reported.
		for _, entry := range list.entries {
			if entry.Text == entry.Name() {
				settled[entry.Text] = true
			}
		}
		for _, entry := range list.entries {
			name := entry.Name()
			if settled[name] || entry.Text == name+"(*)" || !p.Agent.Resolves(entry) {
				continue
			}
			settled[name] = true
			reportWholeTool(p, list, entry)
		}
	}
}

func reportWholeTool(p *lint.Pass, list toolList, entry agent.Entry) {
	d := lint.Diagnostic{Span: entry.Span, Severity: lint.Warning, Effect: lint.None}
	notOnly := ", not only " + source.Quote(entry.Text)
	switch {
	case list.denies:
		d.Message = "Claude Code takes all of " + entry.Name() + " from this agent" + notOnly
		d.Message += `; deny the pattern under "permissions" in settings.json`
	case entry.Canonical() == "Agent":
		d.Severity = lint.Info
		d.Message = "this list of agents binds only when this agent is the main session (claude --agent)"
	default:
		d.Message = "Claude Code gives this agent all of " + entry.Name() + notOnly
		d.Message += `; limit it under "permissions" in settings.json`
	}
	p.Report(d)
}
