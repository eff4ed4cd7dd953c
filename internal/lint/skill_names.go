package lint

import (
	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/skill"
	"github.com/cc-ls/cc-ls/internal/project"
)

// checkSkillName is duplicate-name for skills, commands and output styles.
func (c *Checker) checkSkillName(file *checked) []Diagnostic {
	if file.shownAs == "" {
		return nil
	}
	d := Diagnostic{Span: file.nameSpan, Severity: Warning, Effect: Skipped}
	noun := nounOf(file.Kind)
	if winner, found := c.rivalOf(file); found {
		d.Span, d.Related = source.LineAt(file.Text, 0), []Related{{Path: winner.Path, Message: "the " + nounOf(winner.Kind) + " that wins"}}
		d.Message = "Claude Code won't load this " + noun + ": " + c.show(winner.Path) + " also has the name " + source.Quote(file.SkillPlace().Name()) + ", and wins; rename one"
		if winner.Owner() != file.Owner() && winner.Text == file.Text {
			d.Severity = Info // The user has installed a copy, so nothing is lost yet.
		}
		return []Diagnostic{d}
	}
	winner := c.namesakeOf(file)
	if winner == nil {
		return nil
	}
	d.Related = []Related{{winner.Path, winner.nameSpan, "the other " + noun}}
	if name := source.Quote(file.shownAs); file.isAlias {
		d.Effect, d.Message = Ignored, "the name "+name+" runs "+c.show(winner.Path)+", and not this "+noun+`; change or remove "name"`
	} else {
		d.Message = "Claude Code loads only one of this " + noun + " and " + c.show(winner.Path) + ", as both have the name " + name + "; rename one"
	}
	return []Diagnostic{d}
}

// rivalOf returns the file of another kind or another folder that takes a skill's name.
func (c *Checker) rivalOf(file *checked) (project.File, bool) {
	if !file.Kind.IsSkill() {
		return project.File{}, false
	}
	name, v := file.SkillPlace().Name(), c.Target.High
	for _, rival := range c.Project.Rivals(file.File) {
		winner, found := lookUp(c, file, placesOnly, rival, func() map[string]project.File { return c.Project.FilesOf(rival, v) })[name]
		if !found || c.Project.SameFile(winner.Path, file.Path) {
			continue
		}
		c.around.dependOn(file, catalog.NamesSkills)
		winner, _ = c.Project.Reload(winner)
		if s := winner.Skill(winner.Parse(v)); winner.Err == nil && s.Loads && s.Unlisted != skill.WaitsForPaths {
			return winner, true
		}
	}
	return project.File{}, false
}

// namesakeOf returns the file of the same kind and folder that takes the name by which a file is shown.
func (c *Checker) namesakeOf(file *checked) *checked {
	key, _ := file.nameKey()
	winner := file
	for i, path := range c.byName[key] {
		if other := c.files[path]; i == 0 || (winner.isAlias && !other.isAlias) {
			winner = other
		}
	}
	if winner == file || c.Project.SameFile(winner.Path, file.Path) {
		return nil
	}
	return winner
}

// show names another file in a message.
func (c *Checker) show(path string) string {
	if below, inProject := host.Below(c.Project.Root, path); inProject {
		return source.Printable(below)
	}
	if below, atHome := host.Below(c.Project.Host.Home(), path); atHome {
		return source.Printable("~/" + below)
	}
	return source.Printable(path)
}
