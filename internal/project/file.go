package project

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// Exclusion is a reason why the client never opens a file that lies in a kind's place.
type Exclusion uint8

// The exclusions.
const (
	Included Exclusion = iota
	WrongExtension
	InNodeModules  // On newer clients.
	PluginLink     // A plugin's loader follows no link inside the folder.
	Unlisted       // The plugin's manifest, or its marketplace, names other files in place of the folder.
	NotInFolder    // skills/a.md, or skills/SKILL.md
	WrongEntryName // skills/a/skill.md, or skills/a/a.md
	TooDeep        // skills/group/a/SKILL.md
	ReservedFolder // skills/synced/SKILL.md
	Hidden         // By commands/skill.md, or by a plugin's skills/SKILL.md.
	Astray         // It lies beside its kind's place: agent/a.md, or .claude/.mcp.json.
)

// File is a file to check.
type File struct {
	Path      string        // Absolute.
	Kind      *catalog.Kind // Nil when the file is not ours.
	Top       string        // The folder of the kind's place, such as .claude/skills, or one that a manifest names.
	Plugin    Plugin
	Exclusion Exclusion
	Belongs   string // Where a stray would be read, if anywhere.
	Loose     bool   // It lies in none of the client's places, and has its kind only because a user named it.
	Outside   bool   // A link leads to it from the project, which its place allows only with approval.
	Text      string
	Err       error // Why it could not be read.

	content *content
}

// Plugin is the plugin that a file is part of. The zero Plugin is none.
type Plugin struct {
	Dir, Name string
}

// IsMarkdown reports whether the file has its keys in frontmatter.
func (f *File) IsMarkdown() bool { return f.Kind != nil && f.Kind.Syntax == catalog.Frontmatter }

// Owner returns the plugin's folder, or else the .claude folder, that the file is part of.
func (f *File) Owner() string { return cmp.Or(f.Plugin.Dir, filepath.Dir(f.Top)) }

// With returns the file with another text.
func (f *File) With(text string) *File {
	other := *f
	other.Text = text
	other.content = &content{text: text}
	return &other
}

// Opened reports whether a client of that version reads the file at all.
func (f *File) Opened(v catalog.Version) bool {
	return f.Exclusion == Included || (f.Exclusion == InNodeModules && v < catalog.NodeModulesNotLoaded)
}

// Matters is false for a file that the client passes over and that was not written for it to load.
// Notes and scripts lie in the same folders.
func (f *File) Matters() bool {
	if f.Exclusion == Included {
		return true
	}
	if f.Exclusion == Astray {
		return f.isMeantForItsPlace()
	}
	name := strings.ToLower(filepath.Base(f.Path))
	hasFrontmatter := strings.HasPrefix(strings.TrimLeft(f.Text, "\ufeff \r\n"), "---")
	namedAfterFolder := strings.EqualFold(name, filepath.Base(filepath.Dir(f.Path))+".md")
	switch {
	case !f.Kind.Prose:
		return f.HasNameAndDescription()
	case f.Exclusion == InNodeModules:
		return hasFrontmatter
	case strings.EqualFold(name, catalog.SkillFile):
		return true
	case strings.HasPrefix(name, "readme."):
		return false
	case f.Exclusion == WrongEntryName && !namedAfterFolder:
		return hasFrontmatter && f.HasNameAndDescription()
	case f.Exclusion == NotInFolder, f.Exclusion == WrongEntryName:
		return hasFrontmatter
	}
	return isMarkdown(name) || (hasFrontmatter && filepath.Ext(name) == ".txt")
}

// HasNameAndDescription reports whether the text starts like a definition, in any syntax.
func (f *File) HasNameAndDescription() bool {
	const lookAt = 10
	found := 0
	lines := 0
	for line := range strings.Lines(f.Text) {
		if startsWithKey(line, "name") || startsWithKey(line, "description") {
			found++
		}
		lines++
		if lines == lookAt {
			break
		}
	}
	return found >= 2
}

func startsWithKey(line, key string) bool {
	rest, found := strings.CutPrefix(strings.TrimLeft(line, " \t\"{"), key)
	return found && strings.IndexAny(strings.TrimLeft(rest, `" `), ":=") == 0
}
