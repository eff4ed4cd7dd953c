package rules

import (
	"strings"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/lint"
)

var invalidDescription = &Rule{
	Name:    "invalid-description",
	Summary: "`description` is missing, empty or not text.",
	Help: "Claude Code skips an agent without one. A number, `true`, a list in brackets and indented `key: value` " +
		"lines are not text. A plugin's agent loads with a stock description, which tells Claude nothing about " +
		"when to use it.",
	Example: Example{
		Path:  examplePath,
		Wrong: strings.Replace(agentWith("tools: Read"), "Reviews code", "[Reviews code]", 1),
		Right: agentWith("tools: Read"),
	},
	kinds: []*catalog.Kind{catalog.PluginAgent},
	run:   lint.EachMap(checkOptionalDescription),
}

// checkOptionalDescription is for an agent that loads without one. A bad one is a flaw of the tree.
func checkOptionalDescription(p *lint.Pass) {
	if p.Agent.Description != "" || p.Root.Get("description") != nil {
		return
	}
	p.Report(lint.Diagnostic{
		Span:     p.Line(0),
		Severity: lint.Warning,
		Effect:   lint.Ignored,
		Yields:   p.Root.Span,
		Absent:   "description",
		Message:  `Claude can't tell when to use this agent: it has no "description"`,
	})
}
