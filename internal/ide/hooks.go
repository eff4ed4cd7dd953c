package ide

import (
	"cmp"
	"slices"

	"github.com/cc-ls/cc-ls/internal/catalog"
)

var groupKeys = []term{
	{name: "matcher", doc: "Limits this group to what matches, such as a tool's name. Case matters.", accepts: "a pattern"},
	{name: "hooks", doc: "The handlers that run.", accepts: "a list of maps with a type", block: true},
}

// hookSlot returns what may stand at path below "hooks": events, groups, then handlers.
func hookSlot(path []*node, n *node) slot {
	if len(path) == 0 {
		return slot{keys: hookEvents()}
	}
	event := catalog.FindHookEvent(path[0].text)
	switch {
	case event == nil:
		return slot{}
	case len(path) == 1:
		return slot{keys: groupKeys}
	case path[1].text == "matcher" && event.MatchesTools:
		return slot{values: tools(), separators: "|"}
	case path[1].text == "hooks":
		return shapeSlot(catalog.Handlers, catalog.HandlerProperties, path[2:], n)
	}
	return slot{}
}

func hookEvents() []term {
	terms := make([]term, len(catalog.HookEvents))
	for i, event := range catalog.HookEvents {
		terms[i] = term{name: event.Name, doc: cmp.Or(event.Doc, "A hook event."),
			accepts: "a list of hook groups", since: event.Since, block: true}
		if event.Guard {
			terms[i].doc += " Its hooks can block the action, so a flaw in one makes Claude Code skip the whole agent."
		}
		if event.MainOnly {
			terms[i].hide("It never runs for a subagent.")
		}
	}
	return terms
}

// shapeSlot returns what may stand at path in a map whose "type" key selects its other keys.
func shapeSlot(shapes []catalog.Shape, common []catalog.Property, path []*node, n *node) slot {
	owner := n.parent
	if len(path) > 0 {
		owner = path[0].parent
	}
	chosen := owner.valueOf("type")
	properties := []catalog.Property{{Name: "type", Form: catalog.OneOf, Values: catalog.Types(shapes)}}
	for _, shape := range shapes {
		if slices.Contains(shape.Types, chosen) || (chosen == "" && shape.Implicit) {
			properties = append(properties, shape.Properties...)
		}
	}

	var s slot
	for _, property := range append(properties, common...) {
		switch {
		case len(path) == 0:
			s.keys = append(s.keys, term{name: property.Name, doc: property.Doc(), accepts: property.Accepts(), since: property.Since, hidden: property.Internal})
		case len(path) > 1 || path[0].text != property.Name:
		case property.Form == catalog.Flag:
			s.values = booleans
		case property.Form == catalog.OneOf:
			s.values = words(property.Values...)
		}
	}
	return s
}
