package ide

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/cc-ls/cc-ls/internal/agent"
	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/js"
	"github.com/cc-ls/cc-ls/internal/jsontree"
	"github.com/cc-ls/cc-ls/internal/source"
)

// agentNames returns the agents that a session has.
func (d *Document) agentNames() (terms []term) {
	for _, definition := range d.Project.Roster(d.session(), d.layers()) {
		at := Location{definition.Path, definition.Agent.NameSpan}
		terms = d.addName(terms, definition.Name, "An agent", definition.Agent.Description, at)
	}
	for _, name := range catalog.BuiltInAgents {
		if !slices.ContainsFunc(terms, func(t term) bool { return t.is(name) }) {
			terms = append(terms, term{name: name, doc: "A built-in agent."})
		}
	}
	return terms
}

// skills returns the skills of the plugin, the project and the user. Their folders name them.
func (d *Document) skills() (terms []term) {
	folders := []string{filepath.Join(d.session(), ".claude"), filepath.Join(d.Project.Root, ".claude")}
	if d.Kind == catalog.PluginAgent {
		folders = slices.Insert(folders, 0, Home(d.Project.Host, d.Path))
	}
	if user := d.Project.Host.ConfigDir(); user != "" {
		folders = append(folders, user)
	}
	for _, folder := range folders {
		entries, _ := os.ReadDir(filepath.Join(folder, "skills")) // Most have no such folder.
		for _, entry := range entries {
			path := filepath.Join(folder, "skills", entry.Name(), "SKILL.md")
			if text, err := d.Project.Read(path); err == nil {
				skill := agent.Parse(text, catalog.PluginAgent, d.Target.High) // That loader asks for no key.
				terms = d.addName(terms, entry.Name(), "A skill", skill.Description, Location{path, skill.NameSpan})
			}
		}
	}
	return terms
}

// mcpServers returns the servers that the project configures.
func (d *Document) mcpServers() (terms []term) {
	for _, folder := range []string{d.session(), d.Project.Root} {
		path := filepath.Join(folder, ".mcp.json")
		text, _ := d.Project.Read(path) // A missing or broken file names none.
		root, _ := jsontree.Parse(text)
		for server := range root.Get("mcpServers").Effective() {
			terms = d.addName(terms, server.Key, "An MCP server", "", Location{path, server.KeySpan})
		}
	}
	return terms
}

// serverTools returns the names that stand for all the tools of an MCP server.
func (d *Document) serverTools() []term {
	terms := d.mcpServers()
	for i, server := range terms {
		terms[i].name = agent.MCPPrefix + notInAToolName.ReplaceAllString(server.name, "_")
		terms[i].prefix = terms[i].name + "__"
	}
	return terms
}

var notInAToolName = regexp.MustCompile(`[^\w-]`)

// addName adds a name that the user has defined, unless an earlier definition has it.
func (d *Document) addName(terms []term, name, what, description string, at Location) []term {
	if slices.ContainsFunc(terms, func(t term) bool { return t.name == name }) {
		return terms
	}
	doc := what + " in " + code(d.shortPath(at.Path)) + "."
	if description = js.Trim(description); description != "" {
		doc += "\n\n" + code(source.LineAt(description, 0).In(description))
	}
	return append(terms, term{name: name, detail: d.shortPath(at.Path), doc: doc, definition: &at, hidden: source.Printable(name) != name})
}
