package lint

import (
	"fmt"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/claude/spelling"
)

var invalidHook = &Rule{
	Name:    "invalid-hook",
	Summary: "A hook is malformed or out of place.",
	Help: "`hooks` maps an event to a list of groups. A group has a `hooks` list of handlers and an optional `matcher`, and a handler has a `type`. " +
		"Nothing is coerced. A mistake that may hide a hook for `PreToolUse`, `PermissionRequest` or `PreSkillShellCommand` makes newer clients skip the whole agent, settings file or plugin. " +
		"Any other drops only the part that has it.",
	Example: agentExample(
		"hooks:\n  PreToolUse:\n    - type: command\n      command: ./check.sh",
		"hooks:\n  PreToolUse:\n    - hooks:\n        - type: command\n          command: ./check.sh"),
	kinds: catalog.Kinds,
	keys:  checkHooks,
}

var eventNames = func() (names []string) {
	for _, event := range catalog.HookEvents {
		names = append(names, event.Name)
	}
	return names
}()

func checkHooks(p *pass) {
	var foreign []document.Flaw
	for _, flaw := range p.Flaws {
		switch {
		case flaw.Cause == document.TooNew, !isHookFlaw(flaw) && p.Kind != catalog.PluginHooks:
		case !isHookFlaw(flaw):
			reportHooksFile(p, flaw)
		case isForeignEvent(flaw) && isComment(flaw.Key) && flaw.Loses == flaw.Node:
			p.report(Diagnostic{Span: flaw.KeySpan, Severity: Info, Message: "Claude Code drops " + source.Quote(flaw.Key) + ", which is not a hook event"})
		case isForeignEvent(flaw):
			foreign = append(foreign, flaw)
		default:
			reportHookFlaw(p, flaw)
		}
	}
	if len(foreign) == 1 {
		reportHookFlaw(p, foreign[0])
	} else if len(foreign) > 1 {
		reportForeignHooks(p, foreign)
	}
}

func isHookFlaw(flaw document.Flaw) bool {
	return flaw.Cause == document.StrayEvent || flaw.Cause == document.StrayHooks || isUnderHooks(flaw.Node)
}

// reportHooksFile reports a flaw of a plugin's hooks file that lies outside its events.
func reportHooksFile(p *pass, flaw document.Flaw) {
	switch {
	case flaw.Cause != document.Missing:
		reportShapeFlaw(p, flaw)
	case len(p.Root.Members) == 0:
		reportEmptyFile(p, catalog.KeyHooks)
	case !p.RefusesPlugin(): // A stray guard event has its own flaw.
		p.reportLost(Diagnostic{Span: document.Head(p.Root), Message: `the events must be in a map under "hooks"`})
	}
}

// isForeignEvent reports whether a key of "hooks" resembles no event, as in another tool's format.
func isForeignEvent(flaw document.Flaw) bool {
	return flaw.Cause == document.UnknownEvent && !flaw.Fatal && spelling.NearMiss(flaw.Key, eventNames) == ""
}

func reportForeignHooks(p *pass, flaws []document.Flaw) {
	var names []string
	for _, flaw := range flaws {
		names = append(names, flaw.Key)
	}
	d := Diagnostic{Span: flaws[0].KeySpan, Message: fewOf(names) + " are not hook events; if they are for another tool, give that block another key"}
	reportFlaw(p, flaws[0], d, flaws[0].Key, nil)
}

func reportHookFlaw(p *pass, flaw document.Flaw) {
	n := flaw.Node
	report := func(span source.Span, format string, args ...any) {
		reportFlaw(p, flaw, Diagnostic{Span: span, Message: fmt.Sprintf(format, args...)}, "", nil)
	}
	switch {
	case flaw.Cause == document.StrayEvent:
		report(n.KeySpan, `%s must be under "hooks"`, n.Key)
	case flaw.Cause == document.StrayHooks:
		d := Diagnostic{Span: n.KeySpan, Message: `hooks must be under "hooks", not under ` + source.Quote(n.Key)}
		reportFlaw(p, flaw, d, n.Key, []string{"hooks"})
	case flaw.Cause == document.UnknownEvent:
		reportUnknownEvent(p, flaw)
	case flaw.Cause == document.LoneGroup:
		report(document.Head(n.Value), "this hook group must be in a list under an event, such as PreToolUse")
	case flaw.Cause == document.NestedEvent:
		report(document.Head(n.Value), `an event must stand directly under "hooks", not inside %s`, n.Parent.Key)
	case n.Field.Type == catalog.Hooks:
		report(document.Place(n.Member), `"hooks" must be a map from events to lists, not %s`, n.Value.Kind)
	case n.Field == catalog.HookGroups:
		report(document.Place(n.Member), "%s must be a list of hook groups, not %s", n.Key, n.Value.Kind)
	case n.Field == catalog.HookGroup:
		report(document.Head(n.Value), `each item under %s must hold its handlers in a "hooks" list`, n.Parent.Key)
	case n.Field == catalog.Handlers:
		report(document.Place(n.Member), `a group's "hooks" must be a list of handlers, not %s`, n.Value.Kind)
	default:
		reportShapeFlaw(p, flaw)
	}
}

func reportUnknownEvent(p *pass, flaw document.Flaw) {
	d := Diagnostic{Span: flaw.KeySpan, Severity: Error, Effect: Ignored, Message: source.Quote(flaw.Key) + " is not a hook event"}
	newer := catalog.FindHookEvent(flaw.Key)
	if newer == nil {
		reportFlaw(p, flaw, d, flaw.Key, eventNames)
		return
	}
	olderClient := "drop " + lostPart(p, flaw)
	if flaw.Fatal {
		d.Effect, olderClient = Skipped, "lose this "+p.Kind.Noun
	}
	d.Message = "the event " + source.Quote(flaw.Key)
	p.tooNew(d, newer.Since, olderClient)
}
