package project

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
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
	names := Open(h, Root(h, dir)).Session(dir, catalog.Newest).Names(catalog.NamesAgents)
	for _, found := range names.All() {
		got = append(got, string(found.Scope), found.Name, h.Rel(found.File.Path))
		for _, other := range names.Namesakes(found) {
			got = append(got, ">", h.Rel(other.File.Path))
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
	project := Watch(h, h.Dir, func(path string, how Access) {
		if how == ReadWhole && path == h.Abs(".claude/agents/a.md") {
			_ = os.Remove(path)
		}
	})
	if files := scanProject(project, h.Dir); len(files) != 1 || files[0].Text != named("b") {
		t.Errorf("got %+v", files)
	}
}

func rosterIn(h host.Host, dir string, v catalog.Version) string {
	var got []string
	names := Open(h, Root(h, h.Abs(dir))).Session(h.Abs(dir), v).Names(catalog.NamesAgents)
	for _, found := range names.All() {
		got = append(got, h.Rel(found.File.Path))
		for _, loser := range names.Namesakes(found) {
			link := "over"
			if _, isGuess := names.Winner(loser, loser.Name); isGuess {
				link = "or"
			}
			got = append(got, link, h.Rel(loser.File.Path))
		}
	}
	return strings.ReplaceAll(strings.Join(got, " "), ".claude/agents/", "")
}

func TestTheLastPathWinsOnlyOnNewerClients(t *testing.T) {
	h := layOut(t, map[string]string{".claude/agents/x10.md": named("twin"), ".claude/agents/x9.md": named("twin"), "home/.claude/agents/z.md": named("twin")})
	for release, want := range map[string]string{"2.1.329": "x9.md or x10.md over home/z.md", "2.1.330": "x9.md over x10.md over home/z.md"} {
		v, _ := catalog.ParseVersion(release)
		if got := rosterIn(h, ".", v); got != want {
			t.Errorf("%s: got %s, want %s", release, got, want)
		}
	}
}

func TestOlderClientsHaveMoreCommands(t *testing.T) {
	h := layOut(t, map[string]string{
		".claude/commands/node_modules/a.md": "No frontmatter.",
		catalog.ManifestPath:                 `{"name": "kit"}`,
		"commands/b.md":                      named("kit:c"),
	})
	for v, want := range map[catalog.Version]string{
		catalog.PrefixDoubled:        "node_modules:a= kit:b=kit:kit:c",
		catalog.PrefixNotDoubled:     "node_modules:a= kit:b=kit:c",
		catalog.NodeModulesNotLoaded: "kit:b=kit:c",
	} {
		var got []string
		for _, s := range Open(h, h.Dir).Session(h.Dir, v).Names(catalog.NamesSkills).All() {
			got = append(got, s.Name+"="+s.Alias)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("on %v: got %q, want %q", v, got, want)
		}
	}
}

func TestAPluginThatIsInstalledForOneProjectStaysThere(t *testing.T) {
	h := layOut(t, map[string]string{
		"home/.claude/settings.json": `{"enabledPlugins": {"kit@shop": true}}`,
		"home/.claude/plugins/installed_plugins.json": `{"plugins": {"kit@shop": [
			{"installPath": "$DIR/old", "projectPath": "$DIR/one"}, {"installPath": "$DIR/new", "projectPath": "$DIR/two"}]}}`,
		"home/.claude/plugins/marketplaces/shop/.claude-plugin/marketplace.json": `{"plugins": [{"name": "kit", "source": "./kit", "agents": ["./b.md"]}]}`,
		"old/agents/a.md": named("a"), "new/b.md": named("b"), "one/app/x": "", "two/x": "", "three/x": "",
		"one/.git/worktrees/linked/commondir": "../..",
		"one/.git/worktrees/linked/gitdir":    "$DIR/linked/.git",
		"linked/.git":                         "gitdir: $DIR/one/.git/worktrees/linked",
	})
	rosters := map[string]string{"one/app": "old/agents/a.md", "linked": "old/agents/a.md", "two": "new/b.md", "three": ""}
	for dir, want := range rosters {
		if got := rosterIn(h, dir, catalog.Newest); got != want {
			t.Errorf("%s: got %q, want %q", dir, got, want)
		}
	}
}

func TestPluginsAreInstalledWhereTheVariableSays(t *testing.T) {
	h := layOut(t, map[string]string{
		"home/.claude/settings.json":                  `{"enabledPlugins": {"kit@shop": true}}`,
		"home/.claude/plugins/installed_plugins.json": `{"plugins": {"kit@shop": [{"installPath": "$DIR/old"}]}}`,
		"home/store/installed_plugins.json":           `{"plugins": {"kit@shop": [{"installPath": "$DIR/new"}]}}`,
		"old/agents/a.md":                             named("a"),
		"new/agents/b.md":                             named("b"),
		"app/x":                                       "",
	})
	h.Env = append(h.Env, catalog.EnvPluginStore+"=~/store")
	if got := rosterIn(h, "app", catalog.Newest); got != "new/agents/b.md" {
		t.Errorf("got %q", got)
	}
}

// As on 2.1.358.
func TestOnlyTheUsersSettingsMoveThePlugins(t *testing.T) {
	h := layOut(t, map[string]string{
		"home/.claude/settings.json": `{"enabledPlugins": {"kit@shop": true},
			"env": {"CLAUDE_CODE_PLUGIN_CACHE_DIR": "~/store"}}`,
		"app/.claude/settings.json":         `{"env": {"CLAUDE_CODE_PLUGIN_CACHE_DIR": "~/other"}}`,
		"home/store/installed_plugins.json": `{"plugins": {"kit@shop": [{"installPath": "$DIR/users"}]}}`,
		"home/other/installed_plugins.json": `{"plugins": {"kit@shop": [{"installPath": "$DIR/projects"}]}}`,
		"users/agents/a.md":                 named("a"),
		"projects/agents/b.md":              named("b"),
	})
	if got := rosterIn(h, "app", catalog.Newest); got != "users/agents/a.md" {
		t.Errorf("got %q", got)
	}
}

func TestALinkedWorktreeHasTheMainCheckoutsLocalServers(t *testing.T) {
	h := layOut(t, map[string]string{
		"main/.git/worktrees/linked/commondir": "../..",
		"main/.git/worktrees/linked/gitdir":    "$DIR/linked/.git",
		"linked/.git":                          "gitdir: $DIR/main/.git/worktrees/linked",
		"home/.claude.json": `{"projects": {
			"$DIR/main": {"mcpServers": {"shared": {}}}, "$DIR/linked": {"mcpServers": {"unread": {}}}}}`,
	})
	root, err := filepath.EvalSymlinks(h.Abs("linked"))
	if err != nil || root != h.Abs("linked") {
		t.Skip("the temporary folder lies behind a link, and the client's keys are real paths")
	}
	servers := Open(h, root).Session(root, catalog.Newest).servers()
	if len(servers) != 1 || servers[0].Name != "shared" {
		t.Errorf("got %v", servers)
	}
}

// As on 2.1.240 and 2.1.358, in a trusted project.
func TestAPluginAmongSkillsNeedsNoInstalling(t *testing.T) {
	files := map[string]string{"home/.claude/settings.json": `{"enabledPlugins": {"off@skills-dir": false, "on@skills-dir": true}}`, "repo/.git/HEAD": ""}
	for dir, manifest := range map[string]string{
		"home/.claude/skills/mine": `{"name": "kit"}`, "home/.claude/skills/off": `{"name": "off"}`, "home/.claude/skills/group/deep": `{"name": "deep"}`,
		"home/.claude/skills/on": `{"name": "on", "defaultEnabled": false}`, "home/.claude/skills/idle": `{"name": "idle", "defaultEnabled": false}`,
		"repo/.claude/skills/ours": `{"name": "ours"}`, "repo/.claude/skills/twin": `{"name": "kit"}`,
	} {
		files[dir+"/"+catalog.ManifestPath], files[dir+"/agents/a.md"] = manifest, named("a")
	}
	h := layOut(t, files)
	const users = "home/.claude/skills/mine/agents/a.md home/.claude/skills/on/agents/a.md"
	for dir, want := range map[string]string{"repo": users + " repo/.claude/skills/ours/agents/a.md", "repo/app": users} {
		if got := rosterIn(h, dir, catalog.Newest); got != want {
			t.Errorf("%s: got %q, want %q", dir, got, want)
		}
	}
}

func TestAWorktreeWithoutAgentsHasTheMainCheckouts(t *testing.T) {
	files := map[string]string{"main/.claude/agents/m.md": named("m"), "own/.claude/agents/notes.txt": "", "bare/app/.claude/agents/a.md": named("a")}
	for _, worktree := range []string{"own", "bare"} {
		files[worktree+"/.git"] = "gitdir: $DIR/main/.git/worktrees/" + worktree
		files["main/.git/worktrees/"+worktree+"/commondir"] = "../.."
		files["main/.git/worktrees/"+worktree+"/gitdir"] = "$DIR/" + worktree + "/.git"
	}
	h := layOut(t, files)
	for dir, want := range map[string]string{"bare": "main/m.md", "bare/app": "bare/app/a.md main/m.md", "own": ""} {
		if got := rosterIn(h, dir, catalog.Newest); got != want {
			t.Errorf("%s: got %q, want %q", dir, got, want)
		}
	}
}

func scanProject(s *Snapshot, dir string) []File { return s.LoadAll(s.Discover(dir)) }
