package lint

import (
	"github.com/cc-ls/cc-ls/internal/agent"
	"github.com/cc-ls/cc-ls/internal/source"
)

var toolConflict = &Rule{
	Name:    "tool-conflict",
	Summary: "A tool is in both `tools` and `disallowedTools`.",
	Help:    "`disallowedTools` wins, so the agent does not get the tool.",
	Example: agentExample("tools: Read, Write\ndisallowedTools: Write", "tools: Read"),
	agent:   checkToolConflicts,
}

func checkToolConflicts(p *pass, a *agent.Agent) {
	if !a.ListsTools || len(a.Disallowed) == 0 || p.reportedIn(a.Fields.Get("disallowedTools").Span) {
		return
	}
	for _, entry := range a.Tools {
		if a.Resolves(entry) && a.Denies(entry) {
			p.report(Diagnostic{
				Span: entry.Span, Severity: Warning, Effect: Ignored,
				Message: "this agent doesn't get " + source.Quote(entry.Text) + `, since "disallowedTools" wins; remove it from one of the lists`,
				Related: []Related{{p.Path, a.Fields.Member("disallowedTools").KeySpan, "the list that wins"}},
			})
		}
	}
}
