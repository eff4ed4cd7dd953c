package lint

import (
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/skill"
	"github.com/cc-ls/cc-ls/internal/project"
)

var notPreloaded = &Rule{
	Name:    "not-preloaded",
	Summary: "An agent's `skills` names a skill that it won't start with.",
	Help: "An agent can preload only what Claude is told of. That leaves out a skill with `disable-model-invocation: true`, " +
		"one whose `paths` nothing has matched yet, and a plugin's that has no description. The agent starts without it, and nothing says so.",
	Example: Example{
		Path: examplePath, Wrong: agentWith("skills: ship"), Right: agentWith("model: haiku"),
		BesidePath: skillPath, BesideText: skillWith("disable-model-invocation: true"),
	},
	kinds:  agentKinds,
	across: (*Checker).checkPreloading,
}

var notPreloadedCauses = map[skill.Unlisted]string{
	skill.ManualOnly:    `: it has "disable-model-invocation: true"; remove that, or copy its text into this agent`,
	skill.WaitsForPaths: ` until a file that matches its "paths" has been read; remove them, or copy its text into this agent`,
	skill.NoDescription: `: a plugin's skill or command needs a "description" for that`,
}

func (c *Checker) checkPreloading(file *checked) (found []Diagnostic) {
	for _, used := range file.uses {
		if used.of != catalog.NamesSkills {
			continue
		}
		named := c.skillsCalled(file, used.Text)
		if len(named) == 0 || slices.ContainsFunc(named, func(s *project.SessionSkill) bool { return s.Unlisted == skill.Listed }) {
			continue
		}
		found = append(found, Diagnostic{
			Span: used.Span, Severity: Warning, Effect: Ignored, Related: []Related{{Path: named[0].Path, Message: "the skill"}},
			Message: "this agent starts without " + source.Quote(used.Text) + notPreloadedCauses[named[0].Unlisted],
		})
	}
	return found
}

func (c *Checker) skills(file *checked) []*project.SessionSkill {
	return inSession(c, file, catalog.NamesSkills, (*project.Sessions).Skills)
}

// skillsCalled returns the skills that a name may stand for. Any prefix may be left off.
func (c *Checker) skillsCalled(file *checked, name string) (named []*project.SessionSkill) {
	suffix := ":" + name
	for _, s := range c.skills(file) {
		if s.Name == name || s.Alias == name || strings.HasSuffix(s.Name, suffix) || strings.HasSuffix(s.Alias, suffix) {
			named = append(named, s)
		}
	}
	return named
}
