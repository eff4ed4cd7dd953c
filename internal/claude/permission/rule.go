// Package permission reads permission rules, such as Bash(git *), as the client does.
package permission

import (
	"strings"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// List is the key of the list that holds a rule.
type List string

// The lists of rules.
const (
	Allow List = "allow"
	Ask   List = "ask"
	Deny  List = "deny"
)

const (
	mcpPrefix  = "mcp__"
	prefixMark = ":*"
)

// Rule is Tool, or Tool(Pattern).
type Rule struct {
	Tool    string
	Pattern string // As written, escapes included.
	Closed  bool   // It has parentheses, which may be empty.
}

// Parse splits a rule. When its parentheses are out of place, ok is false and the whole text is the tool.
func Parse(text string) (rule Rule, ok bool) {
	opens, closes := parentheses(text)
	if len(opens)+len(closes) == 0 {
		return Rule{Tool: text}, true
	}
	endsClosed := len(closes) > 0 && closes[len(closes)-1] == len(text)-1
	if len(opens) == 0 || !endsClosed || strings.ContainsAny(text[:opens[0]], "()") {
		return Rule{Tool: text}, false
	}
	return Rule{Tool: text[:opens[0]], Pattern: text[opens[0]+1 : len(text)-1], Closed: true}, true
}

func (r Rule) String() string {
	if r.Pattern == "" {
		return r.Tool
	}
	return r.Tool + "(" + r.Pattern + ")"
}

// Whole reports whether the rule is about every call of its tool.
func (r Rule) Whole() bool { return r.Pattern == "" || r.Pattern == "*" }

// MCP returns the server and the tool of a rule about an MCP server. The tool may be empty.
func (r Rule) MCP() (server, tool string, ok bool) {
	rest, found := strings.CutPrefix(r.Tool, mcpPrefix)
	server, tool, _ = strings.Cut(rest, "__")
	return server, tool, found && server != ""
}

// Parameter returns the input that a rule such as Agent(model:opus) tests, or "". Only ask and deny have that form.
func (r Rule) Parameter() string {
	name, value, _ := strings.Cut(r.Pattern, ":")
	name = strings.TrimSpace(name)
	isDrive := len(name) == 1 && strings.HasPrefix(value, `\`)
	isURL := strings.HasPrefix(name, "http") && strings.HasPrefix(value, "//")
	if isDrive || isURL || strings.TrimSpace(value) == "" || !only(name, ".-") {
		return ""
	}
	return name
}

// syntax returns how the patterns of the rule's tool are written.
func (r Rule) syntax() catalog.RuleSyntax {
	syntax := catalog.FindRuleSyntax(r.Tool)
	if syntax == nil {
		return catalog.RuleSyntax{}
	}
	return *syntax
}

// unescaped returns where a character stands without a backslash to escape it.
func unescaped(text string, char byte) (places []int) {
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case char:
			places = append(places, i)
		}
	}
	return places
}

func parentheses(text string) (opens, closes []int) {
	return unescaped(text, '('), unescaped(text, ')')
}

func balanced(text string) bool {
	opens, closes := parentheses(text)
	return len(opens) == len(closes)
}

// only reports whether text is made of ASCII letters, digits, underscores and the extra characters.
func only(text, extra string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool {
		word := r == '_' || ('0' <= r && r <= '9') || ('a' <= r && r <= 'z') || ('A' <= r && r <= 'Z')
		return !word && !strings.ContainsRune(extra, r)
	})
}
