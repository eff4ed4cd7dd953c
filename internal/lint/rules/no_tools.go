package rules

import (
	"slices"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/lint"
)

var noTools = &Rule{
	Name:    "no-tools",
	Summary: "`tools` is empty, so the agent gets no tools.",
	Help:    "An empty `tools` is not the same as none: the agent starts with no tools, though its parent is told that it has all. Leave the key out to give every tool, or write `[]` to mean none.",
	Example: agentExample("tools:", "tools: Read, Grep"),
	kinds:   agentFileKinds,
	run:     lint.EachMap(checkNoTools),
}

func checkNoTools(p *lint.Pass) {
	tools := p.Root.Member("tools")
	if tools.Value == nil || len(p.Agent.Tools) > 0 || p.Agent.HasOtherTools() {
		return
	}
	if tools.Value.Kind != jsontree.Array && !isEmpty(tools.Value) {
		return // It is a bad value.
	}
	d := lint.Diagnostic{
		Span:     tools.KeySpan,
		Severity: lint.Warning,
		Effect:   lint.None,
		Yields:   tools.Span(),
		Message:  `an empty "tools" gives this agent no tools at all; name some, or remove the key to give it every tool`,
	}
	isNull := func(item *jsontree.Value) bool { return item.Kind == jsontree.Null }
	if tools.Value.Kind == jsontree.Array && !slices.ContainsFunc(tools.Value.Items, isNull) {
		d.Severity = lint.Info
		d.Message = "this agent gets no tools, though its parent is told that it has all"
	}
	p.Report(d)
}
