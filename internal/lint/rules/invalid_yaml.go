package rules

import (
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/lint"
)

var invalidYAML = &Rule{
	Name:    "invalid-yaml",
	Summary: "Claude Code can't parse the frontmatter, even with its repairs.",
	Help: "Claude Code forgives much that is not valid YAML, such as `description: Use when: asked`, and cc-ls is " +
		"quiet about all that. It does not forgive a value that goes on in the next line without an indent, a " +
		"colon with no space after it, or text after a closing quote. It forgives less in a file with CRLF line " +
		"endings.",
	Example: Example{
		Path:  examplePath,
		Wrong: "---\nname: sorter\ndescription: Sorts imports\nand drops unused ones\n---\nSort them.\n",
		Right: "---\nname: sorter\ndescription: Sorts imports\n  and drops unused ones\n---\nSort them.\n",
	},
	kinds: frontmatterKinds,
	run:   checkYAML,
}

func checkYAML(p *lint.Pass) {
	if !p.Has(document.BadSyntax) && !p.Has(document.NotAMap) {
		return
	}
	d := lint.Diagnostic{Span: p.Problem.Span, Message: `the frontmatter must be one map of "key: value" lines`}
	if d.Span.Start == d.Span.End || d.Span.End > p.Line(d.Span.Start).End {
		d.Span = p.Line(d.Span.Start)
	}
	if p.Problem.Cause == document.BadSyntax {
		d.Message = "the frontmatter is not valid YAML: " + source.Printable(p.Problem.Detail)
	}
	if hasConflict(p) {
		reportLost(p, d)
		return
	}
	if g, found := guessCause(p); found {
		d.Span = g.span
		d.Message = g.cause
		d.Fixes = []lint.Fix{g.fix}
	}

	asLF := strings.ReplaceAll(p.Text, "\r\n", "\n")
	needsLF := asLF != p.Text && p.File.With(asLF).Parse(p.Version).Problem == nil
	since, newer := firstVersion(p.Version, func(v catalog.Version) bool { return p.File.Parse(v).Problem == nil })
	switch {
	case newer:
		d.Severity = lint.Error
		d.Message = "this form of YAML"
		d.Effect, _ = lostKeys(p)
		olderClient := "fails to read the frontmatter"
		if needsLF {
			d.Message = "this unquoted value, in a file with CRLF line endings,"
			olderClient += "; quote the value, or save the file with LF"
		}
		p.TooNew(d, since, olderClient)
		return
	case needsLF:
		d.Message = "with CRLF line endings this value needs quotes; add them, or save the file with LF"
	}
	reportLost(p, d)
}
