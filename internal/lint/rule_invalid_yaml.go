package lint

import (
	"strings"

	"github.com/cc-ls/cc-ls/frontmatter"
	"github.com/cc-ls/cc-ls/internal/agent"
	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/source"
)

var invalidYAML = &Rule{
	Name:    "invalid-yaml",
	Summary: "Claude Code can't parse the frontmatter, even with its repairs.",
	Help: "Claude Code forgives much that is not valid YAML, such as `description: Use when: asked`, and cc-ls is quiet about all that. " +
		"It does not forgive a value that goes on in the next line without an indent, a colon with no space after it, or text after a closing quote. " +
		"It forgives less in a file with CRLF line endings.",
	Example: Example{
		Path:  examplePath,
		Wrong: "---\nname: sorter\ndescription: Sorts imports\nand drops unused ones\n---\nSort them.\n",
		Right: "---\nname: sorter\ndescription: Sorts imports\n  and drops unused ones\n---\nSort them.\n",
	},
	markdown: checkYAML,
}

func checkYAML(p *pass, a *agent.Agent) {
	if a.Problem == nil {
		return
	}
	d := Diagnostic{Span: source.Span(a.Problem.Span), Message: `the frontmatter must be one map of "key: value" lines`}
	if d.Span.Start == d.Span.End || d.Span.End > p.line(d.Span.Start).End {
		d.Span = p.line(d.Span.Start)
	}
	if a.Problem.Cause == frontmatter.Syntax {
		d.Message = "the frontmatter is not valid YAML: " + source.Printable(a.Problem.Detail)
	}
	mend, mended := findMend(p, a)
	if mended {
		d.Span, d.Message, d.Fixes = mend.span, mend.cause, []Fix{mend.fix}
	}

	asLF := strings.ReplaceAll(p.Text, "\r\n", "\n")
	needsLF := asLF != p.Text && agent.Parse(asLF, a.Format, p.version).Problem == nil
	since, newer := firstVersion(p.version, func(v catalog.Version) bool { return agent.Parse(p.Text, a.Format, v).Problem == nil })
	switch {
	case newer:
		d.Severity, d.Message = Error, "this form of YAML"
		d.Effect, _ = lostDefinition(a)
		olderClient := "fail to read the frontmatter"
		if needsLF {
			d.Message, olderClient = "this unquoted value, in a file with CRLF line endings,", olderClient+"; quote the value, or save the file with LF"
		}
		p.tooNew(d, since, olderClient)
		return
	case needsLF:
		d.Message = "with CRLF line endings this value needs quotes; add them, or save the file with LF"
	}
	p.reportLost(a, d)
}
