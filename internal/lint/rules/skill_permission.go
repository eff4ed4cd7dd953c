package rules

import (
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/agent"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/permission"
	"github.com/cc-ls/cc-ls/internal/lint"
)

var skillPermission = &Rule{
	Name:    "skill-permission",
	Summary: "An entry of `allowed-tools` or `disallowed-tools` covers nothing, or more than it seems to.",
	Help: "Each entry is a permission rule, and commas and spaces outside parentheses separate them. " +
		"`allowed-tools` grants, and takes no tool away, so an entry that matches nothing costs a prompt, or a refusal where nobody can be asked. " +
		"`Bash (git *)`, with a space, grants all of Bash, and a `*` cancels the whole list.",
	Example: skillExample("allowed-tools: Bash(git:*, npm:*)", "allowed-tools: Bash(git:*), Bash(npm:*)"),
	kinds:   skillKinds,
	run:     lint.EachMap(checkSkillPermissions),
}

func checkSkillPermissions(p *lint.Pass) {
	for member := range p.Root.Effective() {
		if key := p.Kind.Field(member.Key); key == nil || key.Values != catalog.NamesPermissions {
			continue
		}
		list := ruleList{Pass: p, list: permission.Deny, verb: "denies", entries: agent.Entries(p.Text, member.Value)}
		if member.Key == catalog.KeyAllowedTools {
			list.list, list.verb = permission.Allow, "grants"
		}
		list.check(member.Span())
	}
}

// ruleList is one of a skill's two lists of permission rules.
type ruleList struct {
	*lint.Pass
	list    permission.List
	verb    string
	entries []agent.Entry
}

func (l ruleList) check(whole source.Span) {
	report := func(d lint.Diagnostic) {
		d.Effect, d.Yields = lint.Ignored, whole
		l.Report(d)
	}
	if at := slices.IndexFunc(l.entries, agent.Entry.IsStar); at >= 0 {
		if l.list == permission.Allow {
			report(lint.Diagnostic{Span: l.entries[at].Span, Severity: lint.Warning, Message: `with "*" in it, this list grants nothing; name each tool`})
		}
		return
	}
	var strangers []agent.Entry
	for i, entry := range l.entries {
		d, resemblesRule := l.judge(i)
		switch {
		case !resemblesRule:
			strangers = append(strangers, entry)
		case d.Message != "":
			report(d)
			if entry.Tool() == nil && len(runTogether(entry)) > 0 {
				return // The rest has the same cause.
			}
		}
	}
	if len(strangers) > 0 {
		var names []string
		for _, entry := range strangers {
			names = append(names, entry.Text)
		}
		report(lint.Diagnostic{
			Span: strangers[0].Span, Severity: lint.Warning,
			Message: "Claude Code " + l.verb + " nothing for " + fewOf(names) + "; name a tool such as Read, a command as Bash(git *), or an MCP tool as mcp__server__tool",
		})
	}
}

// judge returns what is wrong with an entry, which has no message if nothing is.
func (l ruleList) judge(at int) (d lint.Diagnostic, resemblesRule bool) {
	entry := l.entries[at]
	d = lint.Diagnostic{Span: entry.Span, Severity: lint.Error}
	nothing := "Claude Code " + l.verb + " nothing for " + source.Quote(entry.Text)
	rule, _ := permission.Parse(entry.Text)
	verdict := permission.Judge(entry.Text, l.list, l.Version)
	_, _, isMCP := rule.MCP()
	switch {
	case verdict.Problem == permission.Variable && strings.HasPrefix(rule.Pattern, "${CLAUDE_"): // In a skill, those are filled in.
		return lint.Diagnostic{}, true
	case verdict.Problem == permission.None, isExtraTool(l.Pass, entry), isMCP && rule.Whole(), entry.Tool() != nil && rule.Closed && rule.Pattern == "":
		return lint.Diagnostic{}, true // A skill's rules are not sifted as those of settings are, so Bash() is all of Bash.
	case entry.Text[0] == '(' && at > 0 && l.entries[at-1].Tool() != nil:
		tool := l.entries[at-1]
		d.Message = "Claude Code " + l.verb + " all of " + tool.Text + ", since a space parts it from its pattern; write " + source.Quote(tool.Text+entry.Text)
		if tool.Span.End < entry.Span.Start {
			d.Fixes = edit("Remove the space", source.Span{Start: tool.Span.End, End: entry.Span.Start}, "", false)
		}
		return d, true
	case entry.Tool() == nil && len(runTogether(entry)) > 0:
		d.Message = nothing + "; separate bare rules with commas"
		return d, true
	case entry.Tool() == nil && verdict.Instead == "" && meantTool(entry.Name()) != "":
		verdict.Instead = meantTool(entry.Name()) + entry.Text[len(entry.Name()):]
	case entry.Tool() == nil && verdict.Instead == "" && verdict.Problem != permission.Malformed && !strings.Contains(entry.Text, "__"):
		return d, false
	}
	d.Message = nothing + ": " + ruleProblem(entry.Text, verdict)
	grants := l.list == permission.Allow && rule.Tool != "Bash"
	if tool := entry.Tool(); tool != nil && (tool.Availability == catalog.Retired || (grants && isReadOnly(tool))) {
		d.Severity = lint.Info // Nothing needs that permission.
	} else if verdict.Problem == permission.PathNotRead {
		d.Severity = lint.Warning
	}
	if verdict.Instead != "" && entry.Span.In(l.Text) == entry.Text {
		d.Fixes = replace(entry.Span, verdict.Instead, l.list == permission.Deny && strings.EqualFold(verdict.Instead, entry.Text))
	}
	return d, true
}

func isReadOnly(tool *catalog.Tool) bool { return tool.Name == "Glob" || tool.Name == "Grep" }
