package rules

import (
	"slices"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/lint"
	"github.com/cc-ls/cc-ls/internal/project"
)

var unprefixedAgent = &Rule{
	Name:    "unprefixed-agent",
	Summary: "A plugin's text calls the plugin's own agent without its prefix.",
	Help: "A plugin's agent is called `PLUGIN:NAME`. With the bare name as its `subagent_type`, the call fails, " +
		"or starts another agent that has that name. Claude may then try again with the prefix.",
	Example: Example{
		Path:       "agents/reviewer.md",
		Wrong:      agentWith("model: sonnet") + "For a second look, use subagent_type: reviewer\n",
		Right:      agentWith("model: sonnet") + "For a second look, use subagent_type: kit:reviewer\n",
		BesidePath: catalog.ManifestPath,
		BesideText: `{"name": "kit"}` + "\n",
	},
}

var pluginTextKinds = []*catalog.Kind{catalog.PluginAgent, catalog.PluginSkill, catalog.PluginCommand}

func checkAgentPrefixes(p *lint.Pass) {
	if !p.Loads || !project.MayCallAgents(p.Text) {
		return
	}
	var found repeats
	agents := p.Session().Names(catalog.NamesAgents)
	for _, mention := range project.Mentions(p.Document) {
		if mention.Form != project.InBody || slices.Contains(agents.BuiltIn, mention.Name) {
			continue
		}
		full := p.File.Plugin.Name + ":" + mention.Name
		if len(agents.Called(full)) == 0 {
			continue
		}
		found.add(unprefixedAgent.Name, "", lint.Diagnostic{
			Span:     mention.Span,
			Severity: lint.Warning,
			Effect:   lint.Ignored,
			Message: "Claude Code won't find the plugin's agent as " + source.Quote(mention.Name) +
				"; use " + source.Quote(full),
			Fixes: edit("Add the plugin's prefix", mention.Span, full, false),
		})
	}
	found.report(p)
}
