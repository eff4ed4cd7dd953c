package rules_test

import (
	"fmt"
	"maps"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/lint/rules"
	"github.com/cc-ls/cc-ls/internal/project"
	"github.com/cc-ls/cc-ls/internal/project/config"
)

func TestWhatPackagesShareIsNotReadAgainForEach(t *testing.T) {
	if few, many := readsOfSharedFiles(t, 2), readsOfSharedFiles(t, 9); !maps.Equal(few, many) || len(few) != 4 {
		t.Errorf("2 packages read %v, and 9 read %v", few, many)
	}
}

// readsOfSharedFiles checks packages in which each name misses one that all their sessions have.
func readsOfSharedFiles(t *testing.T, packages int) map[string]int {
	const description = "description: Works\n"
	files := map[string]string{
		"../home/.claude.json":                          `{"mcpServers": {"tracker": {}}}`,
		"../home/.claude/skills/shared-skill/SKILL.md":  "---\n" + description + "---\n",
		"../home/.claude/agents/shared-agent.md":        "---\nname: helper\n" + description + "---\n",
		"../home/.claude/output-styles/shared-style.md": "Be brief.\n",
		".claude/commands/shared-command.md":            "Ship it.\n",
	}
	for i := range packages {
		dir := fmt.Sprintf("packages/%d/.claude/", i)
		files[dir+"agents/a.md"] = "---\nname: a\n" + description + "skills: [Shared-Skill, Shared-Command]\nmcpServers: [Tracker]\n---\n"
		files[dir+"skills/b/SKILL.md"] = "---\n" + description + "context: fork\nagent: Helper\n---\n"
		files[dir+"settings.json"] = `{"outputStyle": "Shared-Style"}`
	}
	h := newProject(t, files)
	reads, lock := map[string]int{}, sync.Mutex{}
	snapshot := project.Watch(h, h.Dir, func(path string, _ project.Access) {
		lock.Lock()
		defer lock.Unlock()
		if _, name, isShared := strings.Cut(path, "shared-"); isShared && filepath.Ext(name) == ".md" {
			reads[name]++
		}
	})
	checker, misses := rules.NewChecker(snapshot, &config.Config{}, config.Target{Low: catalog.Newest, High: catalog.Newest}), 0
	for _, file := range snapshot.LoadAll(snapshot.Discover(h.Dir)) {
		for _, d := range checker.Check(&file) {
			if d.Rule == "misspelled-name" {
				misses++
			}
		}
	}
	if misses != 5*packages {
		t.Errorf("%d packages have %d misspelled names, want 5 each", packages, misses)
	}
	return reads
}
