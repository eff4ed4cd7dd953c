package rules

import (
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/spelling"
	"github.com/cc-ls/cc-ls/internal/lint"
)

var misplacedKey = &Rule{
	Name:    "misplaced-key",
	Summary: "A real key is nested in the wrong place.",
	Help: "`autoCompactWindow` and the other keys of an agent work only at the top level, and so do a skill's " +
		"`disable-model-invocation` and `user-invocable`. `cacheTtl` works only under `experimental`, and a hook " +
		"event only under `hooks`.",
	Example: agentExample("experimental:\n  autoCompactWindow: 150000", "autoCompactWindow: 150000"),
	kinds:   agentFileKinds,
	run:     lint.EachMap(checkKeyInDescription),
}

// checkKeyInDescription finds a window whose indent has made it the description's last line.
func checkKeyInDescription(p *lint.Pass) {
	description := p.Root.Get("description")
	if description == nil || !strings.Contains(description.Text, "\n"+catalog.KeyWindow+": ") {
		return
	}
	last := p.Line(description.Span.End)
	key, _ := spelling.FirstWord(last.In(p.Text))
	if key != catalog.KeyWindow {
		return
	}
	start := last.Start + len(source.Indent(last.In(p.Text)))
	p.Report(lint.Diagnostic{
		Span:     source.Span{Start: start, End: start + len(key)},
		Severity: lint.Warning,
		Effect:   lint.Ignored,
		Keys:     []string{key},
		Message:  "Claude Code reads " + source.Quote(key) + " as part of the description; remove its indent",
		Fixes:    edit("Remove the indent", source.Span{Start: last.Start, End: start}, "", false),
	})
}
