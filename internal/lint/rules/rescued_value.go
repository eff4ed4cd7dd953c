package rules

import (
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/agent"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/lint"
)

var rescuedValue = &Rule{
	Name:    "rescued-value",
	Summary: "Claude Code's repair of one line changes the value on another.",
	Help: "When the frontmatter is not valid YAML, Claude Code puts quotes around every value that has a special " +
		"character, and tries again. A comment after a value then becomes part of it, and a map in braces becomes " +
		"text. Move the comment to its own line, or quote the value that made the YAML invalid.",
	Example: Example{
		Path:  examplePath,
		Wrong: "---\nname: reviewer\ndescription: Use when: asked\nmodel: haiku # cheap\n---\nReview the change.\n",
		Right: "---\nname: reviewer\ndescription: Use when: asked\n# cheap\nmodel: haiku\n---\nReview the change.\n",
	},
	kinds: frontmatterKinds,
	run:   lint.EachMap(checkRescuedValues),
}

func checkRescuedValues(p *lint.Pass) {
	if len(p.Rescued) == 0 {
		return
	}
	for member := range p.Root.Effective() {
		key := p.Kind.Field(member.Key)
		value := member.Value
		if key == nil || isFreeText(key) || !slices.Contains(p.Rescued, value.Span) {
			continue
		}
		raw := value.Span.In(p.Text)
		comment := strings.Index(strings.ReplaceAll(raw, "\t", " "), " #")
		switch {
		case comment >= 0:
			reportSwallowedComment(p, member, source.Span{Start: value.Span.Start + comment + 1, End: value.Span.End})
		case (key.Type == catalog.Map || key.Type == catalog.Hooks) && strings.HasPrefix(raw, "{"):
			d := lossByRescue(p, key, value)
			d.Span = value.Span
			d.Covers = []source.Span{value.Span}
			d.Message = rescueMessage(p, d, "reads this map as text") + "; write it on indented lines"
			p.Report(d)
		}
	}
}

// isFreeText reports whether a key takes prose, which a few more words don't harm.
func isFreeText(key *catalog.Field) bool {
	isName := key.Name == "name" || (key.Values != 0 && key.Name != "observer")
	return key.Type == catalog.Any || (key.Type == catalog.Text && !isName)
}

func reportSwallowedComment(p *lint.Pass, member jsontree.Member, comment source.Span) {
	key := p.Kind.Field(member.Key)
	value := member.Value
	d := lossByRescue(p, key, value)
	d.Span = comment
	d.Covers = []source.Span{comment}
	if d.Effect != lint.None {
		d.Covers[0] = value.Span
	}
	what := "reads this comment as part of " + source.Quote(member.Key)
	inComment := func(e agent.Entry) bool { return e.Span.Start >= comment.Start && (e.Tool() != nil || e.IsStar()) }
	listsTools := key.Values == catalog.NamesTools || key.Values == catalog.NamesPermissions
	if listsTools && slices.ContainsFunc(agent.Entries(p.Text, value), inComment) {
		d.Severity = lint.Error
		d.Effect = max(d.Effect, lint.Ignored)
		what = what + ", with the tools that it names"
	}
	d.Message = rescueMessage(p, d, what) + "; move it to its own line"
	line := p.Line(comment.Start)
	kept := strings.TrimRight(p.Text[line.Start:comment.Start], " \t")
	d.Fixes = []lint.Fix{{
		Title:   "Move the comment to its own line",
		Certain: d.Severity >= lint.Warning,
		Edits: []source.Edit{
			{Span: source.At(line.Start), New: comment.In(p.Text) + source.Newline(p.Text, line.Start)},
			{Span: source.Span{Start: line.Start + len(kept), End: comment.End}},
		},
	}}
	p.Report(d)
}

// lossByRescue returns the severity and the effect of a value that holds more than its author wrote.
func lossByRescue(p *lint.Pass, key *catalog.Field, value *jsontree.Value) lint.Diagnostic {
	d := lint.Diagnostic{Severity: lint.Error, Effect: lint.Ignored, Keys: []string{key.Name}}
	isGarbled := key.Type == catalog.Names && strings.ContainsAny(value.Text[:1], `["'{`)
	garblesTools := isGarbled && key.Name == "tools" && p.Agent != nil
	switch {
	case slices.ContainsFunc(p.Flaws, func(flaw document.Flaw) bool { return flaw.Value == value && flaw.Fatal }):
		d.Effect = lint.Skipped
	case key.Values == catalog.NamesModels, garblesTools && p.Agent.NothingResolves():
		d.Effect = lint.Fails
	case key.Name == catalog.KeyPaths, key.Name == catalog.KeyAgent:
	case key.Name == "name", key.Name == "color":
		d.Severity = lint.Warning
	case !isGarbled && !p.Drops(value):
		d.Severity = lint.Info
		d.Effect = lint.None
	}
	return d
}

func rescueMessage(p *lint.Pass, d lint.Diagnostic, what string) string {
	message := "since the frontmatter is not valid YAML, Claude Code " + what
	switch d.Effect {
	case lint.Skipped:
		_, consequence := lostKeys(p)
		return "Claude Code " + consequence + ": " + message
	case lint.Fails:
		return "this " + p.Kind.Noun + " can't start: " + message
	case lint.Ignored:
		return "this value doesn't work as written: " + message
	default:
		return message
	}
}
