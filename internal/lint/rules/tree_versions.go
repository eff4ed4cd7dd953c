package rules

import (
	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/lint"
)

var versionMismatch = &Rule{
	Name:    lint.MismatchRule,
	Summary: "Something works only on a newer Claude Code than the target.",
	Help: "An older release drops a key, a value or a tool that it doesn't have, and says nothing. " +
		"The message names the release that brought it, and the versions of the target that lack it. " +
		"Write it in a form that they take, or raise `claude-version` in `.cc-ls.yaml`.",
	Example: Example{
		Path:    examplePath,
		Version: catalog.AgentWindow.String(),
		Wrong:   agentWith("autoCompactWindow: 150k"),
		Right:   agentWith("autoCompactWindow: 150000"),
	},
}

// worksFrom returns the first release that takes what a flaw marks, if a later one does.
func worksFrom(p *lint.Pass, flaw document.Flaw) (catalog.Version, bool) {
	takes := func(v catalog.Version) bool {
		if flaw.Value.Kind == jsontree.Null {
			return flaw.Fatal && flaw.Field.On(v).NullIsOff
		}
		reading := document.Read(p.Kind, flaw.Field, flaw.Value, v)
		return reading.OK && reading.Form.Type != catalog.Any // Which takes it only to drop it.
	}
	switch flaw.Cause {
	case document.UnknownEvent:
		if event := catalog.FindHookEvent(flaw.Key); event != nil {
			return event.Since, true
		}
	case document.StrayKey:
		if flaw.Field != nil {
			return flaw.Field.Since, true
		}
	case document.TooNew:
		since, found := firstVersion(p.Version, takes)
		if !found {
			since = flaw.Field.Since
		}
		return since, true
	case document.BadValue:
		if flaw.Field.Earlier != nil && !takes(p.Version) {
			return firstVersion(p.Version, takes)
		}
	default:
	}
	return 0, false
}

func reportTooNew(p *lint.Pass, flaw document.Flaw, since catalog.Version) {
	d := lint.Diagnostic{
		Span:     flaw.KeySpan,
		Severity: lint.Error,
		Keys:     []string{flaw.Key},
		Message:  nodeName(p, flaw.Node),
	}
	var olderClient string
	d.Effect, olderClient = lossOf(p, flaw)
	switch {
	case flaw.Cause == document.UnknownEvent:
		d.Message = "the event " + source.Quote(flaw.Key)
	case since != flaw.Field.Since:
		d.Span = document.Place(flaw.Member)
		d.Message += " as " + describeValue(p, flaw.Field, flaw.Value)
		d.Fixes = valueFix(p, flaw.Node)
	}
	if flaw.Loses == flaw.Node && !flaw.Fatal && flaw.Cause != document.UnknownEvent {
		olderClient = "ignores it"
	}
	if flaw.Cause == document.TooNew {
		if !isMissed(p, flaw) {
			return
		}
		isEveryKeyMeant := flaw.IsTopLevel() && namesAt(p, flaw.Node).hasFewKeys
		if !isEveryKeyMeant && !isVital(flaw.Node) {
			d.Severity = lint.Warning // An older release only lacks a feature.
		}
		if flaw.Field.Default != "" {
			olderClient += soThat(p, flaw.Field.Without)
		}
	}
	p.TooNew(d, since, olderClient)
}

// isMissed reports whether a client that predates a key does anything but what was meant.
func isMissed(p *lint.Pass, flaw document.Flaw) bool {
	if flaw.Field.Internal || flaw.Parent.Lost {
		return false
	}
	if flaw.Field.Default == "" || flaw.IsTopLevel() {
		return true
	}
	return fitsNewest(p, flaw.Field, flaw.Value) && flaw.Value.AsText() != flaw.Field.Default
}
