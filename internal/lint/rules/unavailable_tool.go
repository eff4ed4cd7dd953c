package rules

import (
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/agent"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/lint"
)

var unavailableTool = &Rule{
	Name:    "unavailable-tool",
	Summary: "`tools` names a tool that no subagent can have.",
	Help: "Some tools are retired, such as `MultiEdit` and `LS`. Others, such as `AskUserQuestion`, are only for " +
		"the main session. Claude Code drops the entry. It is only `info` when an `initialPrompt` shows that the " +
		"agent is meant to be the main session.",
	Example: agentExample("tools: Read, MultiEdit", "tools: Read, Edit"),
	kinds:   agentKinds,
	run:     lint.EachMap(checkToolAvailability),
}

func checkToolAvailability(p *lint.Pass) {
	for _, list := range toolLists(p) {
		told := map[string]bool{}
		for _, entry := range list.entries {
			isLost := !list.denies && !p.Agent.Resolves(entry) && !isExtraTool(p, entry)
			tool := entry.Tool()
			if isLost && tool != nil && !told[tool.Name] {
				told[tool.Name] = true
				reportUnavailable(p, list, entry, tool)
			}
		}
	}
}

func reportUnavailable(p *lint.Pass, list toolList, entry agent.Entry, tool *catalog.Tool) {
	d := lint.Diagnostic{Span: entry.Span, Severity: lint.Warning}
	if list.fatal != "" {
		d.Severity = lint.Error
	}
	canGo := tool.Availability == catalog.Retired && slices.ContainsFunc(list.entries, p.Agent.Resolves)
	isSuccessor := func(other agent.Entry) bool { return other.Name() == tool.Instead }
	// Nearly every list has Read, so that one doesn't show that the author has provided for the loss.
	isProvidedFor := tool.Instead != "Read" && slices.ContainsFunc(list.entries, isSuccessor)
	switch {
	case tool.Since > p.Version:
		d.Effect = list.effect
		d.Message = "the tool " + source.Quote(tool.Name)
		p.TooNew(d, tool.Since, "drops it")
		return
	case tool.Name == catalog.PlanModeTool:
		d.Message = `; a subagent has it only with "permissionMode: plan"`
	case tool.Availability == catalog.MainOnly:
		d.Message = "; only the main session can have it"
		if p.Root.Get("initialPrompt") != nil {
			d.Severity = lint.Info
		}
	case isProvidedFor:
		d.Severity = lint.Info
		d.Message = "; it is retired, so remove it"
	case tool.Instead == "" || slices.ContainsFunc(list.entries, isSuccessor):
		d.Message = "; it is retired, so remove it"
	default:
		d.Message = "; it is retired, so use " + source.Quote(tool.Instead)
		if canGo {
			d.Message += " or remove it"
		}
		d.Fixes = respell(p, entry.Span, entry.Text, tool.Instead, false)
	}
	if canGo {
		d.Fixes = append(d.Fixes, removalFix(p, list, entry)...)
	}
	list.report(p, source.Quote(entry.Text), d)
}

// removalFix takes an entry out of its list, with its separator or its line.
func removalFix(p *lint.Pass, list toolList, entry agent.Entry) []lint.Fix {
	span := entry.Span
	title := "Remove " + source.Quote(entry.Text)
	isAsWritten := span.In(p.Text) == entry.Text && list.value.Span.Touches(span.Start)
	hasAnchor := strings.Contains(list.value.Span.In(p.Text), "&")
	if !isAsWritten || hasAnchor {
		return nil // It is escaped, or shared through an anchor.
	}
	for _, item := range list.value.Items {
		if item.Text == entry.Text && item.Span.Touches(span.Start) {
			span = item.Span
		}
	}
	line := p.Line(span.Start)
	before := p.Text[line.Start:span.Start]
	after := p.Text[span.End:max(span.End, line.End)]
	kept := strings.TrimRight(before, ", ")
	isAloneOnLine := strings.Trim(before, " \t-") == "" && strings.Trim(after, ", ") == ""
	switch {
	case isAloneOnLine && (!p.Kind.Strict || after != ""):
		span = source.Span{Start: line.Start, End: source.NextLine(p.Text, line.Start)}
	case strings.HasPrefix(strings.TrimLeft(after, " "), ","):
		span.End += len(after) - len(strings.TrimLeft(after, ", "))
	case strings.Contains(before[len(kept):], ","):
		span.Start = line.Start + len(kept)
	case p.Kind.Strict: // The last item, on a line of its own.
		span.Start = len(strings.TrimRight(p.Text[:span.Start], ", \t\r\n"))
	case strings.HasPrefix(after, " ") && !strings.HasPrefix(strings.TrimLeft(after, " "), "#"):
		span.End += len(after) - len(strings.TrimLeft(after, " "))
	case strings.TrimSpace(before) == "-": // Its comment stays.
		span = source.Span{
			Start: line.Start + len(source.Indent(before)),
			End:   line.End - len(strings.TrimLeft(after, " ")),
		}
	default:
		span.Start = line.Start + len(kept)
	}
	return edit(title, span, "", false) // The entry may be the only sign of what the agent should do.
}
