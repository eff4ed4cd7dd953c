package explain

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/project/config"
)

func TestWhatLoadsLateIsDroppable(t *testing.T) {
	report, err := Answer(snapshot(t, map[string]string{
		"project/CLAUDE.local.md":             "Kept.",
		"project/api/CLAUDE.local.md":         "Late.",
		"project/api/.claude/rules/a.md":      "Late.",
		"project/.claude/rules/always.md":     "---\npaths: '**'\n---\nKept.",
		"project/.claude/rules/no-body.md":    "---\npaths: src/**\n---\n",
		"project/.claude/rules/scoped.md":     "---\npaths: src/**\n---\nLate.",
		"project/.claude-plugin/plugin.json":  `{"name": "kit"}`,
		"project/skills/long/SKILL.md":        strings.Repeat("word", 6_000),
		"project/.claude/skills/a/b/SKILL.md": strings.Repeat("word", 6_000),
	}, nil), Question{Target: config.Target{High: catalog.Newest}})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, each := range report.Droppable {
		got = append(got, each.Path)
	}
	if want := []string{"api/.claude/rules/a.md", "api/CLAUDE.local.md", ".claude/rules/scoped.md", "skills/long/SKILL.md"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// For the first three the client keeps 74, 2 and 0: its own skills take a little less on Sonnet.
func TestTheListingsBudgetCostsDescriptions(t *testing.T) {
	for settings, keep := range map[string]int{
		`{"model": "claude-opus-5-6"}`:   74,
		`{"model": "claude-sonnet-4-5"}`: 1,
		`{"model": "claude-opus-5-6", "env": {"CLAUDE_CODE_DISABLE_1M_CONTEXT": "1"}}`:        0,
		`{"model": "claude-opus-5-6", "skillListingBudgetFraction": 0.02}`:                    150,
		`{"model": "claude-sonnet-4-5", "env": {"SLASH_COMMAND_TOOL_CHAR_BUDGET": "100000"}}`: 150,
	} {
		files := map[string]string{"project/.claude/settings.json": settings}
		for i := range 150 {
			files[fmt.Sprintf("project/.claude/skills/s%03d/SKILL.md", i)] = "---\ndescription: " + strings.Repeat("x", 300) + "\n---\n"
		}
		report, err := Answer(snapshot(t, files, nil), Question{Target: config.Target{High: catalog.Newest}})
		if err != nil {
			t.Fatal(err)
		}
		if got := report.SkillListing; got.Entries-got.NameOnly != keep || (got.Summary == "") != (keep == 150) {
			t.Errorf("with %s, want %d to keep a description; got %+v", settings, keep, got)
		}
	}
}

func TestSkillsOverEitherCapAreListed(t *testing.T) {
	skill := func(tokens int) string { return "---\nname: s\n---\n" + strings.Repeat("word", tokens) }
	files := map[string]string{"home/.claude/skills/long/SKILL.md": skill(9_000), "project/.claude/skills/notes.txt": ""}
	for i := range 5 {
		files[fmt.Sprintf("project/.claude/skills/s%d/SKILL.md", i)] = skill(5_000)
	}
	report, err := Answer(snapshot(t, files, nil), Question{Target: config.Target{High: catalog.Newest}})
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
