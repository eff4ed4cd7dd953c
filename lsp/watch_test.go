package lsp

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cc-ls/cc-ls/internal/base/source"
)

const (
	typo      = "autoCompactWindw: 150000"
	corrected = "autoCompactWindow: 150000"
	misspelt  = "misspelled-key"
	mismatch  = "version-mismatch"
)

func file(name, text string) string { return "-- " + name + " --\n" + text }

func TestUnopenedFilesFollowTheDisk(t *testing.T) {
	e := startEditor(t, file(digger, agentText("digger", typo)))
	e.expect(digger, misspelt)
	e.write(digger, agentText("digger"))
	e.expect(digger)
	e.write(agents+"new.md", agentText("new", typo))
	e.expect(agents+"new.md", misspelt)
	e.remove(agents + "new.md")
	e.expect(agents + "new.md")
	e.write(agents+"new.md", agentText("new", typo))
	e.expect(agents+"new.md", misspelt)
}

func TestWatchingSurvivesAtomicSaves(t *testing.T) {
	e := startEditor(t, file(digger, agentText("digger")))
	save := func(text string) {
		e.write(digger+".tmp", text)
		e.rename(digger+".tmp", digger)
	}
	for range 2 {
		save(agentText("digger", typo))
		e.expect(digger, misspelt)
		save(agentText("digger", corrected))
		e.expect(digger)
	}
}

func TestWatchingSurvivesReplacedFolders(t *testing.T) {
	const old, fresh = agents + "team/old.md", agents + "team/fresh.md"
	for name, takeAway := range map[string]func(*editor){
		"a checkout deletes it": func(e *editor) { e.remove(folder + ".claude") },
		"it is moved aside":     func(e *editor) { e.rename(folder+".claude", "aside") },
		"the project is cloned again": func(e *editor) {
			e.remove(folder)
			e.expect(old)
		},
	} {
		t.Run(name, func(t *testing.T) {
			e := startEditor(t, file(old, agentText("old", typo)))
			e.expect(old, misspelt)
			takeAway(e)
			e.write(fresh, agentText("fresh", typo))
			e.expect(old)
			e.expect(fresh, misspelt)
			e.write(fresh, agentText("fresh"))
			e.expect(fresh)
		})
	}
}

func TestFoldersCreatedLaterAreWatched(t *testing.T) {
	e := startEditor(t, "")
	e.write(agents+"a/b/deep.md", agentText("deep", typo))
	e.expect(agents+"a/b/deep.md", misspelt)

	e.write(folder+"agents/tool.md", agentText("tool", typo))
	e.write(folder+".claude-plugin/plugin.json", `{"name": "tools"}`)
	e.expect(folder+"agents/tool.md", misspelt)
	e.remove(folder + ".claude-plugin/plugin.json")
	e.expect(folder + "agents/tool.md")
}

func TestTheTargetOfALinkIsWatched(t *testing.T) {
	e := newEditor(t, file("dotfiles/digger.md", agentText("digger"))+file(agents+"other.md", agentText("other")))
	e.link(digger, "dotfiles/digger.md")
	e.initialize(nil)
	e.write("dotfiles/digger.md", agentText("digger", typo))
	e.expect(digger, misspelt)
}

func TestAFolderThatLinksIntoARepositoryHasThatProject(t *testing.T) {
	const nested = "link/.claude/agents/nested.md"
	e := newEditor(t, file(digger, agentText("digger", typo))+
		file(folder+"src/.claude/agents/nested.md", agentText("nested")))
	e.link("link", folder+"src")
	e.initialize(object{"workspaceFolders": []object{e.folder("link")}})
	e.expect(digger, misspelt)
	e.open(nested, agentText("nested", typo))
	e.expect(nested, misspelt)
}

func TestConfigurationFileChecksOpenFilesAgain(t *testing.T) {
	e := startEditor(t, file(cfgFile, "claude-version: 2.1.290\n"))
	e.open(digger, agentText("digger", corrected))
	e.expect(digger, mismatch)
	e.write(cfgFile, "claude-version: 2.1.296\n")
	e.expect(digger)
	e.write(cfgFile, "claude-version: 2.1.290..\n")
	e.expect(digger, mismatch)
	e.remove(cfgFile)
	e.expect(digger)
	e.write(cfgFile, "claude-version: 2.1.295\n")
	e.expect(digger, mismatch)

	e.open(cfgFile, "claude-version: 2.1.300\nrulez: {}\n")
	e.expect(digger)
	e.expect(cfgFile, "invalid-config")
	e.close(cfgFile)
	e.expect(digger, mismatch)
	e.expect(cfgFile)
}

func TestSettingsBearOnAgents(t *testing.T) {
	const idle, lower = "ineffective-window", `{"autoCompactWindow": 120000}`
	e := startEditor(t, file(folder+".claude/settings.json", "{}"))
	e.open(digger, agentText("digger", corrected))
	e.expect(digger)

	e.open(folder+".claude/settings.json", lower)
	e.expect(digger, idle)
	e.close(folder + ".claude/settings.json")
	e.expect(digger)

	e.write("home/.claude/settings.json", lower)
	e.expect(digger, idle)
	e.write("home/.claude/settings.json", "{}")
	e.expect(digger)
	e.expectMessage("workspace/inlayHint/refresh", "")
}

func TestBufferWinsUntilItIsClosed(t *testing.T) {
	e := startEditor(t, file(digger, agentText("digger", typo))+file(agents+"other.md", agentText("other")))
	e.open(digger, agentText("other"))
	e.expect(digger, "duplicate-name")
	e.expect(agents+"other.md", "duplicate-name")
	equal(t, e.name(e.latest(digger)[0].RelatedInformation[0].Location.URI), agents+"other.md")
	e.close(digger)
	e.expect(digger, misspelt)
	e.expect(agents + "other.md")

	e.open(agents+"unsaved.md", agentText("unsaved", typo))
	e.expect(agents+"unsaved.md", misspelt)
	e.close(agents + "unsaved.md")
	e.expect(agents + "unsaved.md")
}

func TestAnUnsavedSkillBearsOnOtherFiles(t *testing.T) {
	const skill, command = folder + ".claude/skills/pdf/SKILL.md", folder + ".claude/commands/pdf.md"
	e := startEditor(t, file(digger, agentText("digger", "skills: pdf"))+
		file(skill, agentText("pdf", "context: fork", "agent: digger")))
	e.open(skill, agentText("pdf", "disable-model-invocation: true"))
	e.expect(digger, "not-preloaded")
	e.change(skill, object{"text": agentText("pdf", "context: fork", "agent: digger")})
	e.expect(digger)

	e.open(digger, agentText("diggers"))
	e.expect(skill, "misspelled-name")
	e.close(digger)
	e.expect(skill)

	e.write(command, "Read a PDF.")
	e.expect(command, "duplicate-name")
	e.change(skill, object{"text": agentText("pdf", "paths: docs/**")})
	e.expect(command)
}

func TestATabWhoseFileIsNotOnDiskIsCheckedAndAffectsNoOther(t *testing.T) {
	const moved, settings = agents + "moved.md", folder + ".claude/settings.json"
	texts := map[string]string{digger: agentText("digger", corrected), settings: `{"autoCompactWindow": 120000}`}
	e := startEditor(t, "")
	for name, text := range texts {
		e.write(name, text)
		e.open(name, text)
	}
	e.expect(digger, "ineffective-window")
	e.rename(digger, moved)
	e.expect(digger, "duplicate-name", "ineffective-window")
	e.expect(moved, "ineffective-window")
	e.remove(settings)
	e.expect(moved)

	e.change(digger, object{"text": agentText("digger", typo)})
	e.expect(digger, "duplicate-name", misspelt)
	e.expect(moved)
	e.write(digger, agentText("digger"))
	e.expect(moved, "duplicate-name")
}

func TestAHooksFileKeepsItsMarkWhenItIsOpened(t *testing.T) {
	const hooks, text = folder + "hooks/hooks.json", `{"hooks": {}}` + "\n"
	e := startEditor(t, file(folder+".claude-plugin/plugin.json", `{"name": "kit"}`+"\n")+file(hooks, source.BOM+text))
	e.expect(hooks, "settings-syntax")
	e.open(hooks, text)
	equal(t, len(e.latest(hooks)), 1)
	e.write(hooks, text)
	e.expect(hooks)
}

func TestEveryPackageAndPluginIsChecked(t *testing.T) {
	const moved, plugin = folder + "packages/api/.claude/agents/a.md", folder + "plugins/foo/agents/a.md"
	const vendored, built = folder + "node_modules/x/.claude/agents/a.md", folder + "dist/.claude/agents/a.md"
	broken := agentText("a", typo)
	e := startEditor(t, file(digger, broken)+file(plugin, broken)+
		file(folder+"plugins/foo/.claude-plugin/plugin.json", `{"name": "foo"}`)+
		file(folder+"packages/api/main.go", "")+file(vendored, broken)+
		file(built, broken)+file(folder+".gitignore", "dist\n"))
	e.expect(plugin, misspelt)
	must(t, os.MkdirAll(filepath.Dir(e.path(moved)), 0o755))
	e.rename(digger, moved)
	e.expect(moved, misspelt)
	e.expect(digger)
	e.expect(vendored)
	e.expect(built)

	e.open(vendored, broken)
	e.expect(vendored, misspelt)
	e.close(vendored)
	e.expect(vendored)
	e.write(folder+".gitignore", "")
	e.expect(built, misspelt)
}

func TestASubfolderShowsItsRepository(t *testing.T) {
	e := newEditor(t, file(digger, agentText("digger", typo))+file(folder+"src/main.go", ""))
	e.initialize(object{"workspaceFolders": []object{e.folder(folder + "src")}})
	e.expect(digger, misspelt)
}

func TestTheHomeFolderIsNeverWalked(t *testing.T) {
	const mine, private = "home/.claude/agents/a.md", "home/Documents/.claude/agents/a.md"
	e := newEditor(t, file("home/.git/HEAD", "")+file(mine, agentText("a", typo))+file(private, agentText("a", typo)))
	e.initialize(object{"workspaceFolders": []object{e.folder("home")}})
	e.expect(mine, misspelt)
	e.expect(private)
}

func TestLinkedUserFilesAreWatched(t *testing.T) {
	const idle = "ineffective-window"
	e := newEditor(t, file(digger, agentText("digger", corrected))+
		file("dotfiles/settings.json", "{}")+file("dotfiles/state.json", "{}"))
	e.link("home/.claude/settings.json", "dotfiles/settings.json")
	e.link("home/.claude.json", "dotfiles/state.json")
	e.initialize(nil)
	e.write("dotfiles/settings.json", `{"autoCompactWindow": 120000}`)
	e.expect(digger, idle)
	e.rename("dotfiles", "aside")
	e.expect(digger)
	e.write("dotfiles/state.json", `{"autoCompactEnabled": false}`)
	e.expect(digger, idle)
	e.remove("home/.claude.json")
	e.expect(digger)
}

func TestAFileIsKnownByItsRealPathToo(t *testing.T) {
	for _, link := range []struct{ name, target string }{
		{"home/.claude", "dotfiles"},
		{"home/.claude/agents", "dotfiles/agents"},
		{"home/.claude/agents/a.md", "dotfiles/agents/a.md"},
		{folder + ".claude/agents", "dotfiles/agents"},
	} {
		const real = "dotfiles/agents/a.md"
		linked := link.name + strings.TrimPrefix(real, link.target)
		e := newEditor(t, file(real, agentText("a")))
		e.link(link.name, link.target)
		e.initialize(nil)
		e.open(real, agentText("a", typo))
		e.expect(real, misspelt)
		e.expect(linked)
		equal(t, e.apply(real, agentText("a", typo), e.actions(real, 3)[0]), agentText("a", corrected))
		e.expect(real)

		e.open(linked, agentText("a", typo))
		e.expect(linked, misspelt)
	}
}

func TestAFolderReachedByTwoPathsChangesUnderBoth(t *testing.T) {
	const second = folder + "pkg/.claude/agents/digger.md"
	e := newEditor(t, file(digger, agentText("digger")))
	e.link(folder+"pkg/.claude", folder+".claude")
	e.initialize(nil)
	e.write(digger, agentText("digger", typo))
	e.expect(digger, misspelt)
	e.open(second, agentText("digger", typo))
	e.change(second, object{"text": agentText("digger")})
	e.expect(digger)
}
