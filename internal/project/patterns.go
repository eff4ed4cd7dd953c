package project

import (
	"regexp"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/lazy"
	"github.com/cc-ls/cc-ls/internal/claude/agent"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/claude/permission"
)

// Pattern is a hook's matcher or a rule's wildcard. It can fit a name without spelling it out.
type Pattern struct {
	Text string

	subject    catalog.Subject
	ofTools    bool           // It is tested against the names of a server's tools.
	expression *regexp.Regexp // Nil when Go can't read it, and then it fits nothing.
}

// Fits reports whether the pattern takes in what has that name. Of a server, it must take in any tool.
func (p Pattern) Fits(subject catalog.Subject, name string) bool {
	if p.ofTools {
		name = agent.MCPPrefix + catalog.ToolNamePart(name) + "__tool"
	}
	return subject == p.subject && p.expression != nil && p.expression.MatchString(name)
}

// Patterns returns those of a document.
func Patterns(d *document.Document) (patterns []Pattern) {
	add := func(pattern Pattern, expression string) {
		pattern.expression, _ = regexp.Compile(expression)
		patterns = append(patterns, pattern)
	}
	for _, n := range d.Nodes {
		if n.Field != catalog.Matcher {
			continue
		}
		event := catalog.FindHookEvent(n.Parent.Parent.Key)
		switch {
		case event == nil:
		case event.MatchesTools:
			add(Pattern{Text: n.Value.Text, subject: catalog.NamesServers, ofTools: true}, fromMatcher(n.Value.Text))
		default:
			add(Pattern{Text: n.Value.Text, subject: event.Matches}, fromMatcher(n.Value.Text))
		}
	}
	m := &mentions{Document: d}
	for _, entry := range m.rules() {
		rule, _ := permission.Parse(entry.Text)
		subject := catalog.NamedInRules(rule.Tool)
		_, _, isMCP := rule.MCP()
		switch {
		case isMCP && strings.Contains(rule.Tool, "*"):
			add(Pattern{Text: entry.Text, subject: catalog.NamesServers, ofTools: true}, fromWildcard(rule.Tool))
		case subject != 0 && strings.Contains(rule.Pattern, "*"):
			add(Pattern{Text: entry.Text, subject: subject}, fromWildcard(rule.Pattern))
		}
	}
	for _, part := range d.Parts {
		patterns = append(patterns, Patterns(part)...)
	}
	return patterns
}

// The client reads such a matcher as a list of exact names.
var listOfNames = lazy.Regexp(`^[\w|, -]*$`)

func fromMatcher(text string) string {
	if listOfNames().MatchString(text) {
		return "^(?:" + strings.NewReplacer(",", "|", " ", "").Replace(text) + ")$"
	}
	return text
}

func fromWildcard(text string) string {
	return "^" + strings.ReplaceAll(regexp.QuoteMeta(text), `\*`, ".*") + "$"
}
