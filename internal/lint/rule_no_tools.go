package lint

import (
	"slices"

	"github.com/cc-ls/cc-ls/internal/agent"
	"github.com/cc-ls/cc-ls/internal/jsontree"
)

var noTools = &Rule{
	Name:     "no-tools",
	Summary:  "`tools` is empty, so the agent gets no tools.",
	Help:     "An empty `tools` is not the same as none: the agent starts with no tools, though its parent is told that it has all. Leave the key out to give every tool, or write `[]` to mean none.",
	Example:  agentExample("tools:", "tools: Read, Grep"),
	markdown: checkNoTools,
}

func checkNoTools(p *pass, a *agent.Agent) {
	tools := a.Fields.Member("tools")
	if tools.Value == nil || len(a.Tools) > 0 || p.reportedIn(tools.Span()) || a.Value("memory").OK || len(a.Servers.Active) > 0 {
		return
	}
	d := Diagnostic{
		Span: tools.KeySpan, Severity: Warning, Effect: None,
		Message: `an empty "tools" gives this agent no tools at all; name some, or remove the key to give it every tool`,
	}
	if tools.Value.Kind == jsontree.Array && !slices.ContainsFunc(tools.Value.Items, func(item *jsontree.Value) bool { return item.Kind == jsontree.Null }) {
		d.Severity, d.Message = Info, "this agent gets no tools, though its parent is told that it has all"
	}
	p.report(d)
}
