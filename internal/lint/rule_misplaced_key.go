package lint

import (
	"slices"
	"strconv"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/claude/spelling"
)

var misplacedKey = &Rule{
	Name:    "misplaced-key",
	Summary: "A real key is nested in the wrong place.",
	Help: "`autoCompactWindow` and the other keys of an agent work only at the top level, and so do a skill's `disable-model-invocation` and `user-invocable`. " +
		"`cacheTtl` works only under `experimental`, and a hook event only under `hooks`.",
	Example: agentExample("experimental:\n  autoCompactWindow: 150000", "autoCompactWindow: 150000"),
	kinds:   slices.Concat(agentKinds, skillKinds),
	keys:    checkKeyPlaces,
}

func checkKeyPlaces(p *pass) {
	for member := range p.Root.Effective() {
		_, child, dotted := strings.Cut(member.Key, ".")
		switch {
		case slices.Contains(p.config.ExtraKeys, member.Key):
		case p.Kind.IsSkill() && catalog.FindHookEvent(member.Key) == nil:
			findNestedSwitches(p, member)
		case member.Value.Kind == jsontree.Object && catalog.FindHookEvent(member.Key) == nil:
			findNestedKeys(p, member, member)
		case !p.Kind.Strict && isCacheTTL(strings.TrimPrefix(member.Key, "experimental.")):
			reportMisplaced(p, member, catalog.CacheTTL.Name, " here", `nest "cacheTtl" under "experimental"`, nestFix(p, member.KeySpan))
		case dotted && child == catalog.KeyWindow:
			reportMisplaced(p, member, child, "", "write "+source.Quote(child)+" alone", p.respell(member.KeySpan, member.Key, child, p.Root.Get(child) == nil))
		case catalog.FindHookEvent(member.Key) != nil && !p.Drops(member.Value):
			reportMisplacedEvent(p, member)
		case member.Key == "description" && strings.Contains(member.Value.Text, "\n"+catalog.KeyWindow+": "):
			findKeyInDescription(p, member.Value)
		}
	}
}

// findNestedSwitches looks for the keys that say who may run a skill, which people put under "metadata".
func findNestedSwitches(p *pass, parent jsontree.Member) {
	for member := range parent.Value.Effective() {
		if (member.Key != catalog.KeyManualOnly && member.Key != catalog.KeyUserInvocable) || p.Root.Get(member.Key) != nil {
			continue
		}
		key := p.Kind.Field(member.Key)
		if reading := document.Read(p.Kind, key, member.Value, p.Version); reading.OK && reading.Text != strconv.FormatBool(key.BadIsFalse) {
			reportMisplaced(p, member, key.Name, " under "+source.Quote(parent.Key)+soThat(key), "move it to the top level", liftFix(p, parent, member, key.Name))
		}
	}
}

func nestFix(p *pass, key source.Span) []Fix {
	if p.Root.Get("experimental") != nil || p.line(key.Start).Start != key.Start {
		return nil
	}
	return edit(`Nest it under "experimental"`, key, "experimental:"+source.Newline(p.Text, key.Start)+"  "+catalog.CacheTTL.Name, true)
}

// findNestedKeys looks for the window under any key, and for every agent key under "experimental".
// Elsewhere a word such as "model" may be the author's own.
func findNestedKeys(p *pass, top, parent jsontree.Member) {
	for member := range parent.Value.Effective() {
		key, _ := spelling.MeantKey(p.Kind, member.Key)
		if key == nil || (key.Name != catalog.KeyWindow && parent.Key != "experimental") || member.Value.Kind == jsontree.Object {
			findNestedKeys(p, top, member)
			continue
		}
		var fixes []Fix
		if top.Value == parent.Value && p.Root.Get(key.Name) == nil {
			fixes = liftFix(p, top, member, key.Name)
		}
		reportMisplaced(p, member, key.Name, " under "+source.Quote(parent.Key)+soThat(key), "move "+source.Quote(key.Name)+" to the top level", fixes)
	}
}

// liftFix moves a member out of its parent, where that takes no more than whole lines.
func liftFix(p *pass, parent, member jsontree.Member, name string) []Fix {
	const title = "Move it to the top level"
	if !parent.Span().Touches(member.KeySpan.Start) {
		return nil // It came through an alias.
	}
	line := p.line(member.KeySpan.Start)
	ownsLine := strings.TrimSpace(p.Text[line.Start:member.KeySpan.Start]) == "" && member.Span().End <= line.End
	if p.Kind.Strict || p.Text[parent.Value.Span.Start] == '{' || !ownsLine {
		return nil
	}
	whole := source.Span{Start: line.Start, End: source.NextLine(p.Text, line.Start)}
	above := p.line(parent.KeySpan.Start)
	moved := source.Edit{Span: source.At(above.Start), New: p.Text[above.Start:parent.KeySpan.Start] + name + p.Text[member.KeySpan.End:whole.End]}
	if len(parent.Value.Members) == 1 && !strings.Contains(above.In(p.Text), "#") {
		moved.Span.End = source.NextLine(p.Text, above.Start)
	}
	return []Fix{{Title: title, Edits: []source.Edit{moved, {Span: whole}}, Certain: slices.Contains(settingsHolders, spelling.Fold(parent.Key))}}
}

// settingsHolders are keys under which people put a setting that they mean to work. Any other map
// may be another tool's, or where a setting is put aside.
var settingsHolders = []string{"experimental", "settings", "config", "options", "env", "context", "compaction", "autocompact"}

func findKeyInDescription(p *pass, description *jsontree.Value) {
	last := p.line(description.Span.End)
	if key, _ := spelling.FirstWord(last.In(p.Text)); key == catalog.KeyWindow {
		start := last.Start + len(indentOf(last.In(p.Text)))
		p.report(Diagnostic{
			Span: source.Span{Start: start, End: start + len(key)}, Severity: Warning, Effect: Ignored, Keys: []string{key},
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

func reportMisplaced(p *pass, member jsontree.Member, meant, where, cure string, fixes []Fix) {
	p.report(Diagnostic{
		Span: member.KeySpan, Severity: Error, Effect: Ignored, Fixes: fixes, Keys: []string{meant},
		Message: "Claude Code ignores " + source.Quote(member.Key) + where + "; " + cure,
	})
}
