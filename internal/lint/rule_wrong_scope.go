package lint

import (
	"slices"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

var wrongScope = &Rule{
	Name:    "wrong-scope",
	Summary: "A setting counts only in a file that Claude Code trusts more.",
	Help: "A repository can't choose some things for the people who clone it. `bypassPermissions` and `auto` as the `defaultMode` work only in your own " +
		"`~/.claude/settings.json`, and keys such as `allowManagedHooksOnly` only in managed settings. Claude Code does not say that it ignores them.",
	Example: settingsExample(`{"permissions": {"defaultMode": "bypassPermissions"}}`, `{"permissions": {"defaultMode": "acceptEdits"}}`),
	kinds:   []*catalog.Kind{catalog.Settings},
	keys:    checkScopes,
}

func checkScopes(p *pass) {
	for _, n := range p.Nodes {
		if n.Field == nil || n.Field.Needs <= p.trust || !n.InForce() {
			continue
		}
		if p.Version >= catalog.ScopesShown || n.Field.Needs == catalog.ManagedTrust {
			d := Diagnostic{
				Span: n.KeySpan, Severity: Warning, Effect: Ignored, Keys: []string{n.Key},
				Message: "Claude Code ignores " + settingName(n) + " in this file; it counts only in " + n.Field.Needs.Files(),
			}
			d.covers = []source.Span{n.Value.Span}
			p.report(d)
		}
	}
	mode := p.Member(catalog.KeyPermissions, "defaultMode").Value
	if mode != nil && slices.Contains(catalog.TrustedModes, mode.Text) && p.trust < catalog.UserTrust && p.Version >= catalog.ModesNeedTrust {
		p.report(Diagnostic{
			Span: mode.Span, Severity: Warning, Effect: Ignored,
			Message: "Claude Code takes no " + source.Quote(mode.Text) + " mode from a project's files; set it in the user's settings, or pass --permission-mode",
		})
	}
}
