// Package agent builds a subagent as Claude Code does, from Markdown or from JSON.
package agent

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/cc-ls/cc-ls/frontmatter"
	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/js"
	"github.com/cc-ls/cc-ls/internal/jsontree"
	"github.com/cc-ls/cc-ls/internal/source"
)

// Format is one of the three ways to define an agent. Each has its own loader in the client.
type Format uint8

// The formats.
const (
	Project Format = iota // A Markdown file of a project, a user or an administrator.
	Plugin                // A Markdown file of a plugin.
	JSON                  // A definition for claude --agents.
)

// Agent is one definition, as a client of one version reads it.
type Agent struct {
	Format  Format
	Version catalog.Version

	// Fields is what was written, whether or not the client takes it. It is nil when there is a Problem.
	Fields  *jsontree.Value
	Problem *frontmatter.Problem
	YAML    source.Span   // The text between the fences.
	Rescued []source.Span // The values that the client put in quotes, to make the YAML parse.

	Loads       bool
	Name        string // Empty for a plugin agent that is named after its file.
	NameSpan    source.Span
	Description string
	Model       string // Empty when the agent names none.
	Window      int64  // Its autoCompactWindow, or zero.

	Tools      []Entry
	ListsTools bool // False when the agent gets every tool.
	Disallowed []Entry
	denied     map[string]bool // What Disallowed removes: tools, and MCP servers.

	Hooks   Nested
	Servers Nested
}

// Parse reads a Markdown file.
func Parse(text string, format Format, v catalog.Version) *Agent {
	doc := frontmatter.Parse(text, frontmatter.Options{ClaudeVersion: v.String()})
	a := &Agent{Format: format, Version: v, Problem: doc.Problem, YAML: source.Span(doc.YAML)}
	if doc.Problem != nil {
		a.Loads = format == Plugin && doc.Problem.Cause != frontmatter.TooLarge
		return a
	}
	a.Fields = a.convert(&frontmatter.Value{Kind: frontmatter.Map, Span: doc.YAML, Fields: doc.Fields})
	a.build(text)
	name := a.Fields.Get("name")
	if name != nil {
		a.NameSpan = name.Span
	}
	if format == Plugin {
		a.describePlugin(name)
		return a
	}
	if name.Is(jsontree.String) {
		a.Name = name.Text
	}
	a.Description = strings.ReplaceAll(a.Value("description").Text, `\n`, "\n")
	a.Loads = a.Name != "" && a.NameFault() == NameIsValid && a.Description != "" && !a.Hooks.fatal()
	return a
}

// ParseJSON reads the definitions for claude --agents, and returns them with the value that
// holds them. One invalid definition keeps all from loading.
func ParseJSON(text string, v catalog.Version) ([]*Agent, *jsontree.Value, *jsontree.SyntaxError) {
	root, err := jsontree.Parse(text)
	var agents []*Agent
	valid := true
	for member := range root.Effective() {
		a := &Agent{Format: JSON, Version: v, Fields: member.Value, Name: member.Key, NameSpan: member.KeySpan}
		a.build(text)
		a.Description = a.Value("description").Text
		valid = valid && a.isValidJSON()
		agents = append(agents, a)
	}
	for _, a := range agents {
		a.Loads = valid
	}
	return agents, root, err
}

func (a *Agent) isValidJSON() bool {
	for member := range a.Fields.Effective() {
		if key := a.Key(member.Key); key != nil && key.Since <= a.Version && !a.Value(key.Name).OK {
			return false
		}
	}
	return a.Description != "" && a.Value(catalog.Prompt.Name).OK && a.NameFault() == NameIsValid &&
		!a.Hooks.fatal() && !a.Servers.fatal()
}

func (a *Agent) build(text string) {
	a.Model = js.Trim(a.Value("model").Text)
	a.Window = a.Value("autoCompactWindow").Number
	a.Tools = Entries(text, a.Fields.Get("tools"))
	a.ListsTools = a.Fields.Get("tools") != nil && !slices.ContainsFunc(a.Tools, Entry.IsStar)
	a.Disallowed = Entries(text, a.Fields.Get("disallowedTools"))
	a.denied = deniedBy(a.Disallowed)
	if a.Format != Plugin {
		a.readHooks()
		a.readServers()
	}
}

func (a *Agent) describePlugin(name *jsontree.Value) {
	a.Loads = true
	if name != nil && name.Kind != jsontree.Null {
		if a.Name = name.AsText(); a.nameIsTooLong() {
			a.Name = ""
		}
	}
	for _, key := range append([]string{"description"}, catalog.PluginDescriptionKeys...) {
		value := a.Fields.Get(key)
		if a.Description == "" && (value.Is(jsontree.String) || value.Is(jsontree.Number) || value.Is(jsontree.Bool)) {
			a.Description = js.Trim(value.AsText())
		}
	}
}

// NameFault is a reason why the client refuses a name.
type NameFault uint8

// The faults of a name.
const (
	NameIsValid NameFault = iota
	NameStartsWithDash
	NameIsTooLong
	NameHasColon
)

// NameFault says whether the client refuses the agent's name.
func (a *Agent) NameFault() NameFault {
	switch {
	case a.Format != Plugin && strings.HasPrefix(a.Name, "-"):
		return NameStartsWithDash
	case a.Format == Project && a.nameIsTooLong():
		return NameIsTooLong
	case a.Format == Project && a.Version >= catalog.NameRejectsColon && strings.Contains(norm.NFKC.String(a.Name), ":"):
		return NameHasColon
	}
	return NameIsValid
}

func (a *Agent) nameIsTooLong() bool {
	return a.Version >= catalog.NameLengthLimited && js.Len(a.Name) > catalog.MaxNameUnits
}

var kinds = [...]jsontree.Kind{
	frontmatter.Null: jsontree.Null, frontmatter.Bool: jsontree.Bool, frontmatter.Number: jsontree.Number,
	frontmatter.String: jsontree.String, frontmatter.List: jsontree.Array, frontmatter.Map: jsontree.Object,
}

// convert gives YAML the form of JSON, so that one reader serves both.
func (a *Agent) convert(from *frontmatter.Value) *jsontree.Value {
	to := &jsontree.Value{Kind: kinds[from.Kind], Bool: from.Bool, Span: source.Span(from.Span), Text: from.Text, Number: from.Number}
	if from.Rescued {
		a.Rescued = append(a.Rescued, to.Span)
	}
	to.Items = slices.Grow(to.Items, len(from.Items))
	for i := range from.Items {
		to.Items = append(to.Items, a.convert(&from.Items[i]))
	}
	to.Members = slices.Grow(to.Members, len(from.Fields))
	for i := range from.Fields {
		field := &from.Fields[i]
		to.Add(jsontree.Member{Key: field.Key, KeySpan: source.Span(field.KeySpan), Value: a.convert(&field.Value)})
	}
	return to
}
