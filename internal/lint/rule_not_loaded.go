package lint

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/project"
)

var notLoaded = &Rule{
	Name:    "not-loaded",
	Summary: "A file lies where Claude Code never opens it, or a rule is not sent.",
	Help: "Only names that end in lower-case `.md` are read, and newer clients pass over `node_modules`. " +
		"A plugin also reads `.MD`, but follows no link inside its `agents` folder. An `agents` list in its `plugin.json` replaces that folder. " +
		"A skill is `skills/NAME/SKILL.md`, in capitals and exactly one folder deep. Among commands, a `skill.md` hides the other files of its folder. " +
		"A plugin's parts lie beside `.claude-plugin`, not in it, and among skills a plugin too is exactly one folder deep. " +
		"A rule needs text below its frontmatter, and one that is linked from outside the project needs each user's approval. " +
		"A file that is put aside on purpose, such as `a.md.bak`, is not reported, nor is `a.json` beside `a.md`.",
	Example: Example{Path: ".claude/agents/reviewer.markdown", RightPath: examplePath, Wrong: agentWith("model: sonnet"), Right: agentWith("model: sonnet")},
	kinds:   []*catalog.Kind{catalog.Rule, catalog.PluginManifest, catalog.Marketplace},
	file:    checkRuleIsSent,
	across:  (*Checker).checkPluginPlaces,
}

func checkRuleIsSent(p *pass) {
	d := Diagnostic{Span: p.line(0), Severity: Warning, Effect: Skipped}
	switch {
	case p.Kind != catalog.Rule:
		return
	case p.Root != nil && p.Body.Start == p.Body.End:
		d.Effect = Ignored // It is read, and gives nothing.
		d.Message = "Claude Code sends nothing of this rule, since it has no text below its frontmatter; write the instructions there"
	case p.file.Outside && p.Version >= catalog.LinkedRuleNeedsApproval:
		d.Message = "this rule is linked from outside the project, so Claude Code skips it unless the user has allowed external imports here; " +
			"copy it in, or link it from the rules in the user's own folder"
	default:
		return
	}
	p.report(d)
}

func checkNotLoaded(p *pass) {
	d := Diagnostic{Span: p.line(0), Severity: Warning, Effect: Skipped}
	name, folder := filepath.Base(p.file.Path), filepath.Base(filepath.Dir(p.file.Path))
	stem, place := strings.TrimSuffix(strings.TrimSuffix(name, filepath.Ext(name)), ".md"), p.Kind.Places[0]
	skillAt := func(name string) string {
		return source.Quote(filepath.Base(p.file.Top) + "/" + name + "/" + catalog.SkillFile)
	}
	switch p.file.Exclusion {
	case project.InNodeModules:
		d.Message = fmt.Sprintf("from %v it passes over node_modules; move the file, or link to it", catalog.NodeModulesNotLoaded)
	case project.PluginLink:
		d.Message = "a plugin follows no link inside its " + place.Path + " folder; copy the file here"
	case project.Unlisted:
		d.Message = source.Quote(place.Key) + " in plugin.json replaces this folder; list the file there"
		if place.KeyAdds {
			d.Message = source.Quote(place.Key) + " in marketplace.json replaces this folder; list the skill there"
		}
	case project.NotInFolder:
		if strings.EqualFold(name, catalog.SkillFile) {
			stem = cmp.Or(p.file.Parse(p.Version).Value("name").Text, "NAME")
		}
		d.Severity, d.Message = Error, "a skill needs a folder of its own; move it to "+skillAt(stem)
	case project.WrongEntryName:
		d.Message = "a skill's file must be called " + catalog.SkillFile + ", in capitals; rename it to " + skillAt(folder)
		// Its folder may be a group of such files.
		isOwnName := strings.HasSuffix(p.file.Parse(p.Version).Value("name").Text, stem)
		if isOwnName && !strings.EqualFold(stem, folder) && !strings.EqualFold(name, catalog.SkillFile) {
			d.Message = "a skill needs a folder of its own; move it to " + skillAt(stem)
		}
	case project.TooDeep:
		d.Message = "it looks only one folder deep; move the skill to " + skillAt(folder)
		if below, _ := host.Below(p.file.Top, p.file.Path); isPutAside(below) {
			d.Severity = Info
		}
		if p.Kind == catalog.PluginSkill {
			group, _ := host.Below(p.file.Plugin.Dir, filepath.Dir(filepath.Dir(p.file.Path)))
			d.Message += ", or add " + source.Quote("./"+group) + ` to "skills" in plugin.json`
		}
	case project.ReservedFolder:
		d.Severity, d.Message = Error, "it keeps the folder "+source.Quote(folder)+" for the skills of a claude.ai account; rename it"
	case project.Hidden:
		d.Message = "a file called " + catalog.SkillFile + ", in any case, makes its folder one " + p.noun() + " and hides the rest; rename or move that file"
	default:
		d.Message = "it reads only Markdown files that end in .md, such as " + source.Quote(stem+".md")
	}
	d.Message = "Claude Code never loads this file: " + d.Message
	p.report(d)
}

// isPutAside reports whether a path starts with a folder, such as archive or _drafts, whose skills are not meant to load.
func isPutAside(path string) bool {
	group, _, _ := strings.Cut(strings.ToLower(path), "/")
	asideWords := []string{"archive", "backup", "deprecated", "disabled", "draft", "example", "old", "template"}
	return strings.ContainsAny(group[:1], "_.") || slices.Contains(asideWords, group) || slices.Contains(asideWords, group[:len(group)-1])
}
