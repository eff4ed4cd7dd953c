package lint

import (
	"slices"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/claude/spelling"
)

var ignoredHookKey = &Rule{
	Name:    "ignored-hook-key",
	Summary: "A hook runs without a key that was meant to limit it.",
	Help: "Claude Code removes any key of a hook that it doesn't expect there, and runs the hook. So `\"enabled\": false` turns nothing off, " +
		"a `matcher` on a handler limits nothing, and neither does a `timeout` on a group. A key such as `description` is harmless, and not reported.",
	Example: settingsExample(
		`{"hooks": {"PostToolUse": [{"hooks": [{"matcher": "Edit", "type": "command", "command": "./check.sh"}]}]}}`,
		`{"hooks": {"PostToolUse": [{"matcher": "Edit", "hooks": [{"type": "command", "command": "./check.sh"}]}]}}`),
	kinds: catalog.Kinds,
	keys:  checkHookKeys,
}

func checkHookKeys(p *pass) {
	for _, n := range p.Nodes {
		isExtra := n.Field == nil && (n.Parent.Field == catalog.HookGroup || n.Parent.Field == catalog.Handler)
		if !isExtra || !n.InForce() || slices.Contains(p.config.ExtraKeys, n.Key) {
			continue
		}
		if cure, meant := hookKeyCure(n); cure != "" {
			d := Diagnostic{Span: n.KeySpan, Severity: Warning, Effect: Ignored, Message: "Claude Code ignores " + source.Quote(n.Key) + cure}
			if meant != "" {
				d.Fixes = p.respell(n.KeySpan, n.Key, meant, false)
			}
			p.report(d)
		}
	}
}

func hookKeyCure(n *document.Node) (cure, meant string) {
	var absent []string
	for _, field := range n.Parent.Keys {
		if n.Parent.Value.Get(field.Name) == nil {
			absent = append(absent, field.Name)
		}
	}
	isSwitch, onGroup := n.Value.Kind == jsontree.Bool, n.Parent.Field == catalog.HookGroup
	switch meant = spelling.NearMiss(n.Key, absent); {
	case isSwitch && n.Key == map[bool]string{false: "enabled", true: "disabled"}[n.Value.Bool]:
		return ", so this hook still runs; remove the hook to turn it off", ""
	case meant != "" && spelling.Fold(n.Key)[0] == meant[0] && n.Key[0] != '_':
		return didYouMean(meant), meant
	case !onGroup && n.Key == catalog.Matcher.Name && n.Value.Text != "":
		return " on a handler; move it to the group around it", ""
	case onGroup && catalog.Find(catalog.Handler.Fields, n.Key) != nil && n.Key != "type":
		return " on a group; move it to each handler", ""
	}
	return "", ""
}
