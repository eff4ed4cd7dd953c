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
	Help: "Only `Edit` and `Read` take a path, so `Write(.env)` under `deny` blocks nothing. `:*` works only at the " +
		"very end of a command, and an absolute path starts with two slashes. Such a rule is an error under " +
		"`deny` and `ask`, a warning under `allow`, and `info` when another rule of the list does its work.",
	Example: settingsExample(`{"permissions": {"deny": ["Write(.env)"]}}`, `{"permissions": {"deny": ["Edit(.env)"]}}`),
	kinds:   settingsKinds,
	run:     lint.EachMap(checkPermissionRules),
}

var missedOutcomes = map[permission.List]string{
	permission.Allow: "allow",
	permission.Ask:   "ask about",
	permission.Deny:  "block",
}

// unsureProblems are those of a rule that matches something, which the author may have meant.
var unsureProblems = []permission.Problem{
	permission.InnerPrefixMark,
	permission.LiteralStar,
	permission.OneSlash,
	permission.ColonForSpace,
	permission.DoubledMark,
	permission.QuotedPattern,
	permission.TwoPatterns,
	permission.RetiredTool,
	permission.UnknownTool,
}

func checkPermissionRules(p *lint.Pass) {
	for _, list := range []permission.List{permission.Deny, permission.Ask, permission.Allow} {
		rules := p.Member(catalog.KeyPermissions, string(list)).Value
		if rules == nil {
			continue
		}
		kept := sync.OnceValue(func() map[string]bool { return keptRules(rules, list, p.Version) })
		for _, item := range rules.Items {
			if p.Drops(item) {
				continue
			}
			verdict := permission.Judge(item.Text, list, p.Version)
			if verdict.Problem != permission.None {
				rule, _ := permission.Parse(item.Text)
				reportPermission(p, faultyRule{rule: rule, item: item, list: list, verdict: verdict, kept: kept()})
			}
		}
	}
}

// keptRules returns the rules that the client keeps.
// One that is about all of a tool is also there as the tool's bare name.
func keptRules(rules *jsontree.Value, list permission.List, v catalog.Version) map[string]bool {
	kept := map[string]bool{}
	for _, item := range rules.Items {
		if permission.Dropped(item.Text, list, v) != permission.None {
			continue
		}
		kept[item.Text] = true
		if rule, _ := permission.Parse(item.Text); rule.Whole() {
			kept[rule.Tool] = true
		}
	}
	return kept
}

// faultyRule is a permission rule that has a problem, in its list.
type faultyRule struct {
	rule    permission.Rule
	item    *jsontree.Value
	list    permission.List
	verdict permission.Verdict
	kept    map[string]bool // See keptRules.
}

func reportPermission(p *lint.Pass, f faultyRule) {
	if slices.Contains(p.Config.ExtraTools, f.rule.Tool) {
		return
	}
	text := f.item.Text
	isSure := f.verdict.Dropped || !slices.Contains(unsureProblems, f.verdict.Problem)
	if f.verdict.Problem == permission.UnknownTool {
		if meant := allTools().NearMiss(f.rule.Tool); meant != "" {
			isSure = spelling.IsPlainTypo(f.rule.Tool, meant)
			f.verdict.Instead = meant + strings.TrimPrefix(text, f.rule.Tool)
		}
	}
	d := lint.Diagnostic{Span: f.item.Span, Severity: f.severity(p, isSure), Effect: lint.Ignored}
	since, works := firstVersion(p.Version, func(v catalog.Version) bool {
		return permission.Dropped(text, f.list, v) == permission.None
	})
	if f.verdict.Dropped && works {
		d.Message = "the rule " + source.Quote(text)
		p.TooNew(d, since, "drops it")
		return
	}
	d.Message = f.loss(isSure) + ": " + f.cause()
	if instead := f.verdict.Instead; instead != "" && !f.kept[instead] {
		d.Fixes = edit("Change to "+source.Quote(instead), f.item.Span, jsontree.Quote(instead), false)
	}
	p.Report(d)
}

func (f faultyRule) severity(p *lint.Pass, isSure bool) lint.Severity {
	namesNoTool := f.verdict.Problem == permission.UnknownTool && f.verdict.Instead == ""
	switch {
	case f.isDoneByAnother(), f.verdict.Problem == permission.RetiredTool && f.list == permission.Allow:
		return lint.Info
	case namesNoTool && (!p.Known || strings.Contains(f.rule.Tool, "_")):
		return lint.Info // It may be newer than the catalog, or a tool of the program that hosts the client.
	case isSure && f.list != permission.Allow:
		return lint.Error
	}
	return lint.Warning
}

func (f faultyRule) loss(isSure bool) string {
	text := source.Quote(f.item.Text)
	switch {
	case f.verdict.Dropped:
		return "Claude Code drops " + text
	case isSure, f.verdict.Problem == permission.UnknownTool, f.verdict.Problem == permission.RetiredTool:
		return text + " matches nothing"
	}
	return text + " may not " + missedOutcomes[f.list] + " what it seems to"
}

func (f faultyRule) cause() string {
	if f.isDoneByAnother() {
		return permissionProblems[f.verdict.Problem] + "; another rule of this list does its work"
	}
	return ruleProblem(f.item.Text, f.verdict)
}

// isDoneByAnother reports whether the list has a working rule for what this one seems to name.
func (f faultyRule) isDoneByAnother() bool {
	meant, _ := permission.Parse(f.verdict.Instead)
	tool := catalog.FindTool(f.rule.Tool)
	hasWholeTool := tool != nil && f.kept[f.rule.Tool]
	switch {
	case f.verdict.Problem == permission.RetiredTool:
		return f.kept[tool.Instead]
	case f.verdict.Instead == "":
		return hasWholeTool && f.rule.Closed && !f.rule.Whole()
	case f.kept[f.verdict.Instead], f.kept[meant.Tool], hasWholeTool:
		return true
	}
	// To deny reading a path is to deny writing it.
	reading := permission.Rule{Tool: "Read", Pattern: meant.Pattern}
	deniesReading := f.list == permission.Deny && f.kept[reading.String()]
	return meant.Tool == "Edit" && (f.kept["Edit(**)"] || deniesReading)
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
