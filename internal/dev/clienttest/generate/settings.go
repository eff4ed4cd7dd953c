package generate

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/dev/clienttest/client"
)

type object = map[string]any

var commonSettings = []string{
	"hooks", "hooks", "hooks", "permissions", "permissions", "sandbox", "statusLine", "env", "enabledPlugins",
	"extraKnownMarketplaces",
}

// Settings returns one settings file: values that fit the client's own schema, with up to three
// mistakes. Its one key that is sure to stay is client.Marker. It names no real host or command.
func (g *Generator) Settings(schema *client.Schema) string {
	names := slices.Sorted(maps.Keys(schema.Properties))
	root := object{}
	for range 1 + g.random.IntN(4) {
		name := g.pick(names...)
		if g.chance(45) {
			name = g.pick(commonSettings...)
		}
		root[name] = g.fitting(schema.Properties[name])
	}
	if g.chance(10) { // A key that this release may lack, or leave out of its schema.
		root[one(g, catalog.Settings.Root.Fields).Name] = g.anyValue()
	}
	for range g.random.IntN(4) {
		g.mistake(root)
	}
	root[client.Marker] = true
	text, _ := json.MarshalIndent(root, "", "  ") // Plain values.
	return string(text) + "\n"
}

func one[T any](g *Generator, choices []T) T { return choices[g.random.IntN(len(choices))] }

// fitting returns a value of the type, words and bounds that a schema gives.
func (g *Generator) fitting(s *client.Schema) any {
	switch {
	case s == nil:
		return g.anyValue()
	case s.AnyOf != nil:
		return g.fitting(one(g, s.AnyOf))
	case s.Const != nil:
		return s.Const
	case s.Enum != nil:
		return one(g, s.Enum)
	case s.Format == "uri":
		return g.rarely(10, "https://host.invalid/a",
			"${URL}", "host.invalid", "http://${HOST}.invalid", "http://host.invalid:${PORT}")
	}
	switch s.Type {
	case "string":
		return g.rarely(30, "true", "Bash(true *)", "a b", "A_B", "Edit|Write", "/none", "a/b")
	case "boolean":
		return g.chance(50)
	case "number", "integer":
		return g.nearBound(s)
	case "array":
		items := []any{}
		for range one(g, []int{0, 1, 1, 1, 2, 3}) {
			items = append(items, g.fitting(s.Items))
		}
		return items
	case "object":
		return g.fittingMap(s)
	}
	return g.anyValue()
}

func (g *Generator) nearBound(s *client.Schema) float64 {
	near := []float64{1, 30, 200_000}
	for _, bound := range []*float64{s.Minimum, s.ExclusiveMinimum, s.Maximum} {
		if bound != nil {
			near = append(near, *bound, *bound+1, *bound-1)
		}
	}
	return one(g, near)
}

func (g *Generator) fittingMap(s *client.Schema) object {
	value := object{}
	for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
		if slices.Contains(s.Required, name) || g.random.IntN(len(s.Properties)+1) < 2 {
			value[name] = g.fitting(s.Properties[name])
		}
	}
	each := s.Values()
	if each != nil {
		for range 1 + g.random.IntN(2) {
			name := g.pick("true", "kit@team")
			if s.PropertyNames != nil && s.PropertyNames.Enum != nil { // The hook events.
				name = g.pick("PreToolUse", "PostToolUse", "Stop", one(g, s.PropertyNames.Enum).(string))
			}
			value[name] = g.fitting(each)
		}
	}
	return value
}

func (g *Generator) anyValue() any {
	handler := object{"type": "command", "command": "true"}
	group := object{"hooks": []any{handler}}
	if g.chance(15) {
		return one(g, []any{
			handler, group, []any{group},
			object{"PreToolUse": []any{group}}, object{"Stop": []any{group}}, object{"hooks": []any{"true"}},
		})
	}
	return one(g, []any{
		nil, true, false, 0, 1, -1, 1.5, 1e21, "", "true", "30", "a b",
		[]any{}, []any{"true"}, []any{1}, []any{object{}}, object{}, object{"a": "b"},
	})
}

// place is one value of a map or a list.
type place struct {
	holder object // Nil for the item of a list.
	key    string
	value  any
	set    func(any)
}

func places(value any) (all []place) {
	switch value := value.(type) {
	case object:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			all = append(all, place{value, key, value[key], func(to any) { value[key] = to }})
			all = append(all, places(value[key])...)
		}
	case []any:
		for i, item := range value {
			all = append(all, place{nil, "", item, func(to any) { value[i] = to }})
			all = append(all, places(item)...)
		}
	}
	return all
}

// mistake makes one, of a kind that people make.
func (g *Generator) mistake(root object) {
	all := places(root)
	if len(all) == 0 {
		return
	}
	at := one(g, all)
	kind := g.random.IntN(10)
	switch {
	case kind == 0:
		at.set([]any{at.value})
	case kind == 1:
		at.set(object{g.pick("hooks", "a", "PreToolUse", "Stop"): at.value})
	case kind == 2 && places(at.value) != nil: // A level is left out.
		at.set(one(g, places(at.value)).value)
	case kind == 3 && at.holder != nil:
		at.holder[g.pick("_comment", "enabled", "hooks", "matcher", "type")] = g.anyValue()
	case kind <= 6 && at.holder != nil: // The key is forgotten, renamed or moved to the top.
		delete(at.holder, at.key)
		holder := one(g, []object{{}, at.holder, root})
		key := g.pick(at.key, "_"+at.key, strings.ToLower(at.key))
		holder[key] = at.value
	default:
		at.set(g.anyValue())
	}
}
