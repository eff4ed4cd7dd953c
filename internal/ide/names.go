package ide

import (
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/js"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/agent"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/skill"
	"github.com/cc-ls/cc-ls/internal/project"
)

// agentNames returns the agents that a session has.
func (d *Document) agentNames() (terms []term) {
	for _, found := range d.session().Names(catalog.NamesAgents).All() {
		terms = append(terms, d.defined(found, "An agent", found.Parsed().Agents[0].Description))
	}
	return withBuiltIn(terms, catalog.BuiltInAgents, "A built-in agent.")
}

func (d *Document) skills() (terms []term) {
	for _, found := range d.session().Names(catalog.NamesSkills).All() {
		t := d.defined(found, "A skill", found.Parsed().Skill.Description)
		_, bare, _ := strings.Cut(found.Name, ":")
		t.aliases = slices.DeleteFunc([]string{found.Alias, bare}, func(name string) bool { return name == "" })
		if found.Unlisted != skill.Listed {
			t.hide("An agent can't start with it, since Claude is not told of it.")
		}
		terms = append(terms, t)
	}
	return terms
}

func (d *Document) styles() (terms []term) {
	for _, style := range d.session().Names(catalog.NamesStyles).All() {
		terms = append(terms, d.defined(style, "An output style", ""))
	}
	return withBuiltIn(terms, catalog.BuiltInStyles, "A built-in output style.")
}

func (d *Document) mcpServers() (terms []term) {
	for _, server := range d.session().Names(catalog.NamesServers).All() {
		terms = append(terms, d.defined(server, "An MCP server", ""))
	}
	return terms
}

// serverTools returns the names that stand for all the tools of an MCP server.
func (d *Document) serverTools() []term {
	terms := d.mcpServers()
	for i, server := range terms {
		terms[i].name = agent.MCPPrefix + catalog.ToolNamePart(server.name)
		terms[i].prefix = terms[i].name + "__"
	}
	return terms
}

// defined returns the term for a name that the user has defined.
func (d *Document) defined(definition *project.Definition, what, description string) term {
	where := d.shortPath(definition.File.Path)
	doc := what + " in " + code(where) + "."
	description = js.Trim(description)
	if description != "" {
		doc += "\n\n" + code(source.LineAt(description, 0).In(description))
	}
	return term{
		name:       definition.Name,
		detail:     source.Printable(where),
		doc:        doc,
		definition: definition,
		hidden:     source.Printable(definition.Name) != definition.Name,
	}
}

func withBuiltIn(terms []term, names []string, doc string) []term {
	for _, name := range names {
		terms = append(terms, term{name: name, doc: doc})
	}
	return terms
}
