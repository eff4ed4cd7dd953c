package lint

import (
	"slices"
	"strings"
	"sync"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/claude/spelling"
)

var misplacedSetting = &Rule{
	Name:    "misplaced-setting",
	Summary: "A setting, a variable or a hook event is in the wrong map.",
	Help: "Claude Code keeps a key that it doesn't expect in that place, and does nothing with it. " +
		"Variables go under `env`, events under `hooks`, and `deny` and `defaultMode` under `permissions`.",
	Example: settingsExample(`{"DISABLE_AUTO_COMPACT": "1"}`, `{"env": {"DISABLE_AUTO_COMPACT": "1"}}`),
	kinds:   settingsKinds,
	keys:    checkSettingPlaces,
}

func checkSettingPlaces(p *pass) {
	for _, n := range unknownSettings(p) {
		if reportPathAsKey(p, n) || reportWrapper(p, n) {
			continue
		}
		home, severity, found := homeOf(n)
		if !found || isUnderHooks(n) {
			continue
		}
		where := "to the top level"
		if len(home) > 0 {
			where = "into " + source.Quote(strings.Join(home, "."))
		}
		p.report(Diagnostic{
			Span: n.KeySpan, Severity: severity, Effect: Ignored, Keys: []string{n.Key}, Fixes: moveSetting(p, n, home, "Move "+where),
			Message: "Claude Code ignores " + source.Quote(n.Key) + " here; move it " + where,
		})
	}
}

// reportPathAsKey reports a key such as "permissions.deny", which VS Code's settings would take.
func reportPathAsKey(p *pass, n *document.Node) bool {
	outer, inner, dotted := strings.Cut(n.Key, ".")
	holder := catalog.Find(n.Parent.Keys, outer)
	if !dotted || holder == nil {
		return false
	}
	next, _, _ := strings.Cut(inner, ".")
	if holder.Each == nil && catalog.Find(holder.Fields, next) == nil {
		return false
	}
	p.report(Diagnostic{
		Span: n.KeySpan, Severity: Error, Effect: Ignored, Keys: []string{next},
		Message: "Claude Code ignores " + source.Quote(n.Key) + ", since a dot doesn't nest keys; put " + source.Quote(next) + " in a map under " + source.Quote(outer),
	})
	return true
}

// reportWrapper reports settings that stand in a map of their own, as in a workspace file of VS Code.
func reportWrapper(p *pass, n *document.Node) bool {
	if !isTopLevel(n) || !slices.Contains([]string{"settings", "claude", "claudecode"}, spelling.Fold(n.Key)) {
		return false
	}
	at := slices.IndexFunc(n.Value.Members, func(member jsontree.Member) bool {
		field := p.Kind.Field(member.Key)
		return field != nil && fitsSetting(field, member.Value)
	})
	if at < 0 {
		return false
	}
	p.report(Diagnostic{
		Span: n.KeySpan, Severity: Warning, Effect: Ignored,
		Message: "Claude Code ignores all of " + source.Quote(n.Key) + "; move " + source.Quote(n.Value.Members[at].Key) + " to the top level",
	})
	return true
}

// homeOf returns the keys of the map where a member belongs.
func homeOf(n *document.Node) (home []string, severity Severity, found bool) {
	isBranded := strings.HasPrefix(n.Key, "CLAUDE_") || strings.HasPrefix(n.Key, "ANTHROPIC_")
	switch {
	case catalog.FindVariable(n.Key) != nil:
		return []string{catalog.KeyEnv}, Error, true
	case isBranded && !inEnv(n):
		return []string{catalog.KeyEnv}, Warning, true
	case catalog.FindHookEvent(n.Key) != nil:
		// Without the shape of hooks below it, a word such as "Setup" may be the author's own.
		return []string{catalog.KeyHooks}, Error, slices.ContainsFunc(n.Value.Items, func(item *jsontree.Value) bool { return item.Is(jsontree.Object) })
	}
	for _, place := range settingPlaces()[n.Key] {
		// A plain word, such as "enabled" or "language", has other uses, except in and around "permissions".
		isPlainWord := n.Key == strings.ToLower(n.Key)
		nearPermissions := slices.Equal(place.home, []string{catalog.KeyPermissions}) || (n.Parent.Key == catalog.KeyPermissions && len(place.home) == 0)
		isMeant := !isPlainWord || (nearPermissions && !inEnv(n)) || (inEnv(n) && n.Value.Is(jsontree.Object))
		if isMeant && (fitsSetting(place.field, n.Value) || strings.Contains(n.Key, "Compact")) && hasParts(n, place) {
			return place.home, Error, true
		}
	}
	return nil, 0, false
}

// hasParts is false for an option of something that the file doesn't set up, as a lone "refreshInterval" is.
func hasParts(n *document.Node, place settingPlace) bool {
	return !place.needsSiblings || n.Top().Parent.Value.Get(place.home[0]) != nil
}

type settingPlace struct {
	field         *catalog.Field
	home          []string
	needsSiblings bool
}

// settingPlaces has the places of each key that stands in no list and under no name of the author's, the shallowest first.
var settingPlaces = sync.OnceValue(func() map[string][]settingPlace {
	places := map[string][]settingPlace{}
	for queue := []settingPlace{{field: catalog.Settings.Root}}; len(queue) > 0; queue = queue[1:] {
		holder := queue[0]
		home := slices.DeleteFunc(append(slices.Clone(holder.home), holder.field.Name), func(key string) bool { return key == "" })
		needsSiblings := slices.ContainsFunc(holder.field.Fields, func(f *catalog.Field) bool { return f.Required })
		for _, field := range holder.field.Fields {
			if place := (settingPlace{field, home, needsSiblings}); !field.Internal {
				places[field.Name], queue = append(places[field.Name], place), append(queue, place)
			}
		}
	}
	return places
})

// moveSetting moves a member to the top level, or from there into a top-level map.
func moveSetting(p *pass, n *document.Node, home []string, title string) []Fix {
	text, target := n.Span().In(p.Text), p.Root
	for _, key := range home {
		target = target.Get(key)
	}
	isVariable := catalog.FindVariable(n.Key) != nil && isTopLevel(n)
	switch {
	case target == nil && len(home) == 1 && isTopLevel(n):
		// Only one fix at a time may make the map, or there would be two.
		first := p.Root.Members[slices.IndexFunc(p.Root.Members, func(m jsontree.Member) bool { return m.Key == n.Key || catalog.FindVariable(m.Key) != nil })]
		return edit(title, n.Span(), source.Quote(home[0])+": {"+text+"}", isVariable && first.Value == n.Value)
	case !target.Is(jsontree.Object) || target.Get(n.Key) != nil:
		return nil
	}
	return []Fix{{Title: title, Edits: []source.Edit{n.Parent.Value.Remove(p.Text, n.Value), target.Append(p.Text, text)}, Certain: isVariable}}
}
