package rules

import (
	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/lint"
)

var pluginSettingsKinds = []*catalog.Kind{catalog.PluginSettings, catalog.PluginManifest, catalog.Marketplace}

// checkPluginSettings reports the real settings that a plugin can't make, in its settings.json or its manifest.
func checkPluginSettings(p *lint.Pass) {
	if p.Kind == catalog.PluginSettings {
		reportDroppedSettings(p, p.Root)
		return
	}
	for _, n := range p.Nodes {
		if n.Field == catalog.PluginManifest.Field("settings") && n.InForce() {
			reportDroppedSettings(p, n.Value)
		}
	}
}

func reportDroppedSettings(p *lint.Pass, settings *jsontree.Value) {
	d := lint.Diagnostic{Severity: lint.Warning, Effect: lint.Ignored}
	for member := range settings.Effective() {
		isDropped := catalog.Settings.Field(member.Key) != nil && catalog.PluginSettings.Field(member.Key) == nil
		if !isDropped || isEmpty(member.Value) {
			continue
		}
		if d.Keys == nil {
			d.Span = member.KeySpan
		}
		d.Keys = append(d.Keys, member.Key)
		d.Covers = append(d.Covers, member.Span())
	}
	if d.Keys == nil {
		return
	}
	d.Message = "Claude Code ignores " + fewOf(d.Keys) + ` in a plugin, which can set only "agent" and ` +
		`"subagentStatusLine"; each user must set the rest`
	if settings.Get(catalog.KeyHooks) != nil {
		d.Message += ", but hooks can go in " + source.Quote(catalog.PluginHooksPlaces[0].Path)
	}
	p.Report(d)
}
