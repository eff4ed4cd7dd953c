package rules

import (
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/lint"
)

// listOfMapsFix is for a map that stands where a list of maps belongs.
func listOfMapsFix(p *lint.Pass, n *document.Node) []lint.Fix {
	members := n.Value.Members
	split := n.Field.Each.OneName
	if len(members) == 0 || members[0].KeySpan.Start < n.KeySpan.Start { // An alias's map lies elsewhere.
		return nil
	}
	if split && !members[0].Value.Is(jsontree.Object) {
		return nil
	}
	return []lint.Fix{{Title: "Make it a list", Edits: asList(p.Text, n.Value, split)}}
}

func takesMaps(field *catalog.Field) bool {
	return field != nil && field.Type == catalog.List && field.Each != nil && field.Each.Type == catalog.Map
}

// asList makes a map one item of a list or, with split, makes each of its members one.
func asList(text string, value *jsontree.Value, split bool) (edits []source.Edit) {
	insert := func(at int, added string) { edits = append(edits, source.Edit{Span: source.At(at), New: added}) }
	if text[value.Span.Start] == '{' {
		insert(value.Span.Start, "[")
		for i := 1; split && i < len(value.Members); i++ {
			insert(value.Members[i-1].Span().End, "}")
			insert(value.Members[i].KeySpan.Start, "{")
		}
		insert(value.Span.End, "]")
		return edits
	}
	members := value.Members
	for at := source.LineAt(text, members[0].KeySpan.Start).Start; at < value.Span.End; at = source.NextLine(text, at) {
		line := source.LineAt(text, at)
		switch {
		case len(members) > 0 && line.Touches(members[0].KeySpan.Start):
			insert(members[0].KeySpan.Start, "- ")
			members = members[1:]
			if !split {
				members = nil
			}
		case strings.TrimSpace(line.In(text)) != "":
			insert(at, "  ")
		}
	}
	return edits
}
