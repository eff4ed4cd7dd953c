package agent

import (
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/js"
	"github.com/cc-ls/cc-ls/internal/jsontree"
	"github.com/cc-ls/cc-ls/internal/source"
)

// MCPPrefix begins the name of every tool of an MCP server.
const MCPPrefix = "mcp__"

// Entry is one name in a list of tools or skills.
type Entry struct {
	Text string
	Span source.Span // Of the whole string, when escapes or folded lines hide the entry's own place.
}

// Entries splits a string, or each string of a list, at commas and spaces outside parentheses.
func Entries(text string, value *jsontree.Value) []Entry {
	if value == nil {
		return nil
	}
	items := value.Items
	if value.Kind == jsontree.String {
		items = []*jsontree.Value{value}
	}
	var entries []Entry
	for _, item := range items {
		from, inside := item.Span.Start, false
		for name := range strings.FieldsFuncSeq(item.Text, func(r rune) bool {
			inside = r == '(' || (inside && r != ')')
			return !inside && (r == ',' || r == ' ')
		}) {
			entry := Entry{js.Trim(name), item.Span}
			if entry.Text == "" {
				continue
			}
			if at := strings.Index(text[from:item.Span.End], entry.Text); at >= 0 {
				entry.Span = source.Span{Start: from + at, End: from + at + len(entry.Text)}
				from = entry.Span.End
			}
			entries = append(entries, entry)
		}
	}
	return entries
}

// IsStar reports whether the entry is the wildcard, which cancels its whole list.
func (e Entry) IsStar() bool { return e.Text == "*" }

// Name returns the entry without any closed parentheses after it.
func (e Entry) Name() string {
	if name, _, found := strings.Cut(e.Text, "("); found && name != "" && strings.HasSuffix(e.Text, ")") {
		return name
	}
	return e.Text
}

// Tool returns the built-in tool that the entry names, or nil.
func (e Entry) Tool() *catalog.Tool { return catalog.FindTool(e.Name()) }

// IsMCP reports whether the entry is a form that selects tools of one MCP server.
func (e Entry) IsMCP() bool {
	rest, found := strings.CutPrefix(e.Name(), MCPPrefix)
	server, tool, _ := strings.Cut(rest, "__")
	return found && server != "" && !strings.Contains(server, "*") && (tool == "*" || !strings.Contains(tool, "*"))
}

// Resolves reports whether an entry of the tools list can give this subagent a tool.
func (a *Agent) Resolves(e Entry) bool {
	tool := e.Tool()
	switch {
	case tool == nil:
		return e.IsMCP()
	case tool.Since > a.Version && tool.Name == e.Name():
		return false
	case tool.Name == catalog.PlanModeTool:
		return a.Value("permissionMode").Text == "plan"
	}
	return tool.Availability == catalog.Default || tool.Availability == catalog.SomeSessions
}

// NothingResolves reports whether the agent lists tools and gets none by that or any other key.
func (a *Agent) NothingResolves() bool {
	return a.ListsTools && len(a.Tools) > 0 && !slices.ContainsFunc(a.Tools, a.Resolves) &&
		!a.Value("memory").OK && len(a.Servers.Active) == 0
}

// Denies reports whether disallowedTools removes what an entry of the tools list names.
func (a *Agent) Denies(e Entry) bool {
	if slices.ContainsFunc(a.Disallowed, Entry.IsStar) {
		return false
	}
	return slices.ContainsFunc(a.Disallowed, func(denied Entry) bool {
		if tool := e.Tool(); tool != nil {
			return tool == denied.Tool()
		}
		server := strings.TrimSuffix(denied.Name(), "__*")
		return e.IsMCP() && (denied.Text == MCPPrefix+"*" || (denied.IsMCP() && strings.HasPrefix(e.Name()+"__", server+"__")))
	})
}

// Granted returns the tools that the subagent gets, when ListsTools is set. Its own MCP servers add more.
func (a *Agent) Granted() []string {
	entries := slices.Clone(a.Tools)
	if a.Value("memory").OK {
		for _, name := range catalog.MemoryTools {
			entries = append(entries, Entry{Text: name})
		}
	}
	var names []string
	for _, entry := range entries {
		name := entry.Name()
		if tool := entry.Tool(); tool != nil {
			name = tool.Name
		}
		if a.Resolves(entry) && !a.Denies(entry) && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}
