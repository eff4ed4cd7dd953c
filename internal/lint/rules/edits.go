package rules

import (
	"path/filepath"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/lint"
)

// edit returns one fix with a title of its own.
func edit(title string, span source.Span, text string, certain bool) []lint.Fix {
	return []lint.Fix{{Title: title, Edits: []source.Edit{{Span: span, New: text}}, Certain: certain}}
}

// replace returns the one fix that puts text in place of span.
func replace(span source.Span, text string, certain bool) []lint.Fix {
	return edit("Change to "+source.Quote(text), span, text, certain)
}

// respell returns the fix that changes a word, which may be in quotes, and nothing else in span.
func respell(p *lint.Pass, span source.Span, word, to string, certain bool) []lint.Fix {
	switch span.In(p.Text) {
	case word:
		return replace(span, to, certain)
	case `"` + word + `"`, "'" + word + "'":
		return replace(source.Span{Start: span.Start + 1, End: span.End - 1}, to, certain)
	}
	return nil
}

// replaceWithText returns the fix that puts a JSON string in place of a value. The text needs no escapes.
func replaceWithText(value *jsontree.Value, text string, certain bool) []lint.Fix {
	return edit("Change to "+source.Quote(text), value.Span, `"`+text+`"`, certain)
}

// quoted writes text as a YAML string that holds exactly that text.
func quoted(text string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(text) + `"`
}

// move returns the fix that moves a file or a folder, unless something is in the way or it would leave the project.
func move(p *lint.Pass, from, to string) []lint.Fix {
	isTaken := p.Snapshot.Exists(to) && !host.SamePath(from, to)
	if isTaken || !host.Within(p.Snapshot.Root, to) {
		return nil
	}
	title := "Move " + source.Quote(filepath.Base(from)) + " to " + source.Quote(p.Snapshot.Show(to))
	return []lint.Fix{{Title: title, Move: &lint.Move{From: from, To: to}}}
}
