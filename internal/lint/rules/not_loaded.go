package rules

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/imports"
	"github.com/cc-ls/cc-ls/internal/lint"
	"github.com/cc-ls/cc-ls/internal/project"
)

var notLoaded = &Rule{
	Name:    "not-loaded",
	Summary: "A file lies where Claude Code never opens it, or a rule is not sent.",
	Help: "Only names that end in lower-case `.md` are read, and newer releases pass over `node_modules`. A plugin " +
		"also reads `.MD`, but follows no link inside its `agents` folder. An `agents` list in its `plugin.json` " +
		"replaces that folder. A skill is `skills/NAME/SKILL.md`, in capitals and exactly one folder deep. Among " +
		"commands, a `skill.md` hides the other files of its folder. A plugin's parts lie beside " +
		"`.claude-plugin`, not in it, and among skills a plugin too is exactly one folder deep. A rule needs text " +
		"below its frontmatter, and one that is linked from outside the project needs each user's approval. A " +
		"file that is put aside on purpose, such as `a.md.bak`, is not reported, nor is `a.json` beside `a.md`.\n\n" +
		"Nor does it read an agent, a skill, settings, `hooks.json` or `.mcp.json` from another folder of `.claude`, " +
		"a `plugin.json` outside `.claude-plugin`, `claude.md` in lower case (on Linux), or any `.claudeignore`.",
	Example: Example{
		Path:      ".claude/agents/reviewer.markdown",
		RightPath: examplePath,
		Wrong:     agentWith("model: sonnet"),
		Right:     agentWith("model: sonnet"),
	},
	kinds: append(slices.Clip(catalog.Kinds), catalog.IgnoreFile),
	run:   checkLoading,
}

func checkLoading(p *lint.Pass) {
	switch {
	case p.File.Err != nil:
	case p.File.Exclusion == project.Astray, p.File.Belongs != "":
		checkStray(p)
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
	warn := func(message string, fixes ...lint.Fix) {
		p.Report(lint.Diagnostic{
			Span:     source.LineAt(p.Text, 0),
			Severity: lint.Warning,
			Effect:   lint.Ignored,
			Message:  "Claude Code " + message,
			Fixes:    fixes,
		})
	}
	dir := manifestOwner(p)
	if skills := p.Snapshot.StrandedIn(p.File.Path); skills != "" {
		if below, _ := host.Below(skills, dir); !project.IsPutAside(below) {
			place := source.Quote("skills/NAME/" + catalog.ManifestPath)
			warn("loads nothing from here unless it is installed: among skills, it looks only for " + place)
		}
	}
	if p.Kind == catalog.PluginManifest {
		for _, part := range p.Snapshot.Misplaced(dir) {
			cure := "move it to " + source.Quote(part.Belongs) + ", in the plugin's own folder"
			fixes := move(p, filepath.Join(dir, part.At), filepath.Join(dir, part.Belongs))
			warn("never loads "+source.Quote(part.At)+"; "+cure, fixes...)
		}
	}
}

func checkRuleIsSent(p *lint.Pass) {
	d := lint.Diagnostic{Span: p.Line(0), Severity: lint.Warning, Effect: lint.Skipped}
	switch {
	case p.Root != nil && p.Body.Start == p.Body.End:
		d.Effect = lint.Ignored // It is read, and gives nothing.
		d.Message = "Claude Code sends nothing of this rule, since it has no text below its frontmatter; " +
			"write the instructions there"
	case p.File.Outside && p.Version >= catalog.LinkedRuleNeedsApproval:
		d.Message = "this rule is linked from outside the project, " +
			"so Claude Code skips it unless the user has allowed external imports here; " +
			"copy it in, or link it from the rules in the user's own folder"
	default:
		return
	}
	p.Report(d)
}

func checkNotLoaded(p *lint.Pass) {
	cause, severity := whyNotLoaded(p)
	below, _ := host.Below(p.File.Top, p.File.Path)
	switch {
	case strings.Contains(below, "/") && project.IsPutAside(below):
		severity = lint.Info
	case severity == lint.Warning && isPlainlyLost(p):
		severity = lint.Error
	}
	p.Report(lint.Diagnostic{
		Span:     p.Line(0),
		Severity: severity,
		Effect:   lint.Skipped,
		Message:  "Claude Code never loads this file: " + cause,
		Covers:   lint.WholeFile,
		Fixes:    moveIntoPlace(p),
	})
}

// isPlainlyLost reports whether a file is a whole agent or skill, and was meant to load where it lies.
func isPlainlyLost(p *lint.Pass) bool {
	below, _ := host.Below(p.File.Top, p.File.Path)
	isDescribed := p.File.Parse(p.Version).Value("description").Text != ""
	if !isDescribed || project.IsPutAside(below) {
		return false
	}
	switch p.File.Exclusion {
	case project.TooDeep, project.Hidden:
		return true
	case project.WrongEntryName:
		return !isNamedAsSkillFile(p) // A file system that ignores case may find it.
	case project.WrongExtension:
		return !p.Kind.Prose && slices.Contains([]string{".markdown", ".txt", ""}, filepath.Ext(below))
	default:
		return false
	}
}

// moveIntoPlace offers the move that the message names, where that is all that it takes.
func moveIntoPlace(p *lint.Pass) []lint.Fix {
	path := p.File.Path
	dir := filepath.Dir(path)
	switch p.File.Exclusion {
	case project.NotInFolder, project.WrongEntryName:
		if name := ownFolderName(p); name != "" {
			return move(p, path, filepath.Join(p.File.Top, name, catalog.SkillFile))
		}
	case project.TooDeep:
		return move(p, dir, filepath.Join(p.File.Top, folderName(p)))
	case project.WrongExtension:
		if imports.IsProse(path) {
			return move(p, path, filepath.Join(dir, fileStem(p)+".md"))
		}
	default:
	}
	return nil
}

func whyNotLoaded(p *lint.Pass) (string, lint.Severity) {
	place := p.Kind.Places[0]
	switch p.File.Exclusion {
	case project.InNodeModules:
		since := catalog.NodeModulesNotLoaded.String()
		return "from " + since + " it passes over node_modules; move the file, or link to it", lint.Warning
	case project.PluginLink:
		return "a plugin follows no link inside its " + place.Path + " folder; copy the file here", lint.Warning
	case project.Unlisted:
		key := source.Quote(place.Key)
		if place.KeyAdds {
			return key + " in marketplace.json replaces this folder; list the skill there", lint.Warning
		}
		return key + " in plugin.json replaces this folder; list the file there", lint.Warning
	case project.NotInFolder:
		return needsOwnFolder(p, cmp.Or(ownFolderName(p), "NAME")), severityOutsideFolder(p)
	case project.WrongEntryName:
		return wrongEntryName(p), lint.Warning
	case project.TooDeep:
		return tooDeep(p), lint.Warning
	case project.ReservedFolder:
		folder := source.Quote(folderName(p))
		return "it keeps the folder " + folder + " for the skills of a claude.ai account; rename it", lint.Error
	case project.Hidden:
		cause := "a file called " + catalog.SkillFile + ", in any case, makes its folder one " + p.Kind.Thing()
		return cause + " and hides the rest; rename or move that file", lint.Warning
	default:
		return "it reads only Markdown files that end in .md, such as " + source.Quote(fileStem(p)+".md"), lint.Warning
	}
}

func wrongEntryName(p *lint.Pass) string {
	folder := ownFolderName(p)
	if folder != folderName(p) {
		return needsOwnFolder(p, folder)
	}
	cause := "a skill's file must be called " + catalog.SkillFile + ", in capitals"
	return cause + "; rename it to " + placeForSkill(p, folder)
}

// ownFolderName returns the name of the folder that a skill's file belongs in, or "".
func ownFolderName(p *lint.Pass) string {
	stem := fileStem(p)
	if p.File.Exclusion == project.NotInFolder {
		if isNamedAsSkillFile(p) {
			return declaredName(p)
		}
		return stem
	}
	// Its folder may be a group of such files.
	isOwnName := strings.HasSuffix(declaredName(p), stem) || project.IsPutAside(folderName(p))
	if isOwnName && !strings.EqualFold(stem, folderName(p)) && !isNamedAsSkillFile(p) {
		return stem
	}
	return folderName(p)
}

// severityOutsideFolder is less for a file that may be another program's data: half its keys or more are no skill's.
func severityOutsideFolder(p *lint.Pass) lint.Severity {
	balance := 0
	for member := range p.File.Parse(p.Version).Root.Effective() {
		if p.Kind.Field(member.Key) == nil {
			balance--
		} else {
			balance++
		}
	}
	if balance <= 0 && p.File.Parse(p.Version).Root != nil && p.Kind.InPlugin() {
		return lint.Warning
	}
	return lint.Error
}

func tooDeep(p *lint.Pass) string {
	cause := "it looks only one folder deep; move the skill to " + placeForSkill(p, folderName(p))
	if p.Kind.InPlugin() {
		group, _ := host.Below(p.File.Plugin.Dir, filepath.Dir(filepath.Dir(p.File.Path)))
		cause += ", or add " + source.Quote("./"+group) + ` to "skills" in plugin.json`
	}
	return cause
}

func needsOwnFolder(p *lint.Pass, name string) string {
	return "a skill needs a folder of its own; move it to " + placeForSkill(p, name)
}

// placeForSkill returns, in quotes, where a skill of that name belongs.
func placeForSkill(p *lint.Pass, name string) string {
	return source.Quote(filepath.Base(p.File.Top) + "/" + name + "/" + catalog.SkillFile)
}

func declaredName(p *lint.Pass) string { return p.File.Parse(p.Version).Value("name").Text }

func folderName(p *lint.Pass) string { return filepath.Base(filepath.Dir(p.File.Path)) }

func isNamedAsSkillFile(p *lint.Pass) bool {
	return strings.EqualFold(filepath.Base(p.File.Path), catalog.SkillFile)
}

// fileStem returns the file's name without its extension, and without an .md before that.
func fileStem(p *lint.Pass) string {
	name := filepath.Base(p.File.Path)
	name = strings.TrimSuffix(name, filepath.Ext(name))
	return strings.TrimSuffix(name, ".md")
}
