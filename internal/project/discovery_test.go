package project

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

var exclusionNames = [...]string{
	WrongExtension: "wrong extension", InNodeModules: "in node_modules", PluginLink: "link", Unlisted: "unlisted", NotInFolder: "not in a folder",
	WrongEntryName: "wrong name", TooDeep: "too deep", ReservedFolder: "reserved", Hidden: "hidden",
	Astray: "astray",
}

// useKindsOfPlacesAlone shows that discovery needs nothing of a kind but its places.
func useKindsOfPlacesAlone(t *testing.T) {
	known := catalog.Kinds
	t.Cleanup(func() { catalog.Kinds = known })
	catalog.Kinds = []*catalog.Kind{
		catalog.Agent, catalog.PluginAgent, catalog.AgentsJSON, catalog.Settings,
		{Noun: "skill", Prose: true, Places: slices.Concat(catalog.SkillPlaces, catalog.PluginSkillPlaces)},
		{Noun: "command", Prose: true, Places: slices.Concat(catalog.CommandPlaces, catalog.PluginCommandPlaces)},
		{Noun: "rule", Prose: true, Places: catalog.RulePlaces},
		{Noun: "style", Prose: true, Places: slices.Concat(catalog.StylePlaces, catalog.PluginStylePlaces)},
		{Noun: "hooks", Places: catalog.PluginHooksPlaces},
		{Noun: "servers", Places: slices.Concat(catalog.MCPPlaces, catalog.PluginMCPPlaces)},
	}
}

func describe(file File) string {
	parts := []string{file.Kind.Noun, file.Plugin.Name, exclusionNames[file.Exclusion]}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ", ")
}

// In each archive, the comment has a line for each Markdown file: its path, and what it is taken for.
func TestPlaces(t *testing.T) {
	useKindsOfPlacesAlone(t)
	archives, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range archives {
		t.Run(filepath.Base(path), func(t *testing.T) {
			checkPlaces(t, path)
		})
	}
	if len(archives) == 0 {
		t.Error("no archives")
	}
}

func checkPlaces(t *testing.T, path string) {
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	files, want := map[string]string{}, map[string]string{}
	for line := range strings.Lines(string(archive.Comment)) {
		name, taken, _ := strings.Cut(strings.TrimSpace(line), ": ")
		files[name], want[name] = named("a"), taken
	}
	for _, file := range archive.Files {
		files[file.Name] = string(file.Data)
	}
	h := layOut(t, files)
	project, got := Open(h, h.Dir), map[string]string{}
	for _, file := range scanProject(project, h.Dir) {
		got[h.Rel(file.Path)] = describe(file)
	}
	for name := range files {
		if got[name] != want[name] {
			t.Errorf("a scan takes %s for %q, want %q", name, got[name], want[name])
		}
		alone := ""
		if file, ours := project.Load(project.Classify(h.Abs(name))); ours {
			alone = describe(file)
		}
		if alone != want[name] {
			t.Errorf("by itself, %s is taken for %q, want %q", name, alone, want[name])
		}
	}
}

func TestOtherKindsAreNeverReadAsAgents(t *testing.T) {
	useKindsOfPlacesAlone(t)
	agents := []string{
		".claude/agents/commands/a.md", ".claude/agents/CLAUDE.md", "drafts/a.md", "a.md", "agents/rules/a.md",
		"kit/agents/a.md", ".claude/worktrees/w/drafts/a.md",
	}
	others := []string{
		"CLAUDE.md", "drafts/CLAUDE.local.md", "drafts/AGENTS.md", ".claude/notes.md", ".claude/plans/a.md", ".claude/team-agents.json",
		".claude/skills/s/SKILL.md", ".claude/skills/s/reference.md", ".claude/skills/s/agents/a.md", ".claude/skills/flat.md",
		".claude/commands/c.md", ".claude/rules/r.md", ".claude/output-styles/o.md",
		"kit/commands/c.md", "kit/skills/s/SKILL.md", "kit/skills/s/more.md", "kit/listed/c.md",
		"dotfiles/commands/git/c.md", "dotfiles/skills/s/SKILL.md", "drafts/s/SKILL.md", "drafts/s/notes/more.md", "drafts/t/skill.md",
	}
	files := map[string]string{"kit/.claude-plugin/plugin.json": `{"name": "kit", "commands": ["./commands", "./listed"]}`}
	for _, name := range slices.Concat(agents, others) {
		files[name] = named("a")
	}
	h := layOut(t, files)
	readAsAgent := map[string]bool{}
	_ = filepath.WalkDir(h.Dir, func(path string, _ fs.DirEntry, _ error) error {
		found, _ := Open(h, Root(h, path)).Scan(path)
		for _, file := range found {
			name := h.Rel(file.Path)
			isRead := file.Exclusion != Astray
			if isRead && file.Kind.Defines == catalog.NamesAgents && slices.Contains(others, name) {
				t.Errorf("naming %s reads %s as an agent", h.Rel(path), name)
			}
			readAsAgent[name] = readAsAgent[name] || ((file.Kind.Defines == catalog.NamesAgents) && file.Path == path)
		}
		return nil
	})
	for _, name := range agents {
		if !readAsAgent[name] {
			t.Errorf("%s is not read as an agent when it is named", name)
		}
	}
}

func TestFoldersAreNamedAsTheSystemComparesThem(t *testing.T) {
	h := layOut(t, map[string]string{".Claude/Agents/a.md": named("a")})
	var got, want []string
	if host.SamePath("a", "A") {
		want = []string{".Claude/Agents/a.md"}
	}
	for _, file := range scanProject(Open(h, h.Dir), h.Dir) {
		got = append(got, h.Rel(file.Path))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// forbidden is a disk with one folder that can't be listed, even by root.
type forbidden struct {
	disk
	dir string
}

func (f forbidden) list(dir string) ([]entry, error) {
	if dir == f.dir {
		return nil, os.ErrPermission
	}
	return f.disk.list(dir)
}

func (f forbidden) resolve(path string) (string, bool, error) {
	if path != f.dir && host.Within(f.dir, path) {
		return "", false, os.ErrPermission
	}
	return f.disk.resolve(path)
}

func TestANamedPathThatCannotBeReachedIsAnError(t *testing.T) {
	h := layOut(t, map[string]string{".claude/agents/a.md": named("a")})
	project := newSnapshot(h, h.Dir, &saved{store: forbidden{dir: h.Abs(".claude")}})
	if _, err := project.Scan(h.Abs(".claude/agents")); !errors.Is(err, os.ErrPermission) {
		t.Errorf("got %v", err)
	}
}

func TestAProjectCanBeAFolderOfAgents(t *testing.T) {
	h := layOut(t, map[string]string{".claude/agents/team/.git/HEAD": "", ".claude/agents/team/a.md": named("a")})
	clone := h.Abs(".claude/agents/team")
	if files := scanProject(Open(h, clone), clone); len(files) != 1 {
		t.Errorf("got %+v", files)
	}
}

func TestAnUnreadableFolderIsAnError(t *testing.T) {
	h := layOut(t, map[string]string{"app/.claude/agents/a.md": named("a"), "kit/.claude-plugin/plugin.json": "{}", "data/a": ""})
	for dir, want := range map[string]int{".": 1, "app/.claude": 1, "app/.claude/agents": 1, "kit/.claude-plugin": 1, "data": 0} {
		project := newSnapshot(h, h.Dir, &saved{store: forbidden{dir: h.Abs(dir)}})
		failed := slices.DeleteFunc(scanProject(project, h.Dir), func(file File) bool { return file.Err == nil })
		if len(failed) != want {
			t.Errorf("%s: got %+v", dir, failed)
		}
	}
}
