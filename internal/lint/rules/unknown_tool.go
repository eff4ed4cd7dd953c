package rules

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/agent"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/spelling"
	"github.com/cc-ls/cc-ls/internal/lint"
)

var unknownTool = &Rule{
	Name:    "unknown-tool",
	Summary: "An entry of `tools` or `disallowedTools` matches no tool.",
	Help: "Names are case-sensitive and are separated by commas or spaces. The only wildcards are `*` alone in " +
		"`tools`, `mcp__server__*`, and `mcp__*` in `disallowedTools`. Claude Code drops an entry that matches " +
		"nothing, and refuses to start an agent when none matches. An MCP server may come from an account or a " +
		"launch flag, so cc-ls takes any `mcp__server__tool`. List a newer tool under `extra-tools` in " +
		"`.cc-ls.yaml`.",
	Example: agentExample("tools: Read, Wirte", "tools: Read, Write"),
	kinds:   agentKinds,
	run:     lint.EachMap(checkToolNames),
}

// toolList is one of an agent's two lists of tools, with what it costs to lose an entry.
type toolList struct {
	value   *jsontree.Value
	entries []agent.Entry
	denies  bool
	foreign bool // Some entry resembles no tool.
	effect  lint.Effect
	// fatal says, as the start of a message, what follows when no entry works.
	fatal string
}

func toolLists(p *lint.Pass) []toolList {
	var lists []toolList
	if p.Agent.ListsTools && (!p.Kind.Strict || p.Value("tools").OK) {
		list := toolList{value: p.Root.Get("tools"), entries: p.Agent.Tools, effect: lint.Ignored}
		isExtra := func(entry agent.Entry) bool { return isExtraTool(p, entry) }
		if p.Agent.NothingResolves() && !slices.ContainsFunc(p.Agent.Tools, isExtra) {
			list.effect = lint.Fails
			list.fatal = "this agent can't start, since no entry gives it a tool: "
			if p.Version < catalog.NoToolsRefusesSpawn {
				list.effect = lint.Ignored
				list.fatal = "this agent gets no tools: "
			}
		}
		lists = append(lists, list)
	}
	if p.Value("disallowedTools").OK {
		lists = append(lists, toolList{
			value:   p.Root.Get("disallowedTools"),
			entries: p.Agent.Disallowed,
			denies:  true,
			effect:  lint.Ignored,
		})
	}
	return lists
}

func isExtraTool(p *lint.Pass, e agent.Entry) bool {
	return slices.Contains(p.Config.ExtraTools, e.Name())
}

// report says that the client drops what, and gives the cause and the cure in d.Message.
func (l toolList) report(p *lint.Pass, what string, d lint.Diagnostic) {
	d.Effect = l.effect
	switch {
	case l.fatal != "":
		d.Message = l.fatal + "Claude Code drops " + what + d.Message
	case l.denies:
		d.Message = "Claude Code removes no tool for " + what + d.Message
	default:
		d.Message = "Claude Code gives this agent no tool for " + what + d.Message
	}
	p.Report(d)
}

func checkToolNames(p *lint.Pass) {
	checkExceptions(p)
	for _, list := range toolLists(p) {
		var strangers []agent.Entry
		toldOfSeparators := false
		list.foreign = slices.ContainsFunc(list.entries, resemblesNoTool)
		for _, entry := range list.entries {
			switch {
			case entry.Tool() != nil, entry.IsMCP(), isExtraTool(p, entry):
			case list.denies && entry.Text == agent.AllMCP:
			case len(runTogether(entry)) > 0:
				if !toldOfSeparators {
					reportSeparators(p, list, entry)
				}
				toldOfSeparators = true
			case !explainEntry(p, list, entry):
				strangers = append(strangers, entry)
			}
		}
		if len(strangers) > 0 {
			reportStrangers(p, list, strangers)
		}
	}
}

// exceptionWords are what people put before a tool, to take it away from "*".
var exceptionWords = []string{"except", "excluding", "but", "without", "minus", "not", "no", "!"}

// checkExceptions reports a list such as "*, !Bash", of which the client reads only the wildcard.
func checkExceptions(p *lint.Pass) {
	if p.Agent.ListsTools || !p.Value("tools").OK {
		return
	}
	isBoundary := func(r rune) bool { return strings.ContainsRune(" (),", r) }
	followsWord := false
	for _, entry := range p.Agent.Tools {
		for _, word := range strings.FieldsFunc(entry.Text, isBoundary) {
			bare := agent.Entry{Text: strings.TrimLeft(word, "!-")}
			isException := followsWord || bare.Text != word
			if isException && (bare.Tool() != nil || bare.IsMCP()) && !p.Agent.Denies(bare) {
				p.Report(lint.Diagnostic{
					Span:     entry.Span,
					Severity: lint.Error,
					Effect:   lint.Ignored,
					Message: `"*" takes no exceptions, so this agent still gets ` + source.Quote(bare.Text) +
						`; name it in "disallowedTools"`,
				})
				return
			}
			followsWord = slices.Contains(exceptionWords, strings.ToLower(word))
		}
	}
}

func resemblesNoTool(entry agent.Entry) bool {
	return entry.Tool() == nil && !entry.IsMCP() && meantTool(entry.Name()) == ""
}

// runTogether returns the tools in an entry that holds nothing but tools and wrong separators.
func runTogether(entry agent.Entry) []string {
	isSeparator := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(";|[]\"'`，、.+&“”", r) }
	names := strings.FieldsFunc(entry.Text, isSeparator)
	for _, name := range names {
		part := agent.Entry{Text: name}
		if part.Tool() == nil && !part.IsMCP() {
			return nil
		}
	}
	return names
}

func reportSeparators(p *lint.Pass, list toolList, first agent.Entry) {
	d := lint.Diagnostic{Span: first.Span, Severity: lint.Error, Message: "; separate bare names with commas"}
	var names []string
	for _, entry := range list.entries {
		parts := runTogether(entry)
		if parts == nil {
			parts = []string{entry.Text}
		}
		names = append(names, parts...)
	}
	joined := strings.Join(names, ", ")
	raw := list.value.Span.In(p.Text)
	if list.value.Kind == jsontree.String && !strings.ContainsAny(joined+raw, ":#*&") {
		d.Fixes = replace(list.value.Span, joined, !agent.HasProse(p.Text, list.entries))
	}
	list.report(p, source.Quote(first.Text), d)
}

// explainEntry reports an entry whose mistake is plain, and returns whether it did.
func explainEntry(p *lint.Pass, list toolList, entry agent.Entry) bool {
	d := lint.Diagnostic{Span: entry.Span, Severity: lint.Error}
	name := entry.Name()
	capital := unicode.IsUpper(rune(name[0]))
	meant := meantTool(name)
	switch {
	case entry.IsStar():
		d.Message = `Claude Code ignores all of "disallowedTools" when it holds "*"; ` +
			`name the tools, or write "tools: []"`
		d.Effect = lint.Ignored
		p.Report(d)
		return true
	case name[0] == '(' && strings.Contains(name, "*"):
		d.Severity = lint.Warning
		d.Message = "; a pattern follows its tool with no space, and even then doesn't narrow it"
	case strings.Contains(name, "(") && name[0] != '(' && !strings.Contains(name, ")"):
		d.Message = `; close its "("`
	case strings.Contains(name, "*") && !strings.Contains(name, "/"):
		d.Message = "; names take no wildcard, except as in mcp__server__*"
		if list.fatal == "" && !list.denies {
			d.Severity = lint.Warning
		}
	case meant == "", list.foreign && !capital && spelling.Fold(name) != spelling.Fold(meant):
		return false // Among other programs, "dash" or "head" is one of those.
	default:
		d.Message = didYouMean(meant)
		if entry.Span.In(p.Text) == entry.Text {
			// Among another product's tools, "read" or "edit" may be one of those.
			isTypo := capital && spelling.IsPlainTypo(name, meant)
			isOtherCase := strings.EqualFold(name, meant) && !list.foreign
			certain := isTypo || isOtherCase
			d.Fixes = replace(source.Span{Start: entry.Span.Start, End: entry.Span.Start + len(name)}, meant, certain)
		}
	}
	list.report(p, source.Quote(entry.Text), d)
	return true
}

var subagentTools = sync.OnceValue(func() spelling.Dictionary {
	var names []string
	for _, tool := range catalog.Tools {
		if tool.Availability == catalog.Default || tool.Availability == catalog.SomeSessions {
			names = append(append(names, tool.Name), tool.Aliases...)
		}
	}
	return spelling.NewDictionary(names)
})

func meantTool(name string) string {
	rest, found := strings.CutPrefix(strings.ToLower(name), "mcp_")
	if found && strings.Contains(rest, "__") && !strings.Contains(rest, "*") {
		if meant := agent.MCPPrefix + strings.TrimLeft(name[len(name)-len(rest):], "_"); meant != name {
			return meant
		}
	}
	return subagentTools().NearMiss(name)
}

// reportStrangers reports as one mistake the names that resemble no tool, which are usually another product's.
func reportStrangers(p *lint.Pass, list toolList, strangers []agent.Entry) {
	d := lint.Diagnostic{
		Span:     strangers[0].Span,
		Severity: lint.Warning,
		Message:  "; name a built-in tool such as Read or Bash, or an MCP tool as mcp__server__tool",
	}
	if last := strangers[len(strangers)-1].Span; last.End <= p.Line(d.Span.Start).End {
		d.Span.End = max(d.Span.End, last.End)
	}
	var names []string
	for _, entry := range strangers {
		names = append(names, entry.Text)
	}
	if list.fatal != "" && p.Known {
		d.Severity = lint.Error
	}
	word := strings.ToLower(strangers[0].Text)
	switch {
	case list.denies:
	case slices.Contains([]string{"all", "any", "inherit", "default", "everything"}, word):
		d.Severity = lint.Error
		d.Message = "; leave the key out to give it every tool"
	case word == "none":
		d.Severity = lint.Error
		d.Message = `; write "tools: []" to give it none`
	}
	list.report(p, fewOf(names), d)
}
