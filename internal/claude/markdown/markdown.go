// Package markdown reads a file with frontmatter as a document of its kind.
package markdown

import (
	"slices"

	"github.com/cc-ls/cc-ls/frontmatter"
	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
)

var causes = [...]document.ProblemCause{
	frontmatter.NoOpener: document.NoOpener,
	frontmatter.NoCloser: document.NoCloser,
	frontmatter.TooLarge: document.TooLarge,
	frontmatter.Syntax:   document.BadSyntax,
	frontmatter.NotAMap:  document.NotAMap,
}

// Read returns the text as a client of that version reads it.
func Read(kind *catalog.Kind, text string, v catalog.Version) *document.Document {
	parsed := frontmatter.Parse(text, frontmatter.Options{ClaudeVersion: v.String()})
	d := &document.Document{
		Kind:    kind,
		Version: v,
		Text:    text,
		Header:  source.Span(parsed.YAML),
		Body:    source.Span(parsed.Body),
	}
	if kind.MaxBytes > 0 && len(text) > kind.MaxBytes {
		parsed.Problem = &frontmatter.Problem{
			Cause:  frontmatter.TooLarge,
			Detail: "the file is over " + source.Thousands(kind.MaxBytes) + " bytes",
		}
	}
	if problem := parsed.Problem; problem != nil {
		d.Problem = &document.Problem{
			Cause:  causes[problem.Cause],
			Span:   source.Span(problem.Span),
			Detail: problem.Detail,
		}
		d.Loads = kind.NeverSkipped || (kind.Keyless != "" && !d.Has(document.TooLarge))
		return d
	}
	d.Judge(convert(d, &frontmatter.Value{Kind: frontmatter.Map, Span: parsed.YAML, Fields: parsed.Fields}))
	return d
}

var kinds = [...]jsontree.Kind{
	frontmatter.Null:   jsontree.Null,
	frontmatter.Bool:   jsontree.Bool,
	frontmatter.Number: jsontree.Number,
	frontmatter.String: jsontree.String,
	frontmatter.List:   jsontree.Array,
	frontmatter.Map:    jsontree.Object,
}

// convert gives YAML the form of JSON, so that one walker serves both.
func convert(d *document.Document, from *frontmatter.Value) *jsontree.Value {
	to := &jsontree.Value{
		Kind:   kinds[from.Kind],
		Bool:   from.Bool,
		Span:   source.Span(from.Span),
		Text:   from.Text,
		Number: from.Number,
	}
	if from.Rescued {
		d.Rescued = append(d.Rescued, to.Span)
	}
	to.Items = slices.Grow(to.Items, len(from.Items))
	for i := range from.Items {
		to.Items = append(to.Items, convert(d, &from.Items[i]))
	}
	to.Members = slices.Grow(to.Members, len(from.Fields))
	for i := range from.Fields {
		field := &from.Fields[i]
		to.Add(jsontree.Member{Key: field.Key, KeySpan: source.Span(field.KeySpan), Value: convert(d, &field.Value)})
	}
	return to
}
