package rules

import (
	"slices"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/claude/imports"
	"github.com/cc-ls/cc-ls/internal/lint"
)

var tooLarge = &Rule{
	Name:    "too-large",
	Summary: "A file or its frontmatter is over Claude Code's limit.",
	Help: "Claude Code skips a file of over 1 MiB. Newer releases also skip one whose frontmatter is over 65,536 " +
		"characters, or whose aliases could expand past that. Long text belongs below the frontmatter, or in a " +
		"skill. It skips a `CLAUDE.md` of over 4 MiB, and sends an agent only the first 200 lines, or 25,000 " +
		"characters, of its `MEMORY.md`.",
	Example: agentExample("tools: &all [Read, *all]", "tools: [Read]"),
	kinds:   append(slices.Clip(frontmatterKinds), catalog.Instructions, catalog.Memory),
	run:     checkSize,
}

const fileTooLarge = "the file is over 1 MiB"

func checkSize(p *lint.Pass) {
	switch {
	case p.Has(document.TooLarge):
		reportSize(p)
	case p.Kind == catalog.Memory:
		checkMemorySize(p)
	case p.Kind == catalog.Instructions && len(p.Text) > catalog.MaxInstructionBytes:
		p.Report(lint.Diagnostic{
			Severity: lint.Error,
			Effect:   lint.Skipped,
			Message:  "Claude Code skips this file: it is over 4 MiB",
			Covers:   lint.WholeFile,
		})
	}
}

func checkMemorySize(p *lint.Pass) {
	cut := imports.MemoryCut(p.Text)
	if cut == len(p.Text) {
		return
	}
	limit := source.Thousands(catalog.MaxMemoryLines) + " lines or " +
		source.Thousands(catalog.MaxMemoryUnits) + " characters"
	p.Report(lint.Diagnostic{
		Span:     p.Line(cut),
		Severity: lint.Warning,
		Effect:   lint.Ignored,
		Message:  "Claude Code sends the agent nothing from here on, past " + limit + "; move details into other files",
	})
}

func reportSize(p *lint.Pass) {
	cause := p.Problem.Detail
	if len(p.Text) > catalog.MaxAgentFileBytes {
		cause = fileTooLarge
	}
	reportLost(p, lint.Diagnostic{Span: p.Line(p.Problem.Span.Start), Message: cause, Covers: lint.WholeFile})
}
