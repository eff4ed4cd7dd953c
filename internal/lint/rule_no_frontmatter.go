package lint

import (
	"path/filepath"
	"strings"

	"github.com/cc-ls/cc-ls/frontmatter"
	"github.com/cc-ls/cc-ls/internal/agent"
)

var noFrontmatter = &Rule{
	Name:    "no-frontmatter",
	Summary: "A Markdown file among the agents has no frontmatter.",
	Help: "In `.claude/agents` such a file gives no agent. It may be notes, so this is a warning, and a `README.md` is only `info`. " +
		"In a plugin it is the other way round: every Markdown file, a README too, becomes an agent with every tool.",
	Example:  Example{Path: examplePath, Wrong: "# Reviewer\n\nReview the change.\n", Right: agentWith("tools: Read")},
	markdown: checkNoFrontmatter,
}

func checkNoFrontmatter(p *pass, a *agent.Agent) {
	d := Diagnostic{Span: p.line(0), Severity: Warning, Effect: Skipped}
	switch {
	case a.Format == agent.Project && !a.Loads && isReadme(p) && firstAgentKey(a.YAML.In(p.Text)) < 0:
		d.Severity, d.Message = Info, "Claude Code makes no agent of this README"
	case a.Problem == nil || (a.Problem.Cause != frontmatter.NoOpener && a.Problem.Cause != frontmatter.NoCloser):
		return
	case a.Format == agent.Plugin:
		d.Effect, d.Message = None, "Claude Code makes an agent with every tool of this file, though it has no frontmatter; if it is notes, move it out of this folder"
	default:
		d.Message = `Claude Code makes no agent of this file; if it is one, begin it with "name" and "description" between lines of "---"`
	}
	p.report(d)
	p.explain(wholeFile)
}

func isReadme(p *pass) bool {
	return strings.HasPrefix(strings.ToUpper(filepath.Base(p.Path)), "README")
}
