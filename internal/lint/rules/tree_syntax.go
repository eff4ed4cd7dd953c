package rules

import (
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/lazy"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/lint"
)

// checkJSONSyntax reports a JSON file in which the client finds no keys.
func checkJSONSyntax(p *lint.Pass) {
	if p.Kind.Syntax == catalog.Frontmatter {
		return
	}
	report := func(d lint.Diagnostic) {
		d.Rule = namesOfKind(p.Kind).syntax
		reportLost(p, d)
	}
	switch {
	case p.Has(document.BadSyntax):
		report(badJSON(p))
	case p.Has(document.NotAMap):
		report(lint.Diagnostic{
			Span:    firstLineOf(p, p.Problem.Span),
			Message: "it must hold a map, and holds " + p.Problem.Detail,
		})
	case p.Root != nil && p.Version < p.Kind.MarkAccepted && strings.HasPrefix(p.Text, source.BOM):
		mark := source.Span{End: len(source.BOM)}
		report(lint.Diagnostic{
			Span:    mark,
			Message: "it starts with a byte-order mark; save it without",
			Fixes:   markFix(mark),
		})
	}
	for _, part := range p.Parts {
		if part.Root.Kind != jsontree.Object {
			message := source.Quote(part.Entry.Key) + " must be a definition, and is " + part.Root.Kind.String()
			report(lint.Diagnostic{Span: part.Entry.KeySpan, Message: message})
		}
	}
}

func firstLineOf(p *lint.Pass, span source.Span) source.Span {
	return source.Span{Start: span.Start, End: min(span.End, p.Line(span.Start).End)}
}

func badJSON(p *lint.Pass) lint.Diagnostic {
	span := p.Problem.Span
	if window, found := looseWindowAt(p, span.Start); found {
		value := &jsontree.Value{Kind: jsontree.String, Span: window, Text: window.In(p.Text)}
		return lint.Diagnostic{
			Span:    window,
			Message: value.Text + " is not a JSON number; use plain digits",
			Fixes:   windowFix(p, value),
		}
	}
	d := lint.Diagnostic{Span: span, Message: "it is not strict JSON: " + p.Problem.Detail}
	switch {
	case span.In(p.Text) == source.BOM:
		d.Fixes = markFix(span)
	case strings.HasPrefix(span.In(p.Text), "//"):
		span.Start = len(strings.TrimRight(p.Text[:span.Start], " \t\r\n"))
		d.Fixes = edit("Remove the comment", span, "", false)
	case p.Problem.Removable:
		d.Fixes = commaFix(p)
	}
	return d
}

func markFix(mark source.Span) []lint.Fix { return edit("Remove the mark", mark, "", false) }

// looseWindow matches a window written as it may be in an agent file: 150k, 150_000 or 150,000.
var looseWindow = lazy.Regexp(`"` + catalog.KeyWindow + `"\s*:\s*(\d+(?:\.\d+)?[kKmM]|\d{1,3}(?:[_,]\d{3})+)\b`)

func looseWindowAt(p *lint.Pass, offset int) (source.Span, bool) {
	for _, match := range looseWindow().FindAllStringSubmatchIndex(p.Text, -1) {
		number := source.Span{Start: match[2], End: match[3]}
		if number.Touches(offset) {
			return number, true
		}
	}
	return source.Span{}, false
}

// commaFix removes all trailing commas at once, since the file is no better off with one fewer.
func commaFix(p *lint.Pass) []lint.Fix {
	fix := lint.Fix{Title: "Remove the comma", Certain: true}
	text := p.Text
	comma := p.Problem.Span
	for range lint.Rounds(p.Text) {
		fix.Edits = append(fix.Edits, source.Edit{Span: comma})
		text = text[:comma.Start] + strings.Repeat(" ", comma.End-comma.Start) + text[comma.End:]
		_, err := jsontree.Parse(text)
		if err == nil || !err.Removable {
			break
		}
		comma = err.Span
		fix.Title = "Remove the commas"
	}
	return []lint.Fix{fix}
}
