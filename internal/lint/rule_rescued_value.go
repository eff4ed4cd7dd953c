package lint

import (
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/agent"
	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/jsontree"
	"github.com/cc-ls/cc-ls/internal/source"
)

var rescuedValue = &Rule{
	Name:    "rescued-value",
	Summary: "Claude Code's repair of one line changes the value on another.",
	Help: "When the frontmatter is not valid YAML, Claude Code puts quotes around every value that has a special character, and tries again. " +
		"A comment after a value then becomes part of it, and a map in braces becomes text. " +
		"Move the comment to its own line, or quote the value that made the YAML invalid.",
	Example: Example{
		Path:  examplePath,
		Wrong: "---\nname: reviewer\ndescription: Use when: asked\nmodel: haiku # cheap\n---\nReview the change.\n",
		Right: "---\nname: reviewer\ndescription: Use when: asked\n# cheap\nmodel: haiku\n---\nReview the change.\n",
	},
	markdown: checkRescuedValues,
}

// checkRescuedValues runs after the rules about values. It replaces what they found in a
// mangled value with the one cause, at the worst of their severities.
func checkRescuedValues(p *pass, a *agent.Agent) {
	if len(a.Rescued) == 0 {
		return
	}
	for member := range a.Fields.Effective() {
		key, value := a.Key(member.Key), member.Value
		if key == nil || isFreeText(key) || !slices.Contains(a.Rescued, value.Span) {
			continue
		}
		raw := value.Span.In(p.Text)
		comment := strings.Index(strings.ReplaceAll(raw, "\t", " "), " #")
		switch {
		case comment >= 0:
			reportSwallowedComment(p, a, member, source.Span{Start: value.Span.Start + comment + 1, End: value.Span.End})
		case key.Type == catalog.Map && strings.HasPrefix(raw, "{"):
			d := absorb(p, value.Span, value.Span.End)
			d.Span, d.Message = value.Span, rescueMessage(d, a, "reads this map as text")+"; write it on indented lines"
			p.report(d)
		}
	}
}

// isFreeText reports whether a key takes prose, which a few more words don't harm.
func isFreeText(key *catalog.Key) bool {
	return key.Type == catalog.Text && key.Name != "name" && key.Name != "model"
}

func reportSwallowedComment(p *pass, a *agent.Agent, member jsontree.Member, comment source.Span) {
	d := absorb(p, member.Value.Span, comment.Start)
	d.Span = comment
	what := "reads this comment as part of " + source.Quote(member.Key)
	inComment := func(e agent.Entry) bool { return e.Span.Start >= comment.Start && (e.Tool() != nil || e.IsStar()) }
	switch {
	case member.Key == "name" && d.Severity < Warning:
		d.Severity, d.Effect = Warning, Ignored
	case member.Key == "tools" && slices.ContainsFunc(a.Tools, inComment), member.Key == "disallowedTools" && slices.ContainsFunc(a.Disallowed, inComment):
		d.Severity, d.Effect, what = Error, max(d.Effect, Ignored), what+", with the tools that it names"
	case d.Effect == Fails:
		d.Severity = Error
	}
	d.Message = rescueMessage(d, a, what) + "; move it to its own line"
	line := p.line(comment.Start)
	kept := strings.TrimRight(p.Text[line.Start:comment.Start], " \t")
	d.Fixes = []Fix{{Title: "Move the comment to its own line", Certain: d.Severity >= Warning, Edits: []source.Edit{
		{Span: source.At(line.Start), New: comment.In(p.Text) + source.Newline(p.Text, line.Start)},
		{Span: source.Span{Start: line.Start + len(kept), End: comment.End}},
	}}}
	p.report(d)
}

// absorb removes the diagnostics that reach into a value from cut on, or that lie in a map made text.
// It returns the worst of them, leaving out those about the mere words of a comment.
func absorb(p *pass, value source.Span, cut int) Diagnostic {
	worst := Diagnostic{Severity: Info}
	garbled := strings.ContainsAny(value.In(p.Text)[:1], `["'{`)
	p.found = slices.DeleteFunc(p.found, func(d Diagnostic) bool {
		if !value.Touches(d.Span.Start) || (d.Span.End < cut && !garbled) {
			return false
		}
		if d.Span.Start < cut {
			worst.Severity, worst.Effect = max(worst.Severity, d.Severity), max(worst.Effect, d.Effect)
		}
		return true
	})
	return worst
}

func rescueMessage(d Diagnostic, a *agent.Agent, what string) string {
	message := "since the frontmatter is not valid YAML, Claude Code " + what
	switch d.Effect {
	case Skipped:
		_, consequence := lostDefinition(a)
		return consequence + ": " + message
	case Fails:
		return "this agent can't start: " + message
	case Ignored:
		return "this value doesn't work as written: " + message
	default:
		return message
	}
}
