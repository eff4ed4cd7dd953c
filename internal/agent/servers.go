package agent

import (
	"slices"

	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/jsontree"
)

func (a *Agent) readServers() {
	servers := a.Fields.Get("mcpServers")
	if servers == nil {
		return
	}
	for _, item := range servers.Items {
		flaws := a.serverFlaws(item)
		a.Servers.add("this MCP server", a.Format == JSON, flaws...)
		switch {
		case len(flaws) > 0:
		case item.Kind == jsontree.String || len(slices.Collect(item.Effective())) == 1:
			a.Servers.Active = append(a.Servers.Active, item)
		default: // Well-formed, so found only when the agent starts.
			a.Servers.add("these MCP servers", false, Flaw{Span: Head(item), Problem: "an item must define exactly one server; give each its own item"})
		}
	}
}

func (a *Agent) serverFlaws(item *jsontree.Value) []Flaw {
	if item.Kind == jsontree.String {
		return nil
	}
	var flaws []Flaw
	wellShaped := item.Kind == jsontree.Object
	for server := range item.Effective() {
		wellShaped = wellShaped && server.Value.Kind == jsontree.Object
		flaws = append(flaws, a.shapeFlaws("a server", server.Value, catalog.Transports, catalog.ServerProperties)...)
	}
	if !wellShaped {
		return []Flaw{{Span: Head(item), Problem: "an item must be a server's name, or its name as a key with the definition nested below"}}
	}
	return flaws
}
