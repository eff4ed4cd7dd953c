package rules

import (
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/lint"
)

var toolConflict = &Rule{
	Name:    "tool-conflict",
	Summary: "A tool is in both `tools` and `disallowedTools`.",
	Help:    "`disallowedTools` wins, so the agent does not get the tool.",
	Example: agentExample("tools: Read, Write\ndisallowedTools: Write", "tools: Read"),
	kinds:   agentKinds,
	run:     lint.EachMap(checkToolConflicts),
}

func checkToolConflicts(p *lint.Pass) {
	if !p.Agent.ListsTools || len(p.Agent.Disallowed) == 0 {
		return
	}
	for _, entry := range p.Agent.Tools {
		if p.Agent.Resolves(entry) && p.Agent.Denies(entry) {
			p.Report(lint.Diagnostic{
				Span:     entry.Span,
				Severity: lint.Warning,
				Effect:   lint.Ignored,
				Yields:   p.Root.Get("disallowedTools").Span,
				Message:  "this agent doesn't get " + source.Quote(entry.Text) + `, since "disallowedTools" wins; remove it from one of the lists`,
				Related: []lint.Related{{
					Path:    p.File.Path,
					Span:    p.Root.Member("disallowedTools").KeySpan,
					Message: "the list that wins",
				}},
			})
		}
	}
}
