package lint

import (
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/agent"
	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/jsontree"
	"github.com/cc-ls/cc-ls/internal/source"
)

var misplacedKey = &Rule{
	Name:    "misplaced-key",
	Summary: "A real key is nested in the wrong place.",
	Help: "`autoCompactWindow` and the other keys of an agent work only at the top level. " +
		"`cacheTtl` works only under `experimental`, and a hook event only under `hooks`.",
	Example: agentExample("experimental:\n  autoCompactWindow: 150000", "autoCompactWindow: 150000"),
	agent:   checkKeyPlaces,
}

func checkKeyPlaces(p *pass, a *agent.Agent) {
	for member := range a.Fields.Effective() {
		_, child, dotted := strings.Cut(member.Key, ".")
		switch {
		case slices.Contains(p.config.ExtraKeys, member.Key):
		case member.Value.Kind == jsontree.Object && catalog.FindHookEvent(member.Key) == nil:
			findNestedKeys(p, a, member, member)
		case a.Format != agent.JSON && isCacheTTL(strings.TrimPrefix(member.Key, "experimental.")):
			reportMisplaced(p, member, " here", `nest "cacheTtl" under "experimental"`, nestFix(p, a, member.KeySpan))
		case dotted && child == catalog.KeyWindow:
			reportMisplaced(p, member, "", "write "+source.Quote(child)+" alone", p.respell(member.KeySpan, member.Key, child, a.Fields.Get(child) == nil))
		case catalog.FindHookEvent(member.Key) != nil && !a.Hooks.FlawedAt(member.KeySpan):
			reportMisplacedEvent(p, member)
		case member.Key == "description" && strings.Contains(member.Value.Text, "\n"+catalog.KeyWindow+": "):
			findKeyInDescription(p, member.Value)
		}
	}
}

func nestFix(p *pass, a *agent.Agent, key source.Span) []Fix {
	if a.Fields.Get("experimental") != nil || p.line(key.Start).Start != key.Start {
		return nil
	}
	return edit(`Nest it under "experimental"`, key, "experimental:"+source.Newline(p.Text, key.Start)+"  "+catalog.CacheTTL.Name, true)
}

// findNestedKeys looks for the window under any key, and for every agent key under "experimental".
// Elsewhere a word such as "model" may be the author's own.
func findNestedKeys(p *pass, a *agent.Agent, top, parent jsontree.Member) {
	for member := range parent.Value.Effective() {
		key, _ := meantKey(member.Key, a.Format)
		if key == nil || (key.Name != catalog.KeyWindow && parent.Key != "experimental") || member.Value.Kind == jsontree.Object {
			findNestedKeys(p, a, top, member)
			continue
		}
		var fixes []Fix
		if top.Value == parent.Value && a.Fields.Get(key.Name) == nil {
			fixes = liftFix(p, a, top, member, key.Name)
		}
		reportMisplaced(p, member, " under "+source.Quote(parent.Key)+soThat(key), "move "+source.Quote(key.Name)+" to the top level", fixes)
	}
}

// liftFix moves a member out of its parent, where that takes no more than whole lines.
func liftFix(p *pass, a *agent.Agent, parent, member jsontree.Member, name string) []Fix {
	const title = "Move it to the top level"
	if !parent.Span().Touches(member.KeySpan.Start) {
		return nil // It came through an alias.
	}
	line := p.line(member.KeySpan.Start)
	ownsLine := strings.TrimSpace(p.Text[line.Start:member.KeySpan.Start]) == "" && member.Span().End <= line.End
	if a.Format == agent.JSON || p.Text[parent.Value.Span.Start] == '{' || !ownsLine {
		return nil
	}
	whole := source.Span{Start: line.Start, End: source.NextLine(p.Text, line.Start)}
	above := p.line(parent.KeySpan.Start)
	moved := source.Edit{Span: source.At(above.Start), New: p.Text[above.Start:parent.KeySpan.Start] + name + p.Text[member.KeySpan.End:whole.End]}
	if len(parent.Value.Members) == 1 && !strings.Contains(above.In(p.Text), "#") {
		moved.Span.End = source.NextLine(p.Text, above.Start)
	}
	return []Fix{{Title: title, Edits: []source.Edit{moved, {Span: whole}}, Certain: parent.Key != "metadata"}}
}

func findKeyInDescription(p *pass, description *jsontree.Value) {
	last := p.line(description.Span.End)
	if key, _ := splitKey(last.In(p.Text)); key == catalog.KeyWindow {
		start := last.Start + len(indentOf(last.In(p.Text)))
		p.report(Diagnostic{
			Span: source.Span{Start: start, End: start + len(key)}, Severity: Warning, Effect: Ignored,
			Message: "Claude Code reads " + source.Quote(key) + " as part of the description; remove its indent",
			Fixes:   edit("Remove the indent", source.Span{Start: last.Start, End: start}, "", false),
		})
	}
}

func reportMisplacedEvent(p *pass, event jsontree.Member) {
	d := Diagnostic{
		Span: event.KeySpan, Severity: Warning, Effect: Ignored,
		Message: "Claude Code ignores " + source.Quote(event.Key) + ` here; if it is a hook event, nest it under "hooks"`,
	}
	// Without the shape of hooks below it, a word such as "Setup" may be the author's own.
	if value := event.Value; value.Is(jsontree.Object) || slices.ContainsFunc(value.Items, func(item *jsontree.Value) bool { return item.Is(jsontree.Object) }) {
		d.Severity, d.Message = Error, "Claude Code ignores "+source.Quote(event.Key)+` here, so these hooks never run; nest it under "hooks"`
	}
	p.report(d)
}

func reportMisplaced(p *pass, member jsontree.Member, where, cure string, fixes []Fix) {
	p.report(Diagnostic{
		Span: member.KeySpan, Severity: Error, Effect: Ignored, Fixes: fixes,
		Message: "Claude Code ignores " + source.Quote(member.Key) + where + "; " + cure,
	})
}
