package rules

import (
	"path/filepath"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/lazy"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/lint"
	"github.com/cc-ls/cc-ls/internal/project"
)

var noFrontmatter = &Rule{
	Name:    "no-frontmatter",
	Summary: "A Markdown file among the agents has no frontmatter.",
	Help: "In `.claude/agents` such a file gives no agent. That is an error when it reads like one, and `info` for " +
		"notes such as `README.md`, `INDEX.md` and `_template.md`. In a plugin it is the other way round: every " +
		"Markdown file, a README too, becomes an agent with every tool.",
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
	case givesNoAgent && isNamedAsNotes(p):
		d.Severity = lint.Info
		d.Message = "Claude Code makes no agent of these notes"
	case givesNoAgent && readsLikeAgent(p):
		d.Severity = lint.Error
		d.Message = "Claude Code makes no agent of this file; " +
			`begin it with "name" and "description" between lines of "---"`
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

var (
	notesName = lazy.Regexp(`(?i)^(_.*|index|agents|claude|changelog|contributing|license|` +
		`(agent[-_])?template)\.md$`)
	// An agent's prompt speaks to it, and its title or its name often says what it is.
	agentOpening = lazy.Regexp(`(?m)^\**You(?: are|'re) (?:an?|the|\*\*)`)
	agentTitle   = lazy.Regexp(`^\s*# .*\S [Aa]gent[ \r]*\n`)
	roleName     = lazy.Regexp(`(?i)(^|[-_])(agent|analyst|architect|auditor|debugger|designer|developer|` +
		`engineer|expert|manager|orchestrator|planner|researcher|reviewer|specialist|tester|validator|writer)\.md$`)
)

// isNamedAsNotes goes by the file's name, and by that of a folder such as _drafts or templates.
func isNamedAsNotes(p *lint.Pass) bool {
	below, _ := host.Below(p.File.Top, p.File.Path)
	inFolderAside := strings.Contains(below, "/") && project.IsPutAside(below)
	return inFolderAside || notesName().MatchString(filepath.Base(p.File.Path))
}

// readsLikeAgent asks more of a file in a subfolder, where agents keep what they refer to.
func readsLikeAgent(p *lint.Pass) bool {
	const opening = 1000
	start := strings.TrimPrefix(p.Text[:min(len(p.Text), opening)], source.BOM)
	if strings.HasPrefix(start, fence) || hiddenOpener(p).Message != "" {
		return false // It has frontmatter, and the mistake is in a fence.
	}
	isOnTop := filepath.Dir(p.File.Path) == p.File.Top
	isCalledOne := agentTitle().MatchString(start) || roleName().MatchString(filepath.Base(p.File.Path))
	return agentOpening().MatchString(start) || (isOnTop && isCalledOne)
}

// readmeName matches a README, also with a language after it, and not an agent such as readme-writer.
var readmeName = lazy.Regexp(`(?i)^readme([-_.][a-z]{2}([-_][a-z]{2,4})?)?\.[a-z]+$`)

func isReadme(p *lint.Pass) bool {
	name := filepath.Base(p.File.Path)
	return strings.HasPrefix(strings.ToUpper(name), "README") && readmeName().MatchString(name)
}
