package lint

import (
	"github.com/cc-ls/cc-ls/internal/agent"
	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/source"
)

const mismatchRule = "version-mismatch"

var versionMismatch = &Rule{
	Name:    mismatchRule,
	Summary: "Something works only on a newer Claude Code than the target.",
	Help: "An older client drops a key, a value or a tool that it doesn't have, and says nothing. " +
		"The message names the release that brought it, and the versions of the target that lack it. " +
		"Write it in a form that they take, or raise `claude-version` in `.cc-ls.yaml`.",
	Example: Example{Path: examplePath, Version: catalog.AgentWindow.String(), Wrong: agentWith("autoCompactWindow: 150k"), Right: agentWith("autoCompactWindow: 150000")},
	agent:   checkVersions,
}

func checkVersions(p *pass, a *agent.Agent) {
	for member := range a.Fields.Effective() {
		key := a.Key(member.Key)
		if key == nil || a.Value(key.Name).OK {
			continue
		}
		since, works := firstVersion(p.version, func(v catalog.Version) bool { return agent.Read(key, member.Value, a.Format, v).OK })
		d := Diagnostic{Span: member.KeySpan, Severity: Error, Effect: Ignored, Message: source.Quote(key.Name)}
		switch {
		case !works && key.Since > p.version && a.Format == agent.JSON:
			p.tooNew(d, key.Since, "ignore it") // Which is why its value can't stop them.
		case !works:
		case since == key.Since:
			p.tooNew(d, since, "ignore it")
		default:
			d.Span, d.Message = member.Value.Span, d.Message+" written as "+source.Quote(member.Value.AsText())
			d.Fixes = windowFix(p, member.Value)
			olderClient := "ignore it"
			if a.Format == agent.JSON && key.Since <= p.version {
				d.Effect, olderClient = Skipped, givenBadJSON(p.version)
			}
			p.tooNew(d, since, olderClient)
		}
	}
	checkOnFailure(p, a)
}

// checkOnFailure finds the hooks that are meant to block when they fail, on a client where none does.
func checkOnFailure(p *pass, a *agent.Agent) {
	if p.version >= catalog.OnFailure.Since {
		return
	}
	for _, handler := range a.Hooks.Active {
		member, kind := handler.Member(catalog.OnFailure.Name), handler.Get("type").Text
		if member.Value != nil && member.Value.Text == "block" && catalog.HandlerHas(kind, member.Key) {
			d := Diagnostic{Span: member.KeySpan, Severity: Error, Effect: Ignored, Message: source.Quote(member.Key)}
			p.tooNew(d, catalog.OnFailure.Since, "let the action through when this hook fails")
		}
	}
}
