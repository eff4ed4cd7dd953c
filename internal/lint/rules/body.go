package rules

import (
	"path/filepath"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/claude/skill"
	"github.com/cc-ls/cc-ls/internal/lint"
)

// bodyPass is the text that a skill or a command sends. The rules on it share it, and give it spans within that text.
type bodyPass struct {
	*lint.Pass
	text    string
	start   int // In the file.
	inlines []skill.Inline
	found   repeats
}

func checkBody(p *lint.Pass) {
	span := p.Body
	switch {
	case p.Has(document.NoOpener):
		span = source.Span{Start: p.Line(0).Start, End: len(p.Text)}
	case p.Problem != nil:
		return
	}
	if !p.File.Opened(p.Version) || isReadme(p) {
		return
	}
	b := &bodyPass{Pass: p, text: span.In(p.Text), start: span.Start}
	b.inlines = skill.Inlines(b.text)
	checkInlines(b)
	checkBodyVariables(b, "CLAUDE_")
	checkAttachments(b)
	checkOwnParameters(b)
	b.found.report(p)
}

// checkAgentBody is for a plugin's agent, whose prompt gets the plugin's folder as a skill's text does.
func checkAgentBody(p *lint.Pass) {
	if !p.Loads {
		return
	}
	b := &bodyPass{Pass: p, text: p.Body.In(p.Text), start: p.Body.Start}
	checkBodyVariables(b, catalog.PluginRootVariable)
	b.found.report(p)
}

// inFile returns where a span of the body stands in the file.
func (b *bodyPass) inFile(span source.Span) source.Span { return span.Shift(b.start) }

// warning starts a diagnostic about a span of the body.
func (b *bodyPass) warning(span source.Span, message string) lint.Diagnostic {
	return lint.Diagnostic{Span: b.inFile(span), Severity: lint.Warning, Effect: lint.Ignored, Message: message}
}

// lineAt returns a line of the body, or of a very long line what is near.
func (b *bodyPass) lineAt(offset int) string {
	const reach = 500
	start := max(0, offset-reach)
	near := b.text[start:min(len(b.text), offset+reach)]
	return source.LineAt(near, offset-start).In(near)
}

// folderOf returns what a variable in braces is replaced by, or "" when it isn't or that depends on who runs the skill.
func (b *bodyPass) folderOf(variable string) string {
	isSkill := strings.EqualFold(filepath.Base(b.File.Path), catalog.SkillFile)
	switch {
	case variable == catalog.PluginRootVariable:
		return b.File.Plugin.Dir
	case variable == catalog.SkillDirVariable && isSkill:
		return filepath.Dir(b.File.Path)
	case variable == catalog.ProjectDirVariable, variable == "":
		return b.ownProject()
	}
	return ""
}

// ownProject returns the root, if the file is for the sessions there. One further down may be a template.
func (b *bodyPass) ownProject() string {
	isProjects := b.File.Plugin.Dir == "" && !b.File.Loose && !b.Snapshot.IsUsers(b.File.Path)
	if isProjects && filepath.Dir(b.File.Owner()) == b.Snapshot.Root {
		return b.Snapshot.Root
	}
	return ""
}

// meantStart returns the variable whose folder has a relative path, which the session's folder doesn't. Else it is "".
func (b *bodyPass) meantStart(path string) string {
	if b.Snapshot.Holds(b.ownProject(), path) {
		return ""
	}
	for _, variable := range []string{catalog.SkillDirVariable, catalog.PluginRootVariable} {
		if b.Snapshot.Holds(b.folderOf(variable), path) {
			return variable
		}
	}
	return ""
}

// anchorFix puts a variable in front of a relative path.
func (b *bodyPass) anchorFix(path source.Span, variable string) []lint.Fix {
	front := source.At(path.Start)
	if strings.HasPrefix(path.In(b.text), "./") {
		front.End += len("./")
	}
	start := "${" + variable + "}/"
	return edit("Start the path with "+start, b.inFile(front), start, false)
}
