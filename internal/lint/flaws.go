package lint

import (
	"fmt"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/claude/spelling"
)

// reportFlaw reports a flaw that lies below a top-level key, in hooks or in an MCP server.
func reportFlaw(p *pass, flaw document.Flaw, d Diagnostic, word string, choices []string) {
	d.Severity, d.Effect = Error, Ignored
	meant := spelling.NearMiss(word, choices)
	if meant != "" {
		d.Message += didYouMean(meant)
		d.Fixes = p.respell(d.Span, word, meant, flaw.Cause == document.BadValue || flaw.Parent.Value.Get(meant) == nil)
	}
	if flaw.Fatal {
		p.reportLost(d)
		return
	}
	if word != "" && meant == "" && !p.known {
		d.Severity = Warning // The event or the type may be new.
	}
	d.Message = "Claude Code drops " + lostPart(p, flaw) + ": " + d.Message
	p.report(d)
}

// lostPart names what a flaw loses.
func lostPart(p *pass, flaw document.Flaw) string {
	switch lost := flaw.Loses; {
	case p.LostWithHooks != "" && (lost.Parent == nil || lost.Parent.Parent == nil):
		return "every hook of this " + p.noun() + ", and " + source.Quote(p.LostWithHooks) + " with them"
	case lost.Field == nil || flaw.Cause == document.StrayHooks || flaw.Cause == document.NestedEvent:
		return "these hooks"
	case lost.Field.Type == catalog.Hooks:
		return "every hook of this " + p.Kind.Noun
	case flaw.Cause == document.ManyNames:
		return "these MCP servers"
	case lost.Field.Item != "":
		return lost.Field.Item
	}
	return nodeName(flaw.Loses)
}

// reportShapeFlaw reports a value of the wrong form, or a missing key, in words that the fields give.
func reportShapeFlaw(p *pass, flaw document.Flaw) {
	n, field := flaw.Node, flaw.Field
	if flaw.Cause == document.Missing {
		message := fmt.Sprintf("%s needs %q", nodeName(n), flaw.Missing.Name)
		if flaw.Missing.Type == catalog.Word {
			message = fmt.Sprintf("%s needs a %q: %s", nodeName(n), flaw.Missing.Name, flaw.Missing.Wants())
		}
		reportFlaw(p, flaw, Diagnostic{Span: document.Head(n.Value), Message: message}, "", nil)
		return
	}
	d := Diagnostic{Span: document.Place(n.Member), Message: nodeName(n) + " must be " + field.Wants(), Fixes: quotingFix(p, field, n.Value)}
	word := ""
	switch {
	case field.Type == catalog.Word:
		word = n.Value.Text
	case field.Name == "":
		d.Span, d.Message = n.Value.Span, d.Message+", not "+n.Value.Kind.String()
	}
	reportFlaw(p, flaw, d, word, field.Words)
}

// nearestField returns the field that a key is a near miss of, or nil.
func nearestField(among []*catalog.Field, key string) *catalog.Field {
	names := make([]string, len(among))
	for i, field := range among {
		names[i] = field.Name
	}
	return catalog.Find(among, spelling.NearMiss(key, names))
}

func nodeName(n *document.Node) string {
	switch {
	case n.Field.Noun != "":
		return n.Field.Noun
	case n.Field.Name == "" && n.Parent != nil:
		return "each value in " + source.Quote(n.Parent.Key)
	}
	return source.Quote(n.Key)
}

// quotingFix adds or removes the quotes of a value that is right but for its type.
func quotingFix(p *pass, field *catalog.Field, value *jsontree.Value) []Fix {
	raw := value.Span.In(p.Text)
	if strings.ContainsAny(raw, "&*!") {
		return nil
	}
	if field.Type == catalog.Text && (value.Kind == jsontree.Number || value.Kind == jsontree.Bool) {
		return edit("Put it in quotes", value.Span, quoted(raw), true)
	}
	bare, err := jsontree.Parse(value.Text)
	isScalar := err == nil && (bare.Kind == jsontree.Number || bare.Kind == jsontree.Bool)
	if isScalar && document.Read(p.Kind, field, bare, p.Version).OK {
		return edit("Remove the quotes", value.Span, bare.Span.In(value.Text), true)
	}
	return nil
}

// reportEmptyFile is for a map that lacks the one key that it needs, and has nothing to lose.
func reportEmptyFile(p *pass, key string) {
	message := fmt.Sprintf(`Claude Code reports an empty map here as an error; remove the file, or write {%q: {}}`, key)
	p.report(Diagnostic{Span: p.Root.Span, Severity: Warning, Effect: Skipped, Message: message})
}
