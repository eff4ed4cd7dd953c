package workspace

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/host"
	"github.com/cc-ls/cc-ls/internal/settings"
)

func layOut(t *testing.T, files map[string]string) host.Host {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(strings.ReplaceAll(text, "$DIR", filepath.ToSlash(dir))), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return host.Host{Dir: dir, Env: []string{"HOME=" + filepath.Join(dir, "home")}}
}

func named(name string) string { return "---\nname: " + name + "\ndescription: Works\n---\n" }

func TestRosterFollowsTheClientsPrecedence(t *testing.T) {
	h := layOut(t, map[string]string{
		"home/.claude/agents/a.md":                    named("twin"),
		"home/.claude/agents/mine.md":                 named("mine"),
		"home/.claude/settings.json":                  `{"enabledPlugins": {"on@shop": true, "off@shop": false}}`,
		"home/.claude/plugins/installed_plugins.json": `{"plugins": {"on@shop": [{"installPath": "$DIR/on"}], "off@shop": [{"installPath": "$DIR/off"}]}}`,
		"on/agents/deep/helper.md":                    "No frontmatter.",
		"off/agents/helper.md":                        named("helper"),
		".claude/agents/outside.md":                   named("outside"),
		"repo/.git/HEAD":                              "",
		"repo/.claude/agents/far.md":                  named("twin"),
		"repo/app/.claude/agents/B.md":                named("twin"),
		"repo/app/.claude/agents/a.md":                named("twin"),
		"repo/app/.claude/agents/z.md":                "Notes.",
	})
	dir := h.Abs("repo/app")
	var got []string
	for _, found := range Open(h, Root(h, dir)).Roster(dir, settings.Load(h, dir, catalog.Newest, nil)) {
		got = append(got, string(found.Scope), found.Name, h.Rel(found.Path))
		for _, loser := range found.Shadows {
			got = append(got, ">", h.Rel(loser))
		}
	}
	want := "project twin repo/app/.claude/agents/a.md > repo/app/.claude/agents/B.md > repo/.claude/agents/far.md > home/.claude/agents/a.md " +
		"user mine home/.claude/agents/mine.md plugin on:deep:helper on/agents/deep/helper.md"
	if strings.Join(got, " ") != want {
		t.Errorf("got  %s\nwant %s", strings.Join(got, " "), want)
	}
}

func TestAFileThatVanishesHidesNoOther(t *testing.T) {
	h := layOut(t, map[string]string{".claude/agents/a.md": named("a"), ".claude/agents/b.md": named("b")})
	project := Open(h, h.Dir)
	project.Buffer = func(string) (string, bool) { // Asked after the listing, just before each read.
		_ = os.Remove(h.Abs(".claude/agents/a.md"))
		return "", false
	}
	if files := project.ScanProject(h.Dir); len(files) != 1 || files[0].Text != named("b") {
		t.Errorf("got %+v", files)
	}
}
