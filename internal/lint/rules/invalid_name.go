package rules

import (
	"strings"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/lint"
)

var invalidName = &Rule{
	Name:    "invalid-name",
	Summary: "`name` is missing, or is one that Claude Code refuses.",
	Help: "A name is text of at most 256 characters, with no `:` and no `-` at its start. Spaces, capitals and any " +
		"script are fine. The file's name does not stand in for it, except in a plugin.",
	Example: Example{
		Path:  examplePath,
		Wrong: strings.Replace(agentWith("tools: Read"), "reviewer", "team:reviewer", 1),
		Right: agentWith("tools: Read"),
	},
	kinds: []*catalog.Kind{catalog.AgentsJSON},
	run:   lint.EachMap(checkDefinitionName),
}

// checkDefinitionName is for a name that is a key. One that is a value is a flaw of the tree.
func checkDefinitionName(p *lint.Pass) {
	name := p.Entry.Key
	if fault := nameFault(p, p.Kind.Names, name); fault != "" {
		fixes := respell(p, p.Entry.KeySpan, name, strings.TrimLeft(name, "-"), false)
		reportLost(p, lint.Diagnostic{Span: p.Entry.KeySpan, Message: fault, Fixes: fixes})
	}
}
