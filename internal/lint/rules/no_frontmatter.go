package rules

import (
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/lint"
)

var noFrontmatter = &Rule{
	Name:    "no-frontmatter",
	Summary: "A Markdown file among the agents has no frontmatter.",
	Help: "In `.claude/agents` such a file gives no agent. It may be notes, so this is a warning, and a `README.md` " +
		"is only `info`. In a plugin it is the other way round: every Markdown file, a README too, becomes an " +
		"agent with every tool.",
	Example: Example{Path: examplePath, Wrong: "# Reviewer\n\nReview the change.\n", Right: agentWith("tools: Read")},
	kinds:   agentFileKinds,
	run:     checkNoFrontmatter,
}

func checkNoFrontmatter(p *lint.Pass) {
	d := lint.Diagnostic{Span: p.Line(0), Severity: lint.Warning, Effect: lint.Skipped, Covers: lint.WholeFile}
	givesNoAgent := !p.Kind.InPlugin() && !p.Loads
	switch {
	case p.Has(document.Unread):
		return
	case givesNoAgent && isReadme(p) && firstKeyLine(p.Kind, p.Header.In(p.Text)) < 0:
		d.Severity = lint.Info
		d.Message = "Claude Code makes no agent of this README"
	case !p.Has(document.NoOpener) && !p.Has(document.NoCloser):
		return
	case p.Loads:
		d.Effect = lint.None
		d.Message = "Claude Code makes an agent with every tool of this file, though it has no frontmatter; " +
			"if it is notes, move it out of this folder"
	default:
		d.Message = "Claude Code makes no agent of this file; " +
			`if it is one, begin it with "name" and "description" between lines of "---"`
	}
	p.Report(d)
}

// readmeName matches a README, also with a language after it, and not an agent such as readme-writer.
var readmeName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^readme([-_.][a-z]{2}([-_][a-z]{2,4})?)?\.[a-z]+$`)
})

func isReadme(p *lint.Pass) bool {
	name := filepath.Base(p.File.Path)
	return strings.HasPrefix(strings.ToUpper(name), "README") && readmeName().MatchString(name)
}
