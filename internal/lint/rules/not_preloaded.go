package rules

import (
	"slices"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/skill"
	"github.com/cc-ls/cc-ls/internal/lint"
	"github.com/cc-ls/cc-ls/internal/project"
)

var notPreloaded = &Rule{
	Name:    "not-preloaded",
	Summary: "An agent's `skills` names a skill that it won't start with.",
	Help: "An agent can preload only what Claude is told of. That leaves out a skill with " +
		"`disable-model-invocation: true`, one whose `paths` nothing has matched yet, and a plugin's that has no " +
		"description. The agent starts without it, and nothing says so.",
	Example: Example{
		Path:       examplePath,
		Wrong:      agentWith("skills: ship"),
		Right:      agentWith("model: haiku"),
		BesidePath: skillPath,
		BesideText: skillWith("disable-model-invocation: true"),
	},
	kinds: agentKinds,
	run:   lint.EachMap(checkPreloading),
}

var notPreloadedCauses = map[skill.Unlisted]string{
	skill.ManualOnly: `: it has "disable-model-invocation: true"; remove that, or copy its text into this agent`,
	skill.WaitsForPaths: ` until a file that matches its "paths" has been read; ` +
		`remove them, or copy its text into this agent`,
	skill.NoDescription: `: a plugin's skill or command needs a "description" for that`,
}

func checkPreloading(p *lint.Pass) {
	isListed := func(d *project.Definition) bool { return d.Unlisted == skill.Listed }
	for _, use := range project.Uses(p.Document) {
		if use.Field.Values != catalog.NamesSkills {
			continue
		}
		named := p.Session().Names(catalog.NamesSkills).Resolve(use.Text)
		if len(named) == 0 || slices.ContainsFunc(named, isListed) {
			continue
		}
		p.Report(lint.Diagnostic{
			Span:     use.Span,
			Severity: lint.Warning,
			Effect:   lint.Ignored,
			Message:  "this agent starts without " + source.Quote(use.Text) + notPreloadedCauses[named[0].Unlisted],
			Related:  []lint.Related{{Path: named[0].File.Path, Message: "the skill"}},
		})
	}
}
