package rules

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/lazy"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/skill"
	"github.com/cc-ls/cc-ls/internal/project"
)

var lostAttachment = &Rule{
	Name:    "lost-attachment",
	Summary: "An `@path` in the body of a skill or command attaches nothing.",
	Help: "The path starts in the session's folder, and not in the skill's: write `@${CLAUDE_SKILL_DIR}/…` or " +
		"`@${CLAUDE_PLUGIN_ROOT}/…` for a file of its own. Claude Code says nothing when the file is missing. " +
		"Since `@` has other uses, a path in the project is reported only if it ends in `.md`, and its folder " +
		"is there or lies in `.claude`.",
	Example: Example{
		Path:       skillPath,
		Wrong:      "---\ndescription: Ships a release\n---\nFollow @steps.md\n",
		Right:      "---\ndescription: Ships a release\n---\nFollow @${CLAUDE_SKILL_DIR}/steps.md\n",
		BesidePath: ".claude/skills/ship/steps.md",
		BesideText: "Tag it.\n",
	},
}

var (
	attachedFile = lazy.Regexp(`^(?:\$\{(CLAUDE_\w+)\}/)?([\w./ -]*\.\w+)$`)
	// A line that shows how to call something, or that allows for the file's absence.
	isOnlyMentioned = lazy.Regexp(`(?i)example|e\.g\.|\bexists?\b|\bif (present|any|available)|optional|` +
		`\b(creat|writ|sav|generat|output)|^\W*/[\w:-]+ `)
)

func checkAttachments(b *bodyPass) {
	paths := skill.Attachments(b.text)
	if len(paths) == 0 {
		return
	}
	blocks := skill.Blocks(b.text)
	const most = 1000 // Bounds the work on a text that is nothing else.
	for _, span := range paths[:min(len(paths), most)] {
		match := attachedFile().FindStringSubmatch(span.In(b.text))
		holdsIt := func(block skill.Block) bool { return block.Span.Touches(span.Start) }
		if match == nil || slices.ContainsFunc(blocks, holdsIt) {
			continue
		}
		if !isOnlyMentioned().MatchString(b.lineAt(span.Start)) {
			checkAttachment(b, span, match[1], match[2])
		}
	}
}

func checkAttachment(b *bodyPass, span source.Span, variable, rest string) {
	const nothing = "Claude Code attaches nothing: "
	switch {
	case variable == "" && path.IsAbs(rest):
		if isForOnePerson(b.Pass, rest) {
			message := "on other machines " + nothing + "this path is one person's own; use a path in the project"
			b.found.add(lostAttachment.Name, "machine", b.warning(span, message))
		}
	case variable == "" && isOwnFile(b, rest):
		start := b.meantStart(rest)
		d := b.warning(span, nothing+source.Quote(rest)+" is looked for in the session's folder; "+
			"start it with ${"+start+"}/")
		d.Fixes = b.anchorFix(span, start)
		b.found.add(lostAttachment.Name, start, d)
	case b.folderOf(variable) != "":
		target := filepath.Join(b.folderOf(variable), rest)
		hasFolder := path.Dir(rest) != "." && b.Snapshot.Holds(filepath.Dir(target), "")
		isInFolder := hasFolder || strings.HasPrefix(rest, ".claude/")
		isMeant := variable != "" || (isInFolder && path.Ext(rest) == ".md")
		if isMeant && b.Snapshot.Presence(target) == project.Absent {
			message := nothing + "there is no " + source.Quote(b.Snapshot.Show(target)) + "; correct the path"
			b.found.add(lostAttachment.Name, "missing", b.warning(span, message))
		}
	}
}

// isOwnFile reports whether a path is meant in the skill's or the plugin's folder. Any project may have a
// README.md or a package.json, as a plugin does.
func isOwnFile(b *bodyPass, rest string) bool {
	start := b.meantStart(rest)
	if start == "" {
		return false
	}
	isBesideSkill := b.folderOf(start) != b.File.Plugin.Dir && !strings.EqualFold(rest, "README.md")
	top, _, _ := strings.Cut(path.Clean(rest), "/")
	return isBesideSkill || slices.Contains([]string{"agents", "commands", "references", "skills", "templates"}, top)
}
