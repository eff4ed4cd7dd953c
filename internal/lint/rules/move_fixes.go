package rules

import (
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/claude/spelling"
	"github.com/cc-ls/cc-ls/internal/lint"
)

// settingsHolders are keys under which people put a setting that they mean to work. Any other map
// may be another tool's, or where a setting is put aside.
var settingsHolders = []string{
	"experimental", "settings", "config", "options", "env", "context", "compaction", "autocompact",
}

// moveFix moves a member to the top level, or from there into a top-level map, where it has that name.
func moveFix(p *lint.Pass, n *document.Node, home []string, name string) []lint.Fix {
	switch {
	case p.Kind.Syntax != catalog.Frontmatter:
		return moveInJSON(p, n, home, name)
	case len(home) == 0:
		return liftFix(p, n, name)
	case len(home) == 1:
		return nestFix(p, n, home[0], name)
	}
	return nil
}

func moveInJSON(p *lint.Pass, n *document.Node, home []string, name string) []lint.Fix {
	target := p.Root
	for _, key := range home {
		target = target.Get(key)
	}
	fix := lint.Fix{Title: "Move " + whereTo(home), Certain: n.IsTopLevel() && catalog.FindVariable(name) != nil}
	member := jsontree.Quote(name) + p.Text[n.KeySpan.End:n.Value.Span.End]
	switch {
	case target == nil && len(home) == 1 && n.IsTopLevel():
		// Only one fix at a time may make the map, or there would be two.
		isVariable := func(m jsontree.Member) bool { return catalog.FindVariable(m.Key) != nil }
		fix.Certain = fix.Certain && p.Root.Members[slices.IndexFunc(p.Root.Members, isVariable)].Value == n.Value
		fix.Edits = []source.Edit{{Span: n.Span(), New: jsontree.Quote(home[0]) + ": {" + member + "}"}}
	case target.Is(jsontree.Object) && target.Get(name) == nil:
		fix.Edits = []source.Edit{n.Parent.Value.Remove(p.Text, n.Value), target.Append(p.Text, member)}
	default:
		return nil
	}
	return []lint.Fix{fix}
}

// nestFix puts a line of the frontmatter under a key that the file lacks.
func nestFix(p *lint.Pass, n *document.Node, holder, name string) []lint.Fix {
	line := p.Line(n.KeySpan.Start)
	isOneLine := line.Start == n.KeySpan.Start && n.Span().End <= line.End
	if p.Kind.Syntax != catalog.Frontmatter || !isOneLine || p.Root.Get(holder) != nil {
		return nil
	}
	nested := holder + ":" + source.Newline(p.Text, line.Start) + "  " + name
	return edit("Nest it under "+source.Quote(holder), n.KeySpan, nested, true)
}

// liftFix moves a member out of a top-level map of the frontmatter, where that takes no more than whole lines.
func liftFix(p *lint.Pass, n *document.Node, name string) []lint.Fix {
	parent := n.Parent
	cameByAlias := !parent.Span().Touches(n.KeySpan.Start)
	if cameByAlias || !parent.IsTopLevel() || p.Root.Get(name) != nil {
		return nil
	}
	line := p.Line(n.KeySpan.Start)
	ownsLine := strings.TrimSpace(p.Text[line.Start:n.KeySpan.Start]) == "" && n.Span().End <= line.End
	if p.Text[parent.Value.Span.Start] == '{' || !ownsLine {
		return nil
	}
	whole := source.Span{Start: line.Start, End: source.NextLine(p.Text, line.Start)}
	above := p.Line(parent.KeySpan.Start)
	lifted := p.Text[above.Start:parent.KeySpan.Start] + name + p.Text[n.KeySpan.End:whole.End]
	moved := source.Edit{Span: source.At(above.Start), New: lifted}
	if len(parent.Value.Members) == 1 && !strings.Contains(above.In(p.Text), "#") {
		moved.Span.End = source.NextLine(p.Text, above.Start)
	}
	certain := slices.Contains(settingsHolders, spelling.Fold(parent.Key)) && spelling.IsSlip(n.Key, name)
	return []lint.Fix{{Title: "Move it to the top level", Edits: []source.Edit{moved, {Span: whole}}, Certain: certain}}
}
