package lint

import (
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
)

const mismatchRule = "version-mismatch"

var versionMismatch = &Rule{
	Name:    mismatchRule,
	Summary: "Something works only on a newer Claude Code than the target.",
	Help: "An older client drops a key, a value or a tool that it doesn't have, and says nothing. " +
		"The message names the release that brought it, and the versions of the target that lack it. " +
		"Write it in a form that they take, or raise `claude-version` in `.cc-ls.yaml`.",
	Example: Example{Path: examplePath, Version: catalog.AgentWindow.String(), Wrong: agentWith("autoCompactWindow: 150k"), Right: agentWith("autoCompactWindow: 150000")},
	kinds:   definitionKinds,
	keys:    checkVersions,
}

func checkVersions(p *pass) {
	for member := range p.Root.Effective() {
		key := p.Kind.Field(member.Key)
		if key == nil || p.Value(key.Name).OK {
			continue
		}
		since, works := firstVersion(p.Version, func(v catalog.Version) bool { return document.Read(p.Kind, key, member.Value, v).OK })
		d := Diagnostic{Span: member.KeySpan, Severity: Error, Effect: Ignored, Keys: []string{key.Name}, Message: source.Quote(key.Name)}
		switch {
		case !works && key.Since > p.Version && p.Kind.Strict:
			p.tooNew(d, key.Since, "ignore it") // Which is why its value can't stop them.
		case !works:
		case since == key.Since:
			p.tooNew(d, since, "ignore it")
		default:
			d.Span, d.Message = member.Value.Span, d.Message+" written as "+source.Quote(member.Value.AsText())
			d.Fixes = windowFix(p, member.Value)
			olderClient := "ignore it"
			if p.Kind.Strict && key.Since <= p.Version {
				d.Effect, olderClient = Skipped, givenBadJSON(p.Version)
			}
			p.tooNew(d, since, olderClient)
		}
	}
	checkOnFailure(p)
}

// checkOnFailure finds the hooks that are meant to block when they fail, on a client where none does.
func checkOnFailure(p *pass) {
	for _, flaw := range p.Flaws {
		if flaw.Field == catalog.OnFailure && flaw.Cause == document.TooNew && flaw.Value.Text == "block" && !flaw.Parent.Lost {
			d := Diagnostic{Span: flaw.KeySpan, Severity: Error, Effect: Ignored, Message: source.Quote(flaw.Key)}
			p.tooNew(d, catalog.OnFailure.Since, "let the action through when this hook fails")
		}
	}
}
