package ide

import (
	"cmp"
	"strconv"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/compaction"
)

// named returns the things that a key or a value can name. holder is the key or item that it stands below.
func (d *Document) named(subject catalog.Subject, holder *node) []term {
	switch subject {
	case catalog.NamesPermissions:
		return append(ruleTools(), d.serverTools()...)
	case catalog.NamesTools:
		return append(d.agentTools(holder), d.serverTools()...)
	case catalog.NamesModels:
		return d.models(holder)
	case catalog.NamesAgents:
		return d.agentNames()
	case catalog.NamesSkills:
		return d.skills()
	case catalog.NamesStyles:
		return d.styles()
	case catalog.NamesServers:
		return d.mcpServers()
	case catalog.NamesVariables:
		return variables()
	}
	return nil
}

// definition returns the map of the agent, or whatever else the file defines, that holds a node.
func (d *Document) definition(n *node) *node {
	for n.parent != nil && (d.Kind.Names == nil || n.parent.parent != nil) {
		n = n.parent
	}
	return n
}

// windows are round sizes to start from, each with its threshold.
func (d *Document) windows(key *node) (terms []term) {
	layers := d.layers()
	model := ""
	above := key.holder()
	if above != nil && !d.definesAgents() {
		model = above.text
	}
	for _, tokens := range []int64{catalog.MinWindow, 150_000, 200_000, 300_000} {
		value := strconv.FormatInt(tokens, 10)
		result := layers.Subagent("", d.definition(key).valueOf(catalog.KeyModel), tokens)
		if !d.definesAgents() {
			with := layers.Config
			window := compaction.Setting{Name: catalog.KeyWindow, Model: model, Value: value}
			with.Settings = append([]compaction.Setting{window}, with.Settings...)
			result = with.Main(model)
		}
		terms = append(terms, term{name: value, literal: true, detail: outcome(result)})
	}
	return terms
}

func (d *Document) models(holder *node) (terms []term) {
	if d.Kind.Syntax != catalog.SettingsJSON && holder.parent == d.definition(holder) {
		terms = append(terms, term{name: catalog.InheritModel, anyCase: true, detail: "the parent's model",
			doc: "The model of the conversation that starts this " + d.Kind.Noun + "."})
	}
	for _, alias := range catalog.Aliases {
		id := alias.Target(d.Target.High).ID
		terms = append(terms, term{
			name:    alias.Name,
			aliases: []string{alias.Name + catalog.LargeContextSuffix},
			anyCase: true,
			detail:  id,
			doc:     alias.Doc + " On Claude Code " + d.Target.High.String() + " that is " + code(id) + ".",
		})
	}
	for _, model := range catalog.Models {
		context := source.Thousands(catalog.StandardContext)
		if model.Class == catalog.NativeModel {
			context = source.Thousands(catalog.LargeContext)
		}
		t := term{
			name:    model.ID,
			aliases: []string{model.ID + catalog.LargeContextSuffix},
			since:   model.Since,
			detail:  context + " tokens of context",
			doc: "One version of " + code(model.Family) + ", which an update of Claude Code does not change. " +
				"Its usual context is " + context + " tokens.",
		}
		switch {
		case model.Retired:
			t.hide("It is retired: Claude Code runs the current " + code(model.Family) + " in its place.")
		case model.Withdrawn:
			t.hide("It is retired from Anthropic's API.")
		}
		terms = append(terms, t)
	}
	return terms
}

// tools returns the built-in tools, in the catalog's order.
func tools() []term {
	terms := make([]term, len(catalog.Tools))
	for i, tool := range catalog.Tools {
		terms[i] = term{name: tool.Name, aliases: tool.Aliases, since: tool.Since, detail: tool.Doc}
		terms[i].doc = cmp.Or(tool.Doc, "A built-in tool.")
		switch {
		case tool.Availability == catalog.SomeSessions:
			terms[i].doc += " Only some sessions have it."
		case tool.Instead != "":
			terms[i].hide("It is retired; use " + code(tool.Instead) + ".")
		case tool.Availability == catalog.Retired:
			terms[i].hide("It is retired.")
		}
	}
	return terms
}

// agentTools offers, in an agent, only the tools that a subagent can have.
func (d *Document) agentTools(holder *node) []term {
	terms := tools()
	for i, tool := range catalog.Tools {
		switch {
		case !d.definesAgents() || tool.Availability != catalog.MainOnly:
		case tool.Name != catalog.PlanModeTool:
			terms[i].hide("A subagent never gets it; only an agent that is the main session does.")
		case d.definition(holder).valueOf("permissionMode") != "plan":
			terms[i].hide("A subagent gets it only with `permissionMode: plan`.")
		}
	}
	return terms
}

func (d *Document) hookEvents() []term {
	terms := make([]term, len(catalog.HookEvents))
	for i, event := range catalog.HookEvents {
		terms[i] = term{name: event.Name, detail: event.Doc, since: event.Since}
		terms[i].doc = cmp.Or(event.Doc, "A hook event.")
		if event.Guard {
			terms[i].doc += " Its hooks can block the action."
		}
		if event.MainOnly && d.definesAgents() {
			terms[i].hide("It never runs for a subagent.")
		}
	}
	return terms
}

func variables() (terms []term) {
	for _, variable := range catalog.Variables {
		key := &catalog.Field{Name: variable.Name, Since: variable.Since, Doc: variable.Doc, Accepts: variable.Accepts}
		terms = append(terms, keyTerm(key))
	}
	return terms
}
