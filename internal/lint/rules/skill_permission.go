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
		"`allowed-tools` grants, and takes no tool away, so an entry that matches nothing costs a prompt, or a " +
		"refusal where nobody can be asked. `Bash (git *)`, with a space, grants all of Bash, and a `*` cancels " +
		"the whole list.",
	Example: skillExample("allowed-tools: Bash(git:*, npm:*)", "allowed-tools: Bash(git:*), Bash(npm:*)"),
	kinds:   skillKinds,
	run:     lint.EachMap(checkSkillPermissions),
}

func checkSkillPermissions(p *lint.Pass) {
	for member := range p.Root.Effective() {
		key := p.Kind.Field(member.Key)
		if key == nil || key.Values != catalog.NamesPermissions {
			continue
		}
		list := ruleList{Pass: p, list: permission.Deny, verb: "denies", entries: agent.Entries(p.Text, member.Value)}
		if member.Key == catalog.KeyAllowedTools {
			list.list = permission.Allow
			list.verb = "grants"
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
		d.Effect = lint.Ignored
		d.Yields = whole
		l.Report(d)
	}
	if at := slices.IndexFunc(l.entries, agent.Entry.IsStar); at >= 0 {
		if l.list == permission.Allow {
			report(lint.Diagnostic{
				Span:     l.entries[at].Span,
				Severity: lint.Warning,
				Message:  `with "*" in it, this list grants nothing; name each tool`,
			})
		}
		return
	}
	var strangers []agent.Entry
	for i, entry := range l.entries {
		d, resemblesRule := l.validate(i)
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
		const cure = "name a tool such as Read, a command as Bash(git *), or an MCP tool as mcp__server__tool"
		report(lint.Diagnostic{
			Span:     strangers[0].Span,
			Severity: lint.Warning,
			Message:  "Claude Code " + l.verb + " nothing for " + fewOf(names) + "; " + cure,
		})
	}
}

// validate returns what is wrong with an entry, which has no message if nothing is.
func (l ruleList) validate(at int) (d lint.Diagnostic, resemblesRule bool) {
	entry := l.entries[at]
	rule, _ := permission.Parse(entry.Text)
	verdict := permission.Judge(entry.Text, l.list, l.Version)
	if l.works(entry, rule, verdict) {
		return lint.Diagnostic{}, true
	}
	if entry.Text[0] == '(' && at > 0 && l.entries[at-1].Tool() != nil {
		return l.partedPattern(l.entries[at-1], entry), true
	}

	d = lint.Diagnostic{Span: entry.Span, Severity: lint.Error}
	nothing := "Claude Code " + l.verb + " nothing for " + source.Quote(entry.Text)
	namesNoTool := entry.Tool() == nil && verdict.Instead == ""
	switch {
	case entry.Tool() == nil && len(runTogether(entry)) > 0:
		d.Message = nothing + "; separate bare rules with commas"
		return d, true
	case namesNoTool && meantTool(entry.Name()) != "":
		verdict.Instead = meantTool(entry.Name()) + entry.Text[len(entry.Name()):]
	case namesNoTool && verdict.Problem != permission.Malformed && !strings.Contains(entry.Text, "__"):
		return d, false
	}
	d.Message = nothing + ": " + ruleProblem(entry.Text, verdict)
	d.Severity = l.severity(entry.Tool(), rule, verdict)
	if verdict.Instead != "" && entry.Span.In(l.Text) == entry.Text {
		certain := l.list == permission.Deny && strings.EqualFold(verdict.Instead, entry.Text)
		d.Fixes = replace(entry.Span, verdict.Instead, certain)
	}
	return d, true
}

// works allows for the ways in which a skill's rules differ from those of settings.
func (l ruleList) works(entry agent.Entry, rule permission.Rule, verdict permission.Verdict) bool {
	_, _, isMCP := rule.MCP()
	switch {
	case verdict.Problem == permission.Variable && strings.HasPrefix(rule.Pattern, "${CLAUDE_"):
		return true // In a skill, those are filled in.
	case entry.Tool() != nil && rule.Closed && rule.Pattern == "":
		return true // A skill's rules are not sifted, so Bash() is all of Bash.
	case isMCP && rule.Whole():
		return true
	}
	return verdict.Problem == permission.None || isExtraTool(l.Pass, entry)
}

func (l ruleList) partedPattern(tool, pattern agent.Entry) lint.Diagnostic {
	d := lint.Diagnostic{Span: pattern.Span, Severity: lint.Error}
	d.Message = "Claude Code " + l.verb + " all of " + tool.Text + ", since a space parts it from its pattern"
	d.Message += "; write " + source.Quote(tool.Text+pattern.Text)
	if tool.Span.End < pattern.Span.Start {
		d.Fixes = edit("Remove the space", source.Span{Start: tool.Span.End, End: pattern.Span.Start}, "", false)
	}
	return d
}

func (l ruleList) severity(tool *catalog.Tool, rule permission.Rule, verdict permission.Verdict) lint.Severity {
	grants := l.list == permission.Allow && rule.Tool != "Bash"
	switch {
	case tool != nil && tool.Availability == catalog.Retired, tool != nil && grants && isReadOnly(tool):
		return lint.Info // Nothing needs that permission.
	case verdict.Problem == permission.PathNotRead:
		return lint.Warning
	}
	return lint.Error
}

func isReadOnly(tool *catalog.Tool) bool { return tool.Name == "Glob" || tool.Name == "Grep" }
