package lint

import (
	"slices"

	"github.com/cc-ls/cc-ls/internal/agent"
	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/source"
)

var unavailableTool = &Rule{
	Name:    "unavailable-tool",
	Summary: "`tools` names a tool that no subagent can have.",
	Help: "Some tools are retired, such as `MultiEdit` and `LS`. Others, such as `AskUserQuestion`, are only for the main session. " +
		"Claude Code drops the entry. It is only `info` " +
		"when an `initialPrompt` shows that the agent is meant to be the main session.",
	Example: agentExample("tools: Read, MultiEdit", "tools: Read, Edit"),
	agent:   checkToolAvailability,
}

func checkToolAvailability(p *pass, a *agent.Agent) {
	for _, list := range toolLists(p, a) {
		told := map[string]bool{}
		for _, entry := range list.entries {
			if tool := entry.Tool(); tool != nil && !list.denies && !told[tool.Name] && !a.Resolves(entry) && !isExtraTool(p, entry) {
				told[tool.Name] = true
				reportUnavailable(p, a, list, entry, tool)
			}
		}
	}
}

func reportUnavailable(p *pass, a *agent.Agent, list toolList, entry agent.Entry, tool *catalog.Tool) {
	d := Diagnostic{Span: entry.Span, Severity: Warning}
	if list.fatal != "" {
		d.Severity = Error
	}
	switch {
	case tool.Since > p.version:
		d.Effect, d.Message = list.effect, "the tool "+source.Quote(tool.Name)
		p.tooNew(d, tool.Since, "drop it")
		return
	case tool.Name == catalog.PlanModeTool:
		d.Message = `; a subagent has it only with "permissionMode: plan"`
	case tool.Availability == catalog.MainOnly:
		d.Message = "; only the main session can have it"
		if a.Fields.Get("initialPrompt") != nil {
			d.Severity = Info
		}
	case tool.Instead == "" || slices.ContainsFunc(list.entries, func(e agent.Entry) bool { return e.Name() == tool.Instead }):
		d.Message = "; it is retired, so remove it"
	default:
		d.Message = "; it is retired, so use " + source.Quote(tool.Instead)
		d.Fixes = p.respell(entry.Span, entry.Text, tool.Instead, false)
	}
	list.report(p, source.Quote(entry.Text), d)
}
