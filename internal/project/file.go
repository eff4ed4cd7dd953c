package project

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/cc-ls/cc-ls/internal/claude/agent"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/claude/markdown"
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
)

// File is a file to check.
type File struct {
	Path      string        // Absolute.
	Kind      *catalog.Kind // Nil when the file is not ours.
	Top       string        // The folder of the kind's place, such as .claude/skills, or one that a manifest names.
	Folder    string        // The folder within which its name must be unique.
	Plugin    Plugin
	Exclusion Exclusion
	Outside   bool // A link leads to it from the project, which its place allows only with approval.
	Text      string
	Err       error // Why it could not be read.
}

// Plugin is the plugin that a file is part of. The zero Plugin is none.
type Plugin struct {
	Dir, Name string
}

// IsMarkdown reports whether the file has its keys in frontmatter.
func (f File) IsMarkdown() bool { return f.Kind != nil && f.Kind.Syntax == catalog.Frontmatter }

// With returns the file with another text.
func (f File) With(text string) File {
	f.Text = text
	return f
}

// Parse returns the file as a client of that version reads it.
func (f File) Parse(v catalog.Version) *document.Document {
	switch f.Kind.Syntax {
	case catalog.Frontmatter:
		return markdown.Read(f.Kind, f.Text, v)
	case catalog.OwnConfig:
		return &document.Document{Kind: f.Kind, Version: v, Text: f.Text}
	}
	return document.ReadJSON(f.Kind, f.Text, v)
}

// Opened reports whether a client of that version reads the file at all.
func (f File) Opened(v catalog.Version) bool {
	return f.Exclusion == Included || (f.Exclusion == InNodeModules && v < catalog.NodeModulesNotLoaded)
}

// AgentName returns the name that the file's agent has within its folder.
func (f File) AgentName(a *agent.Agent) string {
	return cmp.Or(a.Name, strings.TrimSuffix(filepath.Base(f.Path), ".md"))
}

// seemsMeant reports whether a file that the client passes over was written for it to load.
// Notes and scripts lie in the same folders.
func (f File) seemsMeant() bool {
	name := strings.ToLower(filepath.Base(f.Path))
	hasFrontmatter := strings.HasPrefix(strings.TrimLeft(f.Text, "\ufeff \r\n"), "---")
	switch {
	case f.Kind.IsAgent():
		return hasNameAndDescription(f.Text)
	case f.Exclusion == InNodeModules:
		return hasFrontmatter
	case strings.EqualFold(name, catalog.SkillFile):
		return true
	case strings.HasPrefix(name, "readme."):
		return false
	case f.Exclusion == WrongEntryName && !strings.EqualFold(name, filepath.Base(filepath.Dir(f.Path))+".md"):
		return hasFrontmatter && hasNameAndDescription(f.Text)
	case f.Exclusion == NotInFolder, f.Exclusion == WrongEntryName:
		return hasFrontmatter
	}
	return isMarkdown(name) || (hasFrontmatter && filepath.Ext(name) == ".txt")
}

// hasNameAndDescription reports whether a text starts like a definition, in any syntax.
func hasNameAndDescription(text string) bool {
	const lookAt = 10
	found, lines := 0, 0
	for line := range strings.Lines(text) {
		line = strings.TrimLeft(line, " \t\"{")
		for _, key := range []string{"name", "description"} {
			if rest, ok := strings.CutPrefix(line, key); ok && strings.IndexAny(strings.TrimLeft(rest, `" `), ":=") == 0 {
				found++
			}
		}
		if lines++; lines == lookAt {
			break
		}
	}
	return found >= 2
}
