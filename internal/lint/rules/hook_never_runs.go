package rules

import (
	"slices"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/claude/launch"
	"github.com/cc-ls/cc-ls/internal/claude/permission"
	"github.com/cc-ls/cc-ls/internal/lint"
)

const hookNeverRunsRule = "hook-never-runs"

var hookNeverRuns = &Rule{
	Name:    hookNeverRunsRule,
	Summary: "A well-formed hook waits for something that never happens.",
	Help: "A `matcher` is tested against the tool's name alone, case included, so `bash`, `Bash(git *)` and `*.py` " +
		"match nothing. `if` takes one permission rule, and only on an event that has a tool. `prompt` and " +
		"`agent` handlers don't run as a session or a subagent starts, or around a compaction. " +
		"In an agent, `SessionStart` runs only when it is the main session, which is `info`.",
	Example: agentExample(
		"hooks:\n  PreToolUse:\n    - matcher: bash\n      hooks:\n        - type: command\n          command: make check",
		"hooks:\n  PreToolUse:\n    - matcher: Bash\n      hooks:\n        - type: command\n          command: make check",
	),
	kinds: catalog.Kinds,
	run:   lint.EachMap(checkHookTriggers),
}

func checkHookTriggers(p *lint.Pass) {
	var found repeats
	launch.Nodes(p.Document, func(n *document.Node, _ *jsontree.Value) {
		switch {
		case n.Field == catalog.HookGroups && !n.Lost:
			checkEvent(p, n)
		case n.Field == catalog.Matcher && n.Value.Kind == jsontree.String:
			checkMatcher(p, launch.EventOf(n), n.Value, &found)
		case n.Field == catalog.Handler && n.InForce():
			checkHandler(launch.EventOf(n), n.Value, &found)
		}
	})
	found.report(p)
}

func checkEvent(p *lint.Pass, n *document.Node) {
	event := launch.EventOf(n)
	if !event.MainOnly || p.Agent == nil || len(n.Value.Items) == 0 {
		return
	}
	p.Report(lint.Diagnostic{
		Span:     n.KeySpan,
		Severity: lint.Info,
		Effect:   lint.Ignored,
		Message:  event.Name + " never runs for a subagent, only when this agent is the main session (claude --agent)",
	})
}

func checkHandler(event *catalog.HookEvent, handler *jsontree.Value, found *repeats) {
	report := func(at *jsontree.Value, cause string) {
		found.add(hookNeverRunsRule, cause, lint.Diagnostic{
			Span:     at.Span,
			Severity: lint.Warning,
			Effect:   lint.Ignored,
			Message:  "this hook never runs: " + cause,
		})
	}
	kind := handler.Get("type")
	condition := handler.Get("if")
	switch {
	case kind != nil && slices.Contains(event.Refuses, kind.Text):
		report(kind, event.Name+" takes no "+source.Quote(kind.Text)+` handler; use "command"`)
	case condition == nil || condition.Text == "" || event.Name == catalog.SkillShellEvent:
	case !event.MatchesTools:
		report(condition, `"if" tests a tool call, and `+event.Name+" has none")
	default:
		if verdict := permission.JudgeCondition(condition.Text); verdict.Problem != permission.None {
			report(condition, `"if" must be one permission rule, and `+ruleProblem(condition.Text, verdict))
		}
	}
}
