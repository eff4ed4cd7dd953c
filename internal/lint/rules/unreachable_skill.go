package rules

import (
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/skill"
	"github.com/cc-ls/cc-ls/internal/lint"
)

var unreachableSkill = &Rule{
	Name:    "unreachable-skill",
	Summary: "The user or Claude can't run a skill or command that is meant for them.",
	Help: "`disable-model-invocation: true` with `user-invocable: false` leaves only Claude, when a prompt names " +
		"the skill. A name with a space can't be typed. " +
		"Claude is not told of a plugin's skill that has no `description`. The name `anthropic-skills`, " +
		"alone or before a colon, is reserved.",
	Example: skillExample("disable-model-invocation: true\nuser-invocable: false", "disable-model-invocation: true"),
	kinds:   skillKinds,
	run:     checkReach,
}

func checkReach(p *lint.Pass) {
	s := p.Parsed.Skill
	d := lint.Diagnostic{Span: p.Line(0), Severity: lint.Warning, Effect: lint.Ignored}
	forUser := p.Root.Get(catalog.KeyUserInvocable) == nil || skill.IsOn(p.Document, catalog.KeyUserInvocable)
	ownName := strings.TrimPrefix(s.Name, p.File.Plugin.Name+":") // A bad prefix is the manifest's mistake.
	switch {
	case !p.Loads:
		return
	case !s.Loads:
		cure := "rename its folder or file"
		if !skill.IsReserved(s.Name, p.Version) {
			d.Span = p.Root.Get("name").Span
			cure = "use another name"
		}
		d.Severity = lint.Error
		d.Effect = lint.Skipped
		reserved := source.Quote(catalog.ReservedSkillName)
		d.Message = "Claude Code " + p.Kind.Skipped + ": " + reserved + " is reserved; " + cure
	case s.Unlisted == skill.ManualOnly && p.Value(catalog.KeyUserInvocable).Text == "false":
		d.Span = p.Root.Member(catalog.KeyUserInvocable).KeySpan
		d.Message = "the user can't run this " + p.Kind.Thing() + ", and Claude can only when a prompt names it; " +
			`remove "user-invocable" or "disable-model-invocation"`
	case forUser && !skill.CanBeTyped(ownName) && !skill.CanBeTyped(s.Alias):
		hyphenated := strings.Join(strings.Fields(ownName), "-")
		d.Message = "the user can't run this " + p.Kind.Thing() + ", since a space ends a typed name"
		d.Message += "; rename it to " + source.Quote(hyphenated)
	case s.Unlisted == skill.NoDescription && p.Kind.Places[0].Layout == catalog.SkillFolders:
		d.Yields = lint.Anywhere
		d.Message = `Claude is not told of this skill, so only the user can run it; give it a "description"`
		d.Absent = "description"
	default:
		return
	}
	p.Report(d)
}
