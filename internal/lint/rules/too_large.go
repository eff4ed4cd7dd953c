package rules

import (
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/lint"
)

var tooLarge = &Rule{
	Name:    "too-large",
	Summary: "A file or its frontmatter is over Claude Code's limit.",
	Help: "Claude Code skips a file of over 1 MiB. Newer clients also skip one whose frontmatter is over 65,536 " +
		"characters, or whose aliases could expand past that. Long text belongs below the frontmatter, or in a " +
		"skill.",
	Example: agentExample("tools: &all [Read, *all]", "tools: [Read]"),
	kinds:   frontmatterKinds,
	run:     checkSize,
}

const fileTooLarge = "the file is over 1 MiB"

func checkSize(p *lint.Pass) {
	if !p.Has(document.TooLarge) {
		return
	}
	cause := p.Problem.Detail
	if len(p.Text) > catalog.MaxAgentFileBytes {
		cause = fileTooLarge
	}
	reportLost(p, lint.Diagnostic{Span: p.Line(p.Problem.Span.Start), Message: cause, Covers: lint.WholeFile})
}
