package lint

import (
	"github.com/cc-ls/cc-ls/internal/agent"
	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/jsontree"
	"github.com/cc-ls/cc-ls/internal/source"
)

var invalidJSON = &Rule{
	Name:    "invalid-json",
	Summary: "A file for `claude --agents` is not a strict JSON map of definitions.",
	Help: "The file is one object that maps names to definitions, each with a `description` and a `prompt`. " +
		"It takes no comments and no trailing commas. One mistake costs every agent in it.",
	Example: Example{
		Path:  "team.agents.json",
		Wrong: `{"reviewer": {"description": "Reviews code"}}` + "\n",
		Right: `{"reviewer": {"description": "Reviews code", "prompt": "Review the change."}}` + "\n",
	},
}

func readAgentsJSON(p *pass) {
	agents, root, syntax := agent.ParseJSON(p.Text, p.version)
	file := &agent.Agent{Format: agent.JSON, Version: p.version}
	switch {
	case syntax != nil:
		d := Diagnostic{Span: syntax.Span, Message: "it is not strict JSON: " + syntax.Message}
		if syntax.Removable {
			d.Fixes = edit("Remove the comma", syntax.Span, "", true)
		}
		p.reportLost(file, d)
	case root.Kind != jsontree.Object:
		p.reportLost(file, Diagnostic{Span: p.line(root.Span.Start), Message: "it must map names to definitions, and is " + root.Kind.String()})
	}
	for _, a := range agents {
		switch {
		case a.Fields.Kind != jsontree.Object:
			p.reportLost(a, Diagnostic{Span: a.NameSpan, Message: source.Quote(a.Name) + " must be a definition, and is " + a.Fields.Kind.String()})
		case a.Fields.Get(catalog.Prompt.Name) == nil && !hasMisspelt(a, catalog.Prompt.Name):
			p.reportLost(a, Diagnostic{Span: a.NameSpan, Message: source.Quote(a.Name) + ` has no "prompt"`})
		}
	}
	p.agents = agents
	if root != nil {
		reportRepeats(p, root, func(string) bool { return true })
	}
}
