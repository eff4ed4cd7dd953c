package lint

import (
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
)

var invalidJSON = &Rule{
	Name:    "invalid-json",
	Summary: "A file for `claude --agents` is not a strict JSON map of definitions.",
	Help: "The file is one object that maps names to definitions, each with a `description` and a `prompt`. " +
		"It takes no comments and no trailing commas. One mistake costs every agent in it.",
	Example: Example{
		Path:  "team.agents.json",
		Wrong: `{"reviewer": {"description": "Reviews code"}}` + "\n",
		Right: `{"reviewer": {"description": "Reviews code", "prompt": "Review the change."}}` + "\n",
	},
	kinds: []*catalog.Kind{catalog.AgentsJSON},
	file:  checkJSON,
	keys: func(p *pass) {
		if name := catalog.Prompt.Name; p.Root.Get(name) == nil {
			p.reportLost(Diagnostic{Span: p.Entry.KeySpan, Message: source.Quote(p.Entry.Key) + ` has no "prompt"`, overlap: overlap{yields: p.Root.Span, absent: name}})
		}
	},
}

func checkJSON(p *pass) {
	switch problem := p.Problem; {
	case p.Has(document.BadSyntax):
		p.reportLost(Diagnostic{Span: problem.Span, Message: "it is not strict JSON: " + problem.Detail, Fixes: commaFix(p)})
	case p.Has(document.NotAMap):
		p.reportLost(Diagnostic{Span: p.line(problem.Span.Start), Message: "it must map names to definitions, and is " + problem.Detail})
	default:
		reportRepeats(p, p.Root, func(string) bool { return true })
	}
	for _, part := range p.Parts {
		if part.Root.Kind != jsontree.Object {
			p.reportLost(Diagnostic{Span: part.Entry.KeySpan, Message: source.Quote(part.Entry.Key) + " must be a definition, and is " + part.Root.Kind.String()})
		}
	}
}

// commaFix removes all trailing commas at once, since the file is no better off with one fewer.
func commaFix(p *pass) []Fix {
	if !p.Problem.Removable {
		return nil
	}
	fix, text := Fix{Title: "Remove the comma", Certain: true}, p.Text
	for span := p.Problem.Span; len(fix.Edits) < attemptsFor(p.Text); {
		fix.Edits = append(fix.Edits, source.Edit{Span: span})
		text = text[:span.Start] + strings.Repeat(" ", span.End-span.Start) + text[span.End:]
		_, err := jsontree.Parse(text)
		if err == nil || !err.Removable {
			break
		}
		span, fix.Title = err.Span, "Remove the commas"
	}
	return []Fix{fix}
}
