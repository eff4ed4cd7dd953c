package lint

import (
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/jsontree"
	"github.com/cc-ls/cc-ls/internal/settings"
	"github.com/cc-ls/cc-ls/internal/source"
)

var misplacedSetting = &Rule{
	Name:    "misplaced-setting",
	Summary: "A variable is outside `env`, or a setting is in the wrong map.",
	Help:    "Claude Code keeps a key that it doesn't expect in that place, and does nothing with it. Variables go under `env`, and compaction settings at the top level.",
	Example: settingsExample(`{"DISABLE_AUTO_COMPACT": "1"}`, `{"env": {"DISABLE_AUTO_COMPACT": "1"}}`),

	settings: onDecoded(checkSettingPlaces),
}

func checkSettingPlaces(p *pass, file *settings.File) {
	// A slip in the nesting often leaves new settings inside the long map that most files end with.
	permissions := section{Value: file.Root.Get("permissions"), parent: "permissions"}
	for _, s := range append(sections(file), permissions) {
		for member := range s.Effective() {
			d := Diagnostic{Span: member.KeySpan, Severity: Error, Effect: Ignored, Message: "Claude Code ignores " + source.Quote(member.Key) + " here; move it "}
			switch variable := catalog.FindVariable(member.Key); {
			case s.knows(member.Key), slices.Contains(p.config.ExtraKeys, member.Key):
				continue
			case variable != nil:
				d.Message += `into "env"`
				if s.parent == "" {
					d.Fixes = moveToEnv(p, file.Root, member, variable)
				}
			case catalog.FindSetting(catalog.Settings, member.Key) != nil && strings.Contains(member.Key, "Compact"):
				d.Message += "to the top level"
			case member.Key == catalog.KeyRefreshInterval && s.parent == "" && file.Root.Get(catalog.KeyStatusLine) != nil:
				d.Message += `into "statusLine"`
				p.explain(member.Key)
			default:
				continue
			}
			p.report(d)
		}
	}
}

func moveToEnv(p *pass, root *jsontree.Value, member jsontree.Member, variable *catalog.Variable) []Fix {
	const title = `Move into "env"`
	certain := variable.Name != catalog.EnvBaseURL // That would send the user's requests elsewhere.
	text, env := member.Span().In(p.Text), root.Get(catalog.KeyEnv)
	at := slices.IndexFunc(root.Members, func(m jsontree.Member) bool { return m.Value == member.Value })
	switch {
	case env == nil:
		// Only one fix at a time may make the map, or there would be two.
		first := !slices.ContainsFunc(root.Members[:at], func(m jsontree.Member) bool { return catalog.FindVariable(m.Key) != nil })
		return edit(title, member.Span(), `"env": {`+text+"}", certain && first)
	case env.Kind != jsontree.Object || env.Get(member.Key) != nil:
		return nil
	}
	withComma := member.Span()
	if at > 0 {
		withComma.Start = root.Members[at-1].Span().End
	} else {
		withComma.End = root.Members[1].KeySpan.Start
	}
	return []Fix{{Title: title, Edits: []source.Edit{{Span: withComma}, p.addMember(env, text)}, Certain: certain}}
}
