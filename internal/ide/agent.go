package ide

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/cc-ls/cc-ls/internal/agent"
	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/source"
)

// windows are round sizes to start from.
func windows() (terms []term) {
	for _, tokens := range []int{catalog.MinWindow, 150_000, 200_000, 300_000} {
		terms = append(terms, term{name: strconv.Itoa(tokens), literal: true})
	}
	return terms
}

func (d *Document) models() (terms []term) {
	for _, alias := range catalog.Aliases {
		doc := alias.Doc + " On Claude Code " + d.Target.High.String() + " that is " + code(alias.Target(d.Target.High).ID) + "."
		terms = append(terms, term{name: alias.Name, aliases: []string{alias.Name + catalog.LargeContextSuffix}, anyCase: true, doc: doc})
	}
	for _, model := range catalog.Models {
		context := catalog.StandardContext
		if model.Class == catalog.NativeModel {
			context = catalog.LargeContext
		}
		t := term{name: model.ID, aliases: []string{model.ID + catalog.LargeContextSuffix}, since: model.Since,
			doc: "A model whose usual context is " + source.Thousands(context) + " tokens."}
		if model.Retired {
			t.hide("It is retired: Claude Code runs the current `" + model.Family + "` in its place.")
		}
		terms = append(terms, t)
	}
	return terms
}

// tools returns the built-in tools, and offers those that a subagent can have.
func tools() []term {
	terms := make([]term, len(catalog.Tools))
	for i, tool := range catalog.Tools {
		t := term{name: tool.Name, aliases: tool.Aliases, since: tool.Since, doc: cmp.Or(tool.Doc, "A built-in tool.")}
		switch {
		case tool.Availability == catalog.SomeSessions:
			t.doc += " Only some sessions have it."
		case tool.Name == catalog.PlanModeTool:
			t.hide("A subagent gets it only with `permissionMode: plan`.")
		case tool.Availability == catalog.MainOnly:
			t.hide("A subagent never gets it; only an agent that is the main session does.")
		case tool.Instead != "":
			t.hide("It is retired; use `" + tool.Instead + "`.")
		case tool.Availability == catalog.Retired:
			t.hide("It is retired.")
		}
		terms[i] = t
	}
	return terms
}

func (d *Document) agentTools(definition *node) []term {
	terms := tools()
	if definition.valueOf("permissionMode") == "plan" {
		terms[slices.IndexFunc(terms, func(t term) bool { return t.is(catalog.PlanModeTool) })].hidden = false
	}
	for _, server := range d.mcpServers() {
		server.name = agent.MCPPrefix + strings.Map(toolNameRune, server.name)
		server.prefix = server.name + "__"
		terms = append(terms, server)
	}
	return terms
}

// toolNameRune replaces what the name of a tool can't hold.
func toolNameRune(r rune) rune {
	if r == '-' || ('a' <= r && r <= 'z') || ('A' <= r && r <= 'Z') || ('0' <= r && r <= '9') {
		return r
	}
	return '_'
}

func (d *Document) toolArguments(name string) []term {
	if tool := catalog.FindTool(name); tool != nil && tool.Name == "Agent" {
		return d.agentNames()
	}
	return nil
}
