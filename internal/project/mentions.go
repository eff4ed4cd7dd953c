package project

import (
	"regexp"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/lazy"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/agent"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/claude/permission"
)

// Mention is a place where a file names an agent, a skill, an output style or an MCP server.
type Mention struct {
	Subject catalog.Subject
	Name    string
	Span    source.Span // Of the name alone, or of its whole entry where escapes hide its place.
	Form    MentionForm

	entry agent.Entry    // The value, the key or the entry of a list that holds the name.
	field *catalog.Field // Of a name that is a whole value or entry.
}

// EntrySpan returns the whole value, key or entry of a list that holds the name.
func (m Mention) EntrySpan() source.Span { return m.entry.Span }

// MentionForm says how a Mention is written.
type MentionForm uint8

// The forms of a Mention.
const (
	AsName     MentionForm = iota
	AsPrefix               // Skill(name:*), which is also how all of a plugin's are named.
	InToolName             // mcp__name__tool, in the form that catalog.ToolNamePart gives.
	OwnServer              // The key of a server that an agent defines for itself.
	InBody                 // subagent_type: name
	Typed                  // /name, which starts a prompt.
	MainAgent              // The agent that a plugin makes the main one. Its own prefix may be left off.
)

// Spell returns a name as it is written in this form.
func (f MentionForm) Spell(name string) string {
	if f == InToolName {
		return catalog.ToolNamePart(name)
	}
	return name
}

// Mentions returns every name in a document, whether or not the client takes the value that holds it.
func Mentions(d *document.Document) []Mention {
	m := &mentions{Document: d}
	for _, n := range d.Nodes {
		if n.Field != nil {
			m.node = n
			m.addKey()
			m.addValue()
		}
	}
	m.addCalls()
	for _, part := range d.Parts {
		m.found = append(m.found, Mentions(part)...)
	}
	return m.found
}

type mentions struct {
	*document.Document
	node  *document.Node
	found []Mention
}

// add takes a part of an entry's text for a name. A subject that no file defines is passed over.
func (m *mentions) add(mention Mention, in agent.Entry, part source.Span) {
	if part.Start == part.End || catalog.NamingOf(mention.Subject) == nil {
		return
	}
	mention.Name = part.In(in.Text)
	mention.Span = m.locate(in, part)
	mention.entry = in
	m.found = append(m.found, mention)
}

// locate finds a part of an entry's text in the file, where quotes, escapes and folded lines may shift it.
func (m *mentions) locate(in agent.Entry, part source.Span) source.Span {
	written := in.Span.In(m.Text)
	name := part.In(in.Text)
	if strings.Count(written, name) != strings.Count(in.Text, name) {
		value := jsontree.Value{Text: in.Text, Span: in.Span}
		inEscapes, _ := value.Locate(m.Text, part)
		return inEscapes
	}
	at := strings.LastIndex(written, in.Text)
	if at >= 0 {
		at += part.Start
	} else {
		earlier := strings.Count(in.Text[:part.Start], name)
		pieces := strings.SplitAfterN(written, name, earlier+2)
		at = len(written) - len(pieces[len(pieces)-1]) - len(name)
	}
	return source.Span{Start: in.Span.Start + at, End: in.Span.Start + at + len(name)}
}

func all(entry agent.Entry) source.Span { return source.Span{End: len(entry.Text)} }

func (m *mentions) addKey() {
	if m.node.IsItem() {
		return
	}
	key := agent.Entry{Text: m.node.Key, Span: m.node.KeySpan}
	holder := m.node.Parent.Field
	if holder.OneName && holder.Each == catalog.Server {
		m.add(Mention{Subject: catalog.NamesServers, Form: OwnServer}, key, all(key))
	} else {
		m.add(Mention{Subject: holder.Keys}, key, all(key))
	}
}

var manifestSettings = catalog.PluginManifest.Field("settings")

func (m *mentions) addValue() {
	if m.node.Field == catalog.Matcher {
		m.addMatcher()
		return
	}
	if m.node.Field == manifestSettings {
		m.addMainAgent(m.node.Value.Get(catalog.KeyAgent))
		return
	}
	if m.node.IsTopLevel() && m.node.Key == catalog.KeyInitialPrompt {
		prompt := agent.Entry{Text: m.node.Value.Text, Span: m.node.Value.Span}
		m.addEach(Mention{Subject: catalog.NamesSkills, Form: Typed}, prompt, all(prompt), typedCommand())
		return
	}
	for form := m.node.Field; form != nil; form = form.Or {
		if form.Values == 0 {
			continue
		}
		for _, entry := range m.entries(form) {
			m.addEntry(form, entry)
		}
	}
}

func (m *mentions) entries(form *catalog.Field) []agent.Entry {
	value := m.node.Value
	switch {
	case form.Type == catalog.Names:
		return agent.Entries(m.Text, value)
	case value.Is(jsontree.String):
		return []agent.Entry{{Text: value.Text, Span: value.Span}}
	}
	return nil
}

func (m *mentions) addMainAgent(value *jsontree.Value) {
	if value.Is(jsontree.String) {
		entry := agent.Entry{Text: value.Text, Span: value.Span}
		m.add(Mention{Subject: catalog.NamesAgents, Form: MainAgent, field: catalog.PluginMainAgent}, entry, all(entry))
	}
}

// rules returns the entries of the document that are tools or permission rules.
func (m *mentions) rules() (entries []agent.Entry) {
	for _, n := range m.Nodes {
		m.node = n
		for form := n.Field; form != nil; form = form.Or {
			if takesRules(form) {
				entries = append(entries, m.entries(form)...)
			}
		}
	}
	return entries
}

func takesRules(form *catalog.Field) bool {
	return form.Values == catalog.NamesTools || form.Values == catalog.NamesPermissions
}

func (m *mentions) addEntry(form *catalog.Field, entry agent.Entry) {
	mention := Mention{Subject: form.Values, field: form}
	switch {
	case takesRules(form):
		m.addRule(entry)
	case form == catalog.PluginMainAgent:
		m.addMainAgent(m.node.Value)
	case form.Values == catalog.NamesAgents && m.Kind.Defines == catalog.NamesAgents:
		m.addEach(mention, entry, all(entry), betweenCommas())
	default:
		m.add(mention, entry, all(entry))
	}
}

// The first group that takes part in a match of these is a name.
var (
	betweenCommas = lazy.Regexp(`([^,\s](?:[^,]*[^,\s])?)`)
	skillInRule   = lazy.Regexp(`^\s*/?(\S+?)(?::\*)?(?:\s|$)`)
	typedCommand  = lazy.Regexp(`^\s*/(\S+)`)
	serverInTool  = lazy.Regexp(`\bmcp__([\w-]+?)(?:__|[^\w-]|$)`)
	serverChoices = lazy.Regexp(`\bmcp__\((?:\?:)?([\w|-]+)\)`)
	alternatives  = lazy.Regexp(`(?:\(\?:)?([^|,^$()\s](?:[^|,^$()]*[^|,^$()\s])?)`)
	agentInCall   = lazy.Regexp("^subagent_type(?:" + equals + "|[`*]*[ \t]+\\**)" + quotedName +
		"|^subagent_type" + equals + `([\pL\pN_](?:[\pL\pM\pN_.:-]*[\pL\pM\pN_])?)`)
)

// Parts of agentInCall. Either side may be bold, code, or in quotes, which JSON within a string escapes.
const (
	equals     = "[\\\\\"'`*]*[ \t]*[:=]\\**[ \t]*\\**"
	quotedName = "(?:\\\\?\"([^\\\\\"\n]+)\\\\?\"|'([^'\n]+)'|`[\"']?([^`\"'\n]+)[\"']?`)"
)

// partsOf returns the names that an expression finds within a part of a text.
func partsOf(text string, within source.Span, expression *regexp.Regexp) []source.Span {
	var parts []source.Span
	for _, match := range expression.FindAllStringSubmatchIndex(within.In(text), -1) {
		groups := match[2:]
		first := slices.IndexFunc(groups, func(offset int) bool { return offset >= 0 })
		parts = append(parts, source.Span{Start: within.Start + groups[first], End: within.Start + groups[first+1]})
	}
	return parts
}

func (m *mentions) addEach(mention Mention, in agent.Entry, within source.Span, expression *regexp.Regexp) {
	for _, part := range partsOf(in.Text, within, expression) {
		m.add(mention, in, part)
	}
}

// addRule reads a tool or a permission rule: mcp__server__tool, Agent(a, b) or Skill(name *).
func (m *mentions) addRule(entry agent.Entry) {
	rule, _ := permission.Parse(entry.Text)
	if _, _, isMCP := rule.MCP(); isMCP {
		tool := source.Span{End: len(rule.Tool)}
		m.addEach(Mention{Subject: catalog.NamesServers, Form: InToolName}, entry, tool, serverInTool())
	}
	mention := Mention{Subject: catalog.NamedInRules(rule.Tool)}
	if rule.Pattern == "" || mention.Subject == 0 {
		return
	}
	pattern := source.Span{Start: len(rule.Tool) + len("("), End: len(entry.Text) - len(")")}
	input := slices.Index(catalog.RuleInputs(rule.Tool), rule.Parameter())
	if input > 0 {
		return // It tests something other than the name.
	}
	if input == 0 && !strings.HasSuffix(rule.Pattern, rule.Parameter()+":*") {
		pattern.Start += strings.IndexByte(rule.Pattern, ':') + len(":")
	}
	if mention.Subject != catalog.NamesSkills {
		m.addEach(mention, entry, pattern, betweenCommas())
		return
	}
	if strings.HasSuffix(rule.Pattern, ":*") {
		mention.Form = AsPrefix
	}
	m.addEach(mention, entry, pattern, skillInRule())
}

func (m *mentions) addMatcher() {
	event := catalog.FindHookEvent(m.node.Parent.Parent.Key)
	matcher := agent.Entry{Text: m.node.Value.Text, Span: m.node.Value.Span}
	switch {
	case event == nil:
	case event.MatchesTools:
		server := Mention{Subject: catalog.NamesServers, Form: InToolName}
		m.addEach(server, matcher, all(matcher), serverInTool())
		for _, choices := range partsOf(matcher.Text, all(matcher), serverChoices()) {
			m.addEach(server, matcher, choices, alternatives())
		}
	default:
		m.addEach(Mention{Subject: event.Matches}, matcher, all(matcher), alternatives())
	}
}

const agentParameter = "subagent_type"

// MayCallAgents reports whether a text has the parameter that names an agent.
func MayCallAgents(text string) bool {
	// In prose "s" is common and "_" is rare, so the first search is many times faster.
	return strings.Contains(text, "_type") && strings.Contains(text, agentParameter)
}

// addCalls finds the agents that a body tells Claude to start.
func (m *mentions) addCalls() {
	const longest = 1024 // Bounds the work on a line that repeats the word.
	rest := m.Body
	if m.Kind == catalog.Instructions {
		rest = source.Span{End: len(m.Text)}
	}
	for MayCallAgents(rest.In(m.Text)) {
		at := strings.Index(rest.In(m.Text), agentParameter)
		call := source.Span{Start: rest.Start + at, End: min(rest.Start+at+longest, rest.End)}
		for _, name := range partsOf(m.Text, call, agentInCall()) {
			entry := agent.Entry{Text: name.In(m.Text), Span: name}
			m.add(Mention{Subject: catalog.NamesAgents, Form: InBody}, entry, all(entry))
		}
		rest.Start = call.Start + len(agentParameter)
	}
}
