package agent

import (
	"slices"
	"strings"
	"unicode"

	"github.com/cc-ls/cc-ls/internal/base/js"
	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// MCPPrefix begins the name of every tool of an MCP server.
const MCPPrefix = "mcp__"

// AllMCP stands for every MCP tool, but only in disallowedTools.
const AllMCP = MCPPrefix + "*"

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
	const lookAhead = 1024 // An entry that is not this near to the last is hidden.
	var entries []Entry
	for _, item := range items {
		from := item.Span.Start
		inside := false
		for name := range strings.FieldsFuncSeq(item.Text, func(r rune) bool {
			inside = r == '(' || (inside && r != ')')
			return !inside && (r == ',' || r == ' ')
		}) {
			entry := Entry{js.Trim(name), item.Span}
			if entry.Text == "" {
				continue
			}
			near := text[from:min(item.Span.End, from+len(entry.Text)+lookAhead)]
			at := strings.Index(near, entry.Text)
			if at >= 0 {
				entry.Span = source.Span{Start: from + at, End: from + at + len(entry.Text)}
				from = entry.Span.End
			}
			entries = append(entries, entry)
		}
	}
	return entries
}

// HasProse reports whether a list has a word that is no tool and that only a space parts from the
// entry before it, as in "Bash is forbidden". What follows a # is a comment.
func HasProse(text string, entries []Entry) bool {
	for i := 1; i < len(entries) && !strings.HasPrefix(entries[i].Text, "#"); i++ {
		e := entries[i]
		from := entries[i-1].Span.End
		words := strings.FieldsFunc(e.Text, func(r rune) bool { return !unicode.IsLetter(r) })
		isWord := len(words) > 0 && words[0] != "mcp" && catalog.FindTool(words[0]) == nil
		if isWord && from < e.Span.Start && strings.Trim(text[from:e.Span.Start], " ") == "" {
			return true
		}
	}
	return false
}

// IsStar reports whether the entry is the wildcard, which cancels its whole list.
func (e Entry) IsStar() bool { return e.Text == "*" }

// Name returns the entry without any closed parentheses after it.
func (e Entry) Name() string {
	name, _, found := strings.Cut(e.Text, "(")
	if found && name != "" && strings.HasSuffix(e.Text, ")") {
		return name
	}
	return e.Text
}

// Tool returns the built-in tool that the entry names, or nil.
func (e Entry) Tool() *catalog.Tool { return catalog.FindTool(e.Name()) }

// IsMCP reports whether the entry is a form that selects tools of one MCP server.
func (e Entry) IsMCP() bool {
	rest, found := strings.CutPrefix(e.Name(), MCPPrefix)
	if !found || strings.ContainsAny(rest, "\t\n;|[]\"'`") { // No tool's name has these, and they don't separate names.
		return false
	}
	server, tool, _ := strings.Cut(rest, "__")
	return server != "" && !strings.Contains(server, "*") && (tool == "*" || !strings.Contains(tool, "*"))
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
	return a.ListsTools && len(a.Tools) > 0 && !slices.ContainsFunc(a.Tools, a.Resolves) && !a.HasOtherTools()
}

// Canonical returns the entry's name, with an alias resolved.
func (e Entry) Canonical() string {
	if tool := e.Tool(); tool != nil {
		return tool.Name
	}
	return e.Name()
}

func deniedBy(disallowed []Entry) map[string]bool {
	if len(disallowed) == 0 || slices.ContainsFunc(disallowed, Entry.IsStar) {
		return nil
	}
	denied := map[string]bool{}
	for _, e := range disallowed {
		if e.Tool() != nil || e.IsMCP() || e.Text == AllMCP {
			denied[e.selection()] = true
		}
	}
	return denied
}

// selection is the same for all the ways to name one tool, or one whole MCP server.
func (e Entry) selection() string { return strings.TrimSuffix(e.Canonical(), "__*") }

// Denies reports whether disallowedTools removes what an entry of the tools list names.
func (a *Agent) Denies(e Entry) bool {
	if !e.IsMCP() {
		return e.Tool() != nil && a.denied[e.selection()]
	}
	server, _, _ := strings.Cut(strings.TrimPrefix(e.Name(), MCPPrefix), "__")
	return a.denied[e.selection()] || a.denied[MCPPrefix+server] || a.denied[Entry{Text: AllMCP}.selection()]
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
	seen := map[string]bool{}
	for _, entry := range entries {
		if name := entry.Canonical(); a.Resolves(entry) && !a.Denies(entry) && !seen[name] {
			names = append(names, name)
			seen[name] = true
		}
	}
	return names
}

// IsToolList reports whether a line ends like a list of tools, whatever has become of its key.
func IsToolList(line string) bool {
	words := strings.FieldsFunc(line, func(r rune) bool {
		return r != '_' && r != '*' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	isTool := func(word string) bool {
		return catalog.FindTool(strings.TrimLeftFunc(word, unicode.IsLower)) != nil || strings.Contains(word, MCPPrefix)
	}
	first := slices.IndexFunc(words, isTool)
	if first < 0 {
		return false
	}
	// Prose may begin with "Read" or "Write", and may name one tool.
	tool := words[first]
	endsLine := first == len(words)-1 || strings.Contains(line, tool+"(") || strings.Contains(line, tool+" #")
	isAlone := first <= 1 && endsLine
	hasAnother := slices.ContainsFunc(words[first+1:], isTool)
	isKey := func(word string) bool { return strings.EqualFold(word, "tools") }
	followsKey := strings.Contains(line, ": "+tool) || slices.ContainsFunc(words[:first], isKey)
	return isAlone || hasAnother || followsKey
}
