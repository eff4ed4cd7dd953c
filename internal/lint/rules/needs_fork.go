package rules

import (
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/lint"
)

var needsFork = &Rule{
	Name:    "needs-fork",
	Summary: "`agent` or `background` has no effect without `context: fork`.",
	Help:    "A skill or command runs in the main conversation unless it has `context: fork`. Only then does `agent` choose the subagent, with its tools, model and `autoCompactWindow`.",
	Example: skillExample("agent: Explore", "context: fork\nagent: Explore"),
	kinds:   skillKinds,
	run:     lint.EachMap(checkFork),
}

func checkFork(p *lint.Pass) {
	key := catalog.KeyAgent
	if p.Value(key).Text == "" {
		key = "background"
	}
	text := p.Value(key).Text
	if text == "" || text == "false" || p.Value(catalog.KeyContext).Text == catalog.Fork {
		return
	}
	loss := "ignores " + source.Quote(key) + " and runs this " + p.Kind.Thing() + " in the main conversation"
	d := lint.Diagnostic{
		Span:     p.Root.Member(key).KeySpan,
		Severity: lint.Warning,
		Effect:   lint.Ignored,
		Yields:   lint.Anywhere,
		Absent:   catalog.KeyContext,
		Message:  "Claude Code " + loss + `; add "context: fork"`,
	}
	line := p.Line(d.Span.Start)
	if p.Root.Get(catalog.KeyContext) == nil && line.Start == d.Span.Start {
		added := "context: fork" + source.Newline(p.Text, line.Start)
		d.Fixes = edit(`Add "context: fork"`, source.At(line.Start), added, false)
	}
	p.Report(d)
}
