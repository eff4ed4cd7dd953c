package clienttest

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

const withPaths = "---\npaths: src/**\n---\n"

// instructionScenes are projects. Each Markdown file also gets a line that names it.
var instructionScenes = []map[string]string{
	{
		"~/.claude/CLAUDE.md":     "@~/mine.md",
		"~/mine.md":               "",
		"~/.claude/rules/user.md": "",
		"~/.claude/AGENTS.md":     "",
		"CLAUDE.md":               "@.claude/rules/imported.md @~/outside.md @../home/above.md",
		"~/outside.md":            "",
		"~/above.md":              "",
		"CLAUDE.local.md":         "",
		"AGENTS.md":               "",
		".claude/CLAUDE.md":       "@../docs/a.md @docs/b.md",
		".claude/CLAUDE.local.md": "",
		"docs/a.md":               "@../CLAUDE.md",
		"docs/b.md":               "",
		"src/CLAUDE.md":           "",

		".claude/rules/imported.md": withPaths,
	},
	{".claude/rules/waits.md": withPaths + "@../../docs/a.md", "docs/a.md": ""},
	{".claude/rules/always.md": "@../../docs/waits.md", "docs/waits.md": withPaths},
	{"AGENTS.md": "@a.md", "a.md": "", ".claude/AGENTS.md": "", "~/.claude/CLAUDE.md": "", "claude.md": ""},
	{"AGENTS.md": "", "CLAUDE.local.md": ""},
	{"AGENTS.md": "", ".claude/rules/a.md": ""},
	{
		".claude/settings.json": `{"claudeMdExcludes": ["**/a.md", "b.md", "./c.md", "*/d.md", "~/**", "**/{e,f}.md"]}`,
		"CLAUDE.md":             "@a.md @b.md @c.md @d.md @e.md",
		"~/.claude/CLAUDE.md":   "",

		"a.md": "", "b.md": "", "c.md": "", "d.md": "", "e.md": "",
	},
}

var fileMark = regexp.MustCompile(`is-file:\S+`)

// compareInstructions checks which files a session starts with, and in which order.
func (s *suite) compareInstructions() error {
	misses := 0
	for _, scene := range instructionScenes {
		files := map[string]string{}
		for path, text := range scene {
			if strings.HasSuffix(path, ".md") {
				text += "\n\nis-file:" + path + "\n"
			}
			files[path] = text
		}
		sent, err := s.Release.Sent(files)
		if err != nil {
			return err
		}
		snapshot, remove, err := writeProject(files)
		if err != nil {
			return err
		}
		ours := fileMark.FindAllString(sentAtStart(snapshot, s.Release.Version), -1)
		remove()
		theirs := fileMark.FindAllString(sent, -1)
		if !slices.Equal(ours, theirs) {
			misses++
			s.printf("  ours %q\n  theirs %q", ours, theirs)
		}
	}
	s.printf("%d of %d projects agree", len(instructionScenes)-misses, len(instructionScenes))
	if misses > 0 {
		return fmt.Errorf("%d projects start with other files", misses)
	}
	return nil
}
