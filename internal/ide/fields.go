package ide

import (
	"cmp"
	"slices"

	"github.com/cc-ls/cc-ls/internal/catalog"
)

// fieldSlot returns what may stand at path, the keys from a definition down to n.
func (d *Document) fieldSlot(definition *node, path []*node, n *node) slot {
	field, event := d.Kind.Root, (*catalog.HookEvent)(nil)
	for _, key := range path {
		owner := inside(field)
		if field = catalog.Find(keysOf(owner, key.parent), key.text); field == nil && owner == d.Kind.Root && d.Kind.Like != nil {
			field = d.Kind.Like.Field(key.text)
		}
		if owner.Type == catalog.Hooks {
			if event = catalog.FindHookEvent(key.text); event == nil {
				return slot{}
			}
		}
		if field = cmp.Or(field, owner.Each); field == nil {
			return slot{}
		}
	}
	s := d.valueSlot(inside(field), definition)
	if field == catalog.Matcher && event.MatchesTools {
		s = slot{values: tools(), separators: "|"}
	}
	s.keys = d.keyTerms(inside(field), n.parent)
	return s
}

// inside passes through lists, which have no key in a path.
func inside(field *catalog.Field) *catalog.Field {
	for field.Type == catalog.List && field.Each != nil {
		field = field.Each
	}
	return field
}

// keysOf returns the keys of a map, with those that its type chooses.
func keysOf(field *catalog.Field, written *node) []*catalog.Field {
	if field.Variants == nil {
		return field.Fields
	}
	if variant := field.Variant(written.valueOf(field.Fields[0].Name)); variant != nil {
		return slices.Concat(field.Fields[:1], variant.Fields, field.Fields[1:])
	}
	return field.Fields
}

func (d *Document) keyTerms(field *catalog.Field, written *node) (terms []term) {
	switch {
	case field.Type == catalog.Hooks:
		return hookEvents()
	case field.Keys == catalog.NamesModels:
		return d.models()
	case field.Keys == catalog.NamesVariables:
		for _, variable := range catalog.Variables {
			terms = append(terms, term{name: variable.Name, doc: variable.Doc, accepts: variable.Accepts, since: variable.Since})
		}
	}
	for _, key := range keysOf(field, written) {
		terms = append(terms, keyTerm(key))
	}
	if field == d.Kind.Root && d.Kind.Like != nil {
		for _, key := range d.Kind.Like.Root.Fields {
			if t := keyTerm(key); d.Kind.Field(key.Name) == nil {
				t.hide(map[*catalog.Kind]string{catalog.PluginAgent: "Claude Code ignores it in a plugin's agent.", catalog.AgentsJSON: "Claude Code ignores it in a definition for `--agents`."}[d.Kind])
				terms = append(terms, t)
			}
		}
	}
	return terms
}

func keyTerm(key *catalog.Field) term {
	return term{name: key.Name, doc: key.Doc, accepts: key.Wants(), since: key.Since, hidden: key.Internal,
		block: key.Type == catalog.Map || key.Type == catalog.List || key.Type == catalog.Hooks}
}

func (d *Document) valueSlot(field *catalog.Field, definition *node) slot {
	s := slot{values: words(field.Words...)}
	if field.Or != nil {
		s = d.valueSlot(field.Or, definition)
		s.values = append(words(field.Words...), s.values...)
	}
	switch {
	case field.Values == catalog.NamesTools:
		s.values, s.arguments = d.agentTools(definition), d.toolArguments
	case field.Values == catalog.NamesSkills:
		s.values = d.skills()
	case field.Values == catalog.NamesAgents:
		s.values = d.agentNames()
	case field.Values == catalog.NamesServers:
		s.values = d.mcpServers()
	case field.Values == catalog.NamesModels && field == d.Kind.Field("model") && d.Kind.IsAgent():
		s.values = append([]term{{name: catalog.InheritModel, anyCase: true, doc: "The model of the conversation that starts this agent."}}, d.models()...)
	case field.Values == catalog.NamesModels:
		s.values = d.models()
	case field.Type == catalog.Boolean:
		s.values = booleans
	case field.Name == catalog.KeyWindow:
		s.values = append(s.values, windows()...)
	}
	if field.Type == catalog.Names || field.Name == "observer" {
		s.separators = nameSeparators
	}
	return s
}

func hookEvents() []term {
	terms := make([]term, len(catalog.HookEvents))
	for i, event := range catalog.HookEvents {
		terms[i] = term{name: event.Name, doc: cmp.Or(event.Doc, "A hook event."), accepts: catalog.HookGroups.Wants(), since: event.Since, block: true}
		if event.Guard {
			terms[i].doc += " Its hooks can block the action, so a flaw in one makes Claude Code skip the whole agent."
		}
		if event.MainOnly {
			terms[i].hide("It never runs for a subagent.")
		}
	}
	return terms
}
