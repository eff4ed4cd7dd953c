package rules

import (
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/spelling"
	"github.com/cc-ls/cc-ls/internal/lint"
	"github.com/cc-ls/cc-ls/internal/project"
)

var pluginSettingsKinds = []*catalog.Kind{catalog.PluginSettings, catalog.PluginManifest, catalog.Marketplace}

// checkPluginSettings reports the real settings that a plugin can't make, in its settings.json or its manifest.
func checkPluginSettings(p *lint.Pass) {
	if p.Kind == catalog.PluginSettings {
		reportDroppedSettings(p, p.Root)
		checkMainAgent(p, p.Root.Get(catalog.KeyAgent))
		return
	}
	for _, n := range p.Nodes {
		if n.Field == catalog.PluginManifest.Field("settings") && n.InForce() {
			reportDroppedSettings(p, n.Value)
			checkMainAgent(p, n.Value.Get(catalog.KeyAgent))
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

// checkMainAgent looks for the agent that a plugin makes the main one. The plugin's prefix may be left out.
func checkMainAgent(p *lint.Pass, value *jsontree.Value) {
	plugin := project.PluginOver(p.File, p.Root, nil)
	if !value.Is(jsontree.String) || value.Text == "" || plugin.Name == "" {
		return
	}
	prefix := plugin.Name + ":"
	name := strings.TrimPrefix(value.Text, prefix)
	agents := agentsBeside(p, plugin)
	// One with a colon may be another plugin's.
	if strings.Contains(name, ":") || slices.Contains(agents, name) || slices.Contains(agents, prefix+name) {
		return
	}
	d := lint.Diagnostic{Rule: unknownName.Name, Span: value.Span, Severity: lint.Warning, Effect: lint.Ignored}
	d.Message = "sessions start with the default agent: this plugin has none called " + source.Quote(name)
	if meant := spelling.NearMiss(prefix+name, agents); meant != "" {
		d.Message += didYouMean(meant)
	} else {
		d.Message += "; add it, or correct the name"
	}
	p.Report(d)
}
