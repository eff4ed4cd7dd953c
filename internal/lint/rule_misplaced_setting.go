package lint

import (
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/jsontree"
	"github.com/cc-ls/cc-ls/internal/source"
)

var misplacedSetting = &Rule{
	Name:    "misplaced-setting",
	Summary: "A variable is outside `env`, or a setting is in the wrong map.",
	Help:    "Claude Code keeps a key that it doesn't expect in that place, and does nothing with it. Variables go under `env`, and compaction settings at the top level.",
	Example: settingsExample(`{"DISABLE_AUTO_COMPACT": "1"}`, `{"env": {"DISABLE_AUTO_COMPACT": "1"}}`),
	kinds:   settingsKinds,
	keys:    checkSettingPlaces,
}

func checkSettingPlaces(p *pass) {
	// A mistake in the nesting often leaves new settings inside the long map that most files end with.
	permissions := section{Value: p.Root.Get("permissions"), parent: "permissions"}
	for _, s := range append(sections(p), permissions) {
		for member := range s.Effective() {
			d := Diagnostic{Span: member.KeySpan, Severity: Error, Effect: Ignored, Keys: []string{member.Key}, Message: "Claude Code ignores " + source.Quote(member.Key) + " here; move it "}
			switch {
			case s.knows(member.Key), slices.Contains(p.config.ExtraKeys, member.Key):
				continue
			case catalog.FindVariable(member.Key) != nil:
				d.Message += `into "env"`
				if s.parent == "" {
					d.Fixes = moveToEnv(p, p.Root, member)
				}
			case catalog.Settings.Field(member.Key) != nil && strings.Contains(member.Key, "Compact"):
				d.Message += "to the top level"
			case member.Key == catalog.KeyRefreshInterval && s.parent == "" && p.Root.Get(catalog.KeyStatusLine) != nil:
				d.Message += `into "statusLine"`
			default:
				continue
			}
			p.report(d)
		}
	}
}

func moveToEnv(p *pass, root *jsontree.Value, member jsontree.Member) []Fix {
	const title = `Move into "env"`
	text, env := member.Span().In(p.Text), root.Get(catalog.KeyEnv)
	at := slices.IndexFunc(root.Members, func(m jsontree.Member) bool { return m.Value == member.Value })
	switch {
	case env == nil:
		// Only one fix at a time may make the map, or there would be two.
		first := !slices.ContainsFunc(root.Members[:at], func(m jsontree.Member) bool { return catalog.FindVariable(m.Key) != nil })
		return edit(title, member.Span(), `"env": {`+text+"}", first)
	case env.Kind != jsontree.Object || env.Get(member.Key) != nil:
		return nil
	}
	return []Fix{{Title: title, Edits: []source.Edit{root.Remove(p.Text, member.Value), env.Append(p.Text, text)}, Certain: true}}
}
