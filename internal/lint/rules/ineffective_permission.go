package rules

import (
	"slices"
	"strings"
	"sync"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/permission"
	"github.com/cc-ls/cc-ls/internal/claude/spelling"
	"github.com/cc-ls/cc-ls/internal/lint"
)

var ineffectivePermission = &Rule{
	Name:    "ineffective-permission",
	Summary: "A permission rule is dropped, or misses what it seems to name.",
	Help: "Only `Edit` and `Read` take a path, so `Write(.env)` under `deny` blocks nothing. `:*` works only at the very end of a command, " +
		"and an absolute path starts with two slashes. Such a rule is an error under `deny` and `ask`, a warning under `allow`, " +
		"and `info` when another rule of the list does its work.",
	Example: settingsExample(`{"permissions": {"deny": ["Write(.env)"]}}`, `{"permissions": {"deny": ["Edit(.env)"]}}`),
	kinds:   settingsKinds,
	run:     lint.EachMap(checkPermissionRules),
}

var missedOutcomes = map[permission.List]string{permission.Allow: "allow", permission.Ask: "ask about", permission.Deny: "block"}

// unsureProblems are those of a rule that matches something, which the author may have meant.
var unsureProblems = []permission.Problem{
	permission.InnerPrefixMark, permission.LiteralStar, permission.OneSlash, permission.ColonForSpace, permission.DoubledMark,
	permission.QuotedPattern, permission.TwoPatterns, permission.RetiredTool, permission.UnknownTool,
}

func checkPermissionRules(p *lint.Pass) {
	for _, list := range []permission.List{permission.Deny, permission.Ask, permission.Allow} {
		rules := p.Member(catalog.KeyPermissions, string(list)).Value
		if rules == nil {
			continue
		}
		has := sync.OnceValue(func() map[string]bool { return keptRules(rules, list, p.Version) })
		for _, item := range rules.Items {
			if p.Drops(item) {
				continue
			}
			if verdict := permission.Judge(item.Text, list, p.Version); verdict.Problem != permission.None {
				reportPermission(p, item, list, verdict, has())
			}
		}
	}
}

// keptRules returns the rules that the client keeps. One that is about all of a tool is also there as the tool's bare name.
func keptRules(rules *jsontree.Value, list permission.List, v catalog.Version) map[string]bool {
	has := map[string]bool{}
	for _, item := range rules.Items {
		if rule, _ := permission.Parse(item.Text); permission.Dropped(item.Text, list, v) == permission.None {
			has[item.Text], has[rule.Tool] = true, has[rule.Tool] || rule.Whole()
		}
	}
	return has
}

func reportPermission(p *lint.Pass, item *jsontree.Value, list permission.List, verdict permission.Verdict, has map[string]bool) {
	rule, _ := permission.Parse(item.Text)
	if slices.Contains(p.Config.ExtraTools, rule.Tool) {
		return
	}
	isSure := verdict.Dropped || !slices.Contains(unsureProblems, verdict.Problem)
	if verdict.Problem == permission.UnknownTool {
		if meant := allTools().NearMiss(rule.Tool); meant != "" {
			isSure, verdict.Instead = spelling.IsPlainTypo(rule.Tool, meant), meant+strings.TrimPrefix(item.Text, rule.Tool)
		}
	}
	d := lint.Diagnostic{Span: item.Span, Severity: lint.Warning, Effect: lint.Ignored}
	isDone := isDoneByAnother(rule, list, verdict, has)
	switch {
	case isDone, verdict.Problem == permission.RetiredTool && list == permission.Allow:
		d.Severity = lint.Info
	case verdict.Problem == permission.UnknownTool && verdict.Instead == "" && (!p.Known || strings.Contains(rule.Tool, "_")):
		d.Severity = lint.Info // It may be newer than the catalog, or a tool of the program that hosts the client.
	case isSure && list != permission.Allow:
		d.Severity = lint.Error
	}
	if since, works := firstVersion(p.Version, func(v catalog.Version) bool { return permission.Dropped(item.Text, list, v) == permission.None }); verdict.Dropped && works {
		d.Message = "the rule " + source.Quote(item.Text)
		p.TooNew(d, since, "drops it")
		return
	}
	switch {
	case verdict.Dropped:
		d.Message = "Claude Code drops " + source.Quote(item.Text)
	case isSure || verdict.Problem == permission.UnknownTool || verdict.Problem == permission.RetiredTool:
		d.Message = source.Quote(item.Text) + " matches nothing"
	default:
		d.Message = source.Quote(item.Text) + " may not " + missedOutcomes[list] + " what it seems to"
	}
	if isDone {
		d.Message += ": " + permissionProblems[verdict.Problem] + "; another rule of this list does its work"
	} else {
		d.Message += ": " + ruleProblem(item.Text, verdict)
	}
	if verdict.Instead != "" && !has[verdict.Instead] {
		d.Fixes = edit("Change to "+source.Quote(verdict.Instead), item.Span, jsontree.Quote(verdict.Instead), false)
	}
	p.Report(d)
}

// isDoneByAnother reports whether the list has a working rule for what this one seems to name.
func isDoneByAnother(rule permission.Rule, list permission.List, verdict permission.Verdict, has map[string]bool) bool {
	meant, _ := permission.Parse(verdict.Instead)
	switch tool := catalog.FindTool(rule.Tool); {
	case verdict.Problem == permission.RetiredTool:
		return has[tool.Instead]
	case verdict.Instead == "":
		return rule.Closed && tool != nil && has[rule.Tool] && !rule.Whole()
	case has[verdict.Instead], has[meant.Tool], tool != nil && has[rule.Tool]:
		return true
	}
	// To deny reading a path is to deny writing it.
	return meant.Tool == "Edit" && (has["Edit(**)"] || (list == permission.Deny && has[permission.Rule{Tool: "Read", Pattern: meant.Pattern}.String()]))
}

// allTools are the names that a permission rule or a matcher can mean.
var allTools = sync.OnceValue(func() spelling.Dictionary { return spelling.NewDictionary(toolNames()) })

var toolNames = sync.OnceValue(func() (names []string) {
	for _, tool := range catalog.Tools {
		if tool.Availability != catalog.Retired {
			names = append(append(names, tool.Name), tool.Aliases...)
		}
	}
	return names
})
