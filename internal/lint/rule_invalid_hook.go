package lint

import (
	"strconv"
	"strings"

	"github.com/cc-ls/cc-ls/internal/agent"
	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/jsontree"
	"github.com/cc-ls/cc-ls/internal/source"
)

var invalidHook = &Rule{
	Name:    "invalid-hook",
	Summary: "A hook is malformed or out of place.",
	Help: "`hooks` maps an event to a list of groups. A group has a `hooks` list of handlers and an optional `matcher`, and a handler has a `type`. " +
		"Nothing is coerced. A mistake that may hide a hook for `PreToolUse`, `PermissionRequest` or `PreSkillShellCommand` makes newer clients skip the whole agent. " +
		"Any other drops only the part that has it.",
	Example: agentExample(
		"hooks:\n  PreToolUse:\n    - type: command\n      command: ./check.sh",
		"hooks:\n  PreToolUse:\n    - hooks:\n        - type: command\n          command: ./check.sh"),
	agent: func(p *pass, a *agent.Agent) { reportFlaws(p, a, a.Hooks.Flaws) },
}

func reportFlaws(p *pass, a *agent.Agent, flaws []agent.Flaw) {
	for _, flaw := range flaws {
		d := Diagnostic{Span: flaw.Span, Severity: Error, Effect: Ignored, Message: flaw.Problem, Fixes: coercionFix(p, flaw)}
		if flaw.Since != 0 {
			olderClient := "drop " + flaw.Loses
			if flaw.Fatal {
				d.Effect, olderClient = Skipped, "lose this agent"
			}
			d.Message = "the event " + source.Quote(flaw.Word)
			p.tooNew(d, flaw.Since, olderClient)
			continue
		}
		meant := nearMiss(flaw.Word, flaw.Choices)
		if meant != "" {
			d.Message += didYouMean(meant)
			d.Fixes = p.respell(flaw.Span, flaw.Word, meant, meant != "hooks" || a.Fields.Get(meant) == nil)
		}
		if flaw.Fatal {
			p.reportLost(a, d)
			continue
		}
		if flaw.Word != "" && meant == "" && !p.known {
			d.Severity = Warning // The event or the type may be new.
		}
		d.Message = "Claude Code drops " + flaw.Loses + ": " + d.Message
		p.report(d)
	}
}

// coercionFix adds or removes the quotes of a value that is right but for its type.
func coercionFix(p *pass, flaw agent.Flaw) []Fix {
	value := flaw.Value
	if value == nil || strings.ContainsAny(value.Span.In(p.Text), "&*!") {
		return nil
	}
	number, err := strconv.ParseFloat(value.Text, 64)
	switch {
	case flaw.Form == catalog.AnyText && (value.Kind == jsontree.Number || value.Kind == jsontree.Bool):
		return edit("Put it in quotes", value.Span, quoted(value.Span.In(p.Text)), true)
	case flaw.Form == catalog.Whole && number > 0 && strings.Trim(value.Text, "0123456789") == "",
		flaw.Form == catalog.Positive && err == nil && number > 0 && strings.Trim(value.Text, "0123456789.") == "",
		flaw.Form == catalog.Flag && (value.Text == "true" || value.Text == "false"):
		return edit("Remove the quotes", value.Span, value.Text, true)
	}
	return nil
}
