package rules

import (
	"slices"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/lint"
)

var wrongScope = &Rule{
	Name:    "wrong-scope",
	Summary: "A setting counts only in a file that Claude Code trusts more.",
	Help: "A repository can't choose some things for the people who clone it. `bypassPermissions` and `auto` as the " +
		"`defaultMode` work only in your own `~/.claude/settings.json`, and keys such as `allowManagedHooksOnly` " +
		"only in managed settings. Nor can a project set `HOME`, `TMPDIR`, `CLAUDE_CONFIG_DIR` or the variables " +
		"of telemetry under `env`. Claude Code does not say that it ignores them.",
	Example: settingsExample(
		`{"permissions": {"defaultMode": "bypassPermissions"}}`,
		`{"permissions": {"defaultMode": "acceptEdits"}}`,
	),
	kinds: []*catalog.Kind{catalog.Settings},
	run:   lint.EachMap(checkScopes),
}

func checkScopes(p *lint.Pass) {
	trust := p.Snapshot.Trust(p.File.Path)
	for _, n := range p.Nodes {
		if n.Field == nil || n.Field.Needs <= trust || !n.InForce() {
			continue
		}
		if p.Version < catalog.ScopesShown && n.Field.Needs != catalog.ManagedTrust {
			continue
		}
		cause := "Claude Code ignores " + nodeName(p, n) + " in this file"
		p.Report(lint.Diagnostic{
			Span:     n.KeySpan,
			Severity: lint.Warning,
			Effect:   lint.Ignored,
			Keys:     []string{n.Key},
			Message:  cause + "; it counts only in " + n.Field.Needs.Files(),
			Covers:   []source.Span{n.Value.Span},
		})
	}
	checkUntrustedVariables(p)
	if trust < catalog.UserTrust && p.Version >= catalog.ModesNeedTrust {
		checkUntrustedMode(p)
	}
}

func checkUntrustedMode(p *lint.Pass) {
	mode := p.Member(catalog.KeyPermissions, "defaultMode").Value
	if mode == nil || !slices.Contains(catalog.TrustedModes, mode.Text) {
		return
	}
	cause := "Claude Code takes no " + source.Quote(mode.Text) + " mode from a project's files"
	p.Report(lint.Diagnostic{
		Span:     mode.Span,
		Severity: lint.Warning,
		Effect:   lint.Ignored,
		Message:  cause + "; set it in the user's settings, or pass --permission-mode",
	})
}

func isKeptFromFile(p *lint.Pass, variable jsontree.Member) bool {
	isKept := p.Version >= catalog.VariablesGuarded && catalog.IsKeptFromProjects(variable.Key, variable.Value.AsText())
	return isKept && p.Kind == catalog.Settings && p.Snapshot.Trust(p.File.Path) < catalog.UserTrust
}

func checkUntrustedVariables(p *lint.Pass) {
	d := lint.Diagnostic{Severity: lint.Info, Effect: lint.Ignored}
	for variable := range p.Member(catalog.KeyEnv).Value.Effective() {
		if !isKeptFromFile(p, variable) {
			continue
		}
		if d.Keys == nil {
			d.Span = variable.KeySpan
		}
		d.Keys = append(d.Keys, variable.Key)
		isOff := isEmpty(variable.Value) || catalog.IsOffWord(variable.Value.AsText())
		if !isOff {
			d.Severity = lint.Warning
		}
	}
	if d.Keys != nil {
		d.Message = "Claude Code ignores " + fewOf(d.Keys) + ` under a project's "env"; ` +
			"use the user's settings or the shell"
		p.Report(d)
	}
}
