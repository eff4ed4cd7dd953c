package rules

import (
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/lint"
	"github.com/cc-ls/cc-ls/internal/project"
)

var misspelledName = &Rule{
	Name:    "misspelled-name",
	Summary: "A name is a near miss of an agent, a skill, an MCP server or an output style that exists.",
	Help: "A skill's `agent`, an agent's `skills` and `mcpServers`, and `agent` and `outputStyle` in settings are " +
		"matched exactly, case included, and a miss is silent. A style's `name` replaces its file's name, and a " +
		"plugin's agents and styles need the plugin's prefix. A name that is like none that cc-ls can find " +
		"is an `unknown-name`.",
	Example: skillExample("context: fork\nagent: explore", "context: fork\nagent: Explore"),
	kinds:   slices.Concat(agentKinds, skillKinds, []*catalog.Kind{catalog.Settings}),
	run:     lint.EachMap(checkUsedNames),
}

func checkUsedNames(p *lint.Pass) {
	for _, use := range project.Uses(p.Document) {
		names := p.Session().Names(use.Field.Values)
		isBuiltIn := names.NeedsNoFile(use.Text) || strings.EqualFold(use.Text, catalog.DefaultAlias)
		if isBuiltIn || len(names.Resolve(use.Text)) > 0 {
			continue
		}
		meant, definition := names.Meant(use.Text)
		if meant == "" {
			continue
		}
		d := lint.Diagnostic{Span: use.Span, Severity: lint.Warning, Effect: lint.Ignored}
		d.Message = use.Field.Unfound + ", since no " + names.Noun + " is called " + source.Quote(use.Text)
		d.Message += didYouMean(meant)
		d.Fixes = respell(p, use.Span, use.Text, meant, false)
		if definition != nil && definition.HasOwnFile() {
			d.Related = []lint.Related{{Path: definition.File.Path, Message: "the file that has that name"}}
		}
		p.Report(d)
	}
}
