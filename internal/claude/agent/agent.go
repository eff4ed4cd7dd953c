// Package agent holds what is particular to a subagent: its name, its model, its window and its tools.
package agent

import (
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/js"
	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/claude/markdown"
)

// Agent is one definition, as a client of one version reads it.
type Agent struct {
	*document.Document

	Name        string // Empty for a plugin agent that is named after its file.
	NameSpan    source.Span
	Description string
	Model       string // Empty when the agent names none.
	Window      int64  // Its autoCompactWindow, or zero.

	Tools      []Entry
	ListsTools bool // False when the agent gets every tool.
	Disallowed []Entry
	denied     map[string]bool // What Disallowed removes: tools, and MCP servers.
}

// Parse reads a Markdown file.
func Parse(text string, kind *catalog.Kind, v catalog.Version) *Agent {
	return New(markdown.Read(kind, text, v))
}

// New returns the agent that one definition gives, whether or not it loads.
func New(d *document.Document) *Agent {
	a := &Agent{
		Document:    d,
		Description: d.Value("description").Text,
		Model:       js.Trim(d.Value("model").Text),
		Window:      d.Value(catalog.KeyWindow).Number,
		Tools:       Entries(d.Text, d.Root.Get("tools")),
		Disallowed:  Entries(d.Text, d.Root.Get("disallowedTools")),
	}
	a.ListsTools = d.Root.Get("tools") != nil && !slices.ContainsFunc(a.Tools, Entry.IsStar)
	a.denied = deniedBy(a.Disallowed)
	name := d.Root.Get("name")
	if name != nil {
		a.Name = name.Text
		a.NameSpan = name.Span
	}
	switch {
	case d.Kind.Names != nil:
		a.Name = d.Entry.Key
		a.NameSpan = d.Entry.KeySpan
	case d.Kind.InPlugin():
		a.describePlugin(name)
	default:
		a.Description = strings.ReplaceAll(a.Description, `\n`, "\n")
	}
	return a
}

func (a *Agent) describePlugin(name *jsontree.Value) {
	if name != nil && name.Kind != jsontree.Null {
		a.Name = name.AsText()
	}
	if a.Version >= catalog.NameLengthLimited && js.Len(a.Name) > catalog.MaxNameUnits {
		a.Name = ""
	}
	a.Description = ""
	for _, key := range append([]string{"description"}, a.Kind.DescriptionKeys...) {
		value := a.Root.Get(key)
		if a.Description == "" && (value.Is(jsontree.String) || value.Is(jsontree.Number) || value.Is(jsontree.Bool)) {
			a.Description = js.Trim(value.AsText())
		}
	}
}

// HasServers reports whether the client takes any of the agent's MCP servers.
func (a *Agent) HasServers() bool {
	isTaken := func(item *jsontree.Value) bool { return !a.Drops(item) }
	return a.Value("mcpServers").OK && slices.ContainsFunc(a.Root.Get("mcpServers").Items, isTaken)
}

// HasOtherTools reports whether its memory or its own MCP servers give the agent tools.
func (a *Agent) HasOtherTools() bool { return a.Value("memory").OK || a.HasServers() }
