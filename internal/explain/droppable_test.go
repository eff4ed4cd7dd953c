package explain

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/config"
)

func TestSkillsOverEitherCapAreListed(t *testing.T) {
	skill := func(tokens int) string { return "---\nname: s\n---\n" + strings.Repeat("word", tokens) }
	files := map[string]string{"home/.claude/skills/long/SKILL.md": skill(9_000), "project/.claude/skills/notes.txt": ""}
	for i := range 5 {
		files[fmt.Sprintf("project/.claude/skills/s%d/SKILL.md", i)] = skill(5_000)
	}
	report, err := Answer(project(t, files, nil), Question{Target: config.Target{High: catalog.Newest}})
	if err != nil {
		t.Fatal(err)
	}
	want := []Droppable{
		{"~/.claude/skills/long/SKILL.md", "skill", 9_000, "cut to its first 5,000 tokens"},
		{"", "all-skills", 30_000, "if all 6 are used, the oldest past 25,000 go"},
	}
	if !slices.Equal(report.Droppable, want) {
		t.Errorf("got %v, want %v", report.Droppable, want)
	}
}
