package main

import (
	"os"
	"path"
	"regexp"
	"testing"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// pre-commit runs the hook only for a commit that has a file which this pattern matches.
func TestThePreCommitPatternCoversEveryPlace(t *testing.T) {
	hooks, err := os.ReadFile("../../.pre-commit-hooks.yaml")
	if err != nil {
		t.Fatal(err)
	}
	pattern := regexp.MustCompile(string(regexp.MustCompile(`(?m)^  files: (.*)$`).FindSubmatch(hooks)[1]))
	owners := map[catalog.Owner]string{catalog.ClaudeFolder: "api/.claude", catalog.PluginFolder: "plugins/kit"}
	below := map[catalog.Layout][]string{
		catalog.OneFile: {""}, catalog.NameEnding: {""}, catalog.JSONFolder: {"a.json"},
		catalog.MarkdownTree: {"a.md", "a/b.MD", "a.mdc", "a.txt"}, catalog.SkillFolders: {"a/SKILL.md", "a.md", "link-to-a-skill"},
	}
	for _, kind := range catalog.Kinds {
		for _, place := range kind.Places {
			for _, name := range below[place.Layout] {
				if file := path.Join(owners[place.In], place.Path, name); !pattern.MatchString(file) {
					t.Errorf("the pattern misses %s", file)
				}
			}
		}
	}
	if pattern.MatchString("src/main.go") {
		t.Error("the pattern matches a source file")
	}
}
