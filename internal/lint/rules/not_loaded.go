package rules

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/lint"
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
	kinds:   catalog.Kinds,
	run:     checkLoading,
}

func checkLoading(p *lint.Pass) {
	switch {
	case p.File.Err != nil:
	case !p.File.Opened(p.Version):
		checkNotLoaded(p)
	case p.Kind == catalog.Rule:
		checkRuleIsSent(p)
	case slices.Contains(manifestKinds, p.Kind):
		checkPluginPlaces(p)
	}
}

// checkPluginPlaces is for a whole plugin and for its parts, which it reports on the manifest.
func checkPluginPlaces(p *lint.Pass) {
	warn := func(message string) {
		p.Report(lint.Diagnostic{Span: source.LineAt(p.Text, 0), Severity: lint.Warning, Effect: lint.Ignored, Message: "Claude Code " + message})
	}
	dir := manifestOwner(p)
	if skills := p.Snapshot.StrandedIn(p.File.Path); skills != "" {
		if below, _ := host.Below(skills, dir); !isPutAside(below) {
			warn("loads nothing from here unless it is installed: among skills, it looks only for " + source.Quote("skills/NAME/"+catalog.ManifestPath))
		}
	}
	if p.Kind == catalog.PluginManifest {
		for _, part := range p.Snapshot.Misplaced(dir) {
			warn("never loads " + source.Quote(part.At) + "; move it to " + source.Quote(part.Belongs) + ", in the plugin's own folder")
		}
	}
}

func checkRuleIsSent(p *lint.Pass) {
	d := lint.Diagnostic{Span: p.Line(0), Severity: lint.Warning, Effect: lint.Skipped}
	switch {
	case p.Root != nil && p.Body.Start == p.Body.End:
		d.Effect = lint.Ignored // It is read, and gives nothing.
		d.Message = "Claude Code sends nothing of this rule, since it has no text below its frontmatter; write the instructions there"
	case p.File.Outside && p.Version >= catalog.LinkedRuleNeedsApproval:
		d.Message = "this rule is linked from outside the project, so Claude Code skips it unless the user has allowed external imports here; " +
			"copy it in, or link it from the rules in the user's own folder"
	default:
		return
	}
	p.Report(d)
}

func checkNotLoaded(p *lint.Pass) {
	d := lint.Diagnostic{Span: p.Line(0), Severity: lint.Warning, Effect: lint.Skipped}
	name, folder := filepath.Base(p.File.Path), filepath.Base(filepath.Dir(p.File.Path))
	stem, place := strings.TrimSuffix(strings.TrimSuffix(name, filepath.Ext(name)), ".md"), p.Kind.Places[0]
	skillAt := func(name string) string {
		return source.Quote(filepath.Base(p.File.Top) + "/" + name + "/" + catalog.SkillFile)
	}
	switch p.File.Exclusion {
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
			stem = cmp.Or(p.File.Parse(p.Version).Value("name").Text, "NAME")
		}
		d.Severity, d.Message = lint.Error, "a skill needs a folder of its own; move it to "+skillAt(stem)
	case project.WrongEntryName:
		d.Message = "a skill's file must be called " + catalog.SkillFile + ", in capitals; rename it to " + skillAt(folder)
		// Its folder may be a group of such files.
		isOwnName := strings.HasSuffix(p.File.Parse(p.Version).Value("name").Text, stem)
		if isOwnName && !strings.EqualFold(stem, folder) && !strings.EqualFold(name, catalog.SkillFile) {
			d.Message = "a skill needs a folder of its own; move it to " + skillAt(stem)
		}
	case project.TooDeep:
		d.Message = "it looks only one folder deep; move the skill to " + skillAt(folder)
		if below, _ := host.Below(p.File.Top, p.File.Path); isPutAside(below) {
			d.Severity = lint.Info
		}
		if p.Kind.InPlugin() {
			group, _ := host.Below(p.File.Plugin.Dir, filepath.Dir(filepath.Dir(p.File.Path)))
			d.Message += ", or add " + source.Quote("./"+group) + ` to "skills" in plugin.json`
		}
	case project.ReservedFolder:
		d.Severity, d.Message = lint.Error, "it keeps the folder "+source.Quote(folder)+" for the skills of a claude.ai account; rename it"
	case project.Hidden:
		d.Message = "a file called " + catalog.SkillFile + ", in any case, makes its folder one " + p.Kind.Thing() + " and hides the rest; rename or move that file"
	default:
		d.Message = "it reads only Markdown files that end in .md, such as " + source.Quote(stem+".md")
	}
	d.Message = "Claude Code never loads this file: " + d.Message
	d.Covers = lint.WholeFile
	p.Report(d)
}

// isPutAside reports whether a path starts with a folder, such as archive or _drafts, whose skills are not meant to load.
func isPutAside(path string) bool {
	group, _, _ := strings.Cut(strings.ToLower(path), "/")
	asideWords := []string{"archive", "backup", "deprecated", "disabled", "draft", "example", "old", "template"}
	return strings.ContainsAny(group[:1], "_.") || slices.Contains(asideWords, group) || slices.Contains(asideWords, group[:len(group)-1])
}
