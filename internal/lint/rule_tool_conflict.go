package lint

import (
	"github.com/cc-ls/cc-ls/internal/base/source"
)

var toolConflict = &Rule{
	Name:    "tool-conflict",
	Summary: "A tool is in both `tools` and `disallowedTools`.",
	Help:    "`disallowedTools` wins, so the agent does not get the tool.",
	Example: agentExample("tools: Read, Write\ndisallowedTools: Write", "tools: Read"),
	kinds:   agentKinds,
	keys:    checkToolConflicts,
}

func checkToolConflicts(p *pass) {
	if !p.agent.ListsTools || len(p.agent.Disallowed) == 0 {
		return
	}
	for _, entry := range p.agent.Tools {
		if p.agent.Resolves(entry) && p.agent.Denies(entry) {
			p.report(Diagnostic{
				Span: entry.Span, Severity: Warning, Effect: Ignored, overlap: overlap{yields: p.Root.Get("disallowedTools").Span},
				Message: "this agent doesn't get " + source.Quote(entry.Text) + `, since "disallowedTools" wins; remove it from one of the lists`,
				Related: []Related{{p.file.Path, p.Root.Member("disallowedTools").KeySpan, "the list that wins"}},
			})
		}
	}
}
