package lsp

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

const (
	typo     = "autoCompactWindw: 150000"
	mended   = "autoCompactWindow: 150000"
	misspelt = "misspelled-key"
	mismatch = "version-mismatch"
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
		save(agentText("digger", mended))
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
	if err := os.Symlink(e.path("dotfiles/digger.md"), e.path(digger)); err != nil {
		t.Skip(err)
	}
	e.initialize(nil)
	e.write("dotfiles/digger.md", agentText("digger", typo))
	e.expect(digger, misspelt)
}

func TestConfigurationFileChecksOpenFilesAgain(t *testing.T) {
	e := startEditor(t, file(cfgFile, "claude-version: 2.1.290\n"))
	e.open(digger, agentText("digger", mended))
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
	e := startEditor(t, "")
	e.open(digger, agentText("digger", mended))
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

func TestPackagesAreReadOnlyWhileAFileIsOpen(t *testing.T) {
	const first, second = folder + "pkg/.claude/agents/a.md", folder + "pkg/.claude/agents/b.md"
	const vendored = folder + "node_modules/x/.claude/agents/a.md"
	e := startEditor(t, file(first, agentText("a"))+file(second, agentText("b", typo))+file(vendored, agentText("a", typo)))
	e.expect(second)
	e.open(first, agentText("a"))
	e.expect(second, misspelt)
	e.close(first)
	e.expect(second)
	e.expect(vendored)
}

func TestOnlyOurFoldersAreWatched(t *testing.T) {
	e := layOut(t, file(digger, agentText("digger"))+file(agents+"node_modules/x/a.md", "")+
		file(folder+"node_modules/x/a.md", "")+file(folder+"src/a.go", "")+file(folder+".claude/worktrees/x/a.md", ""))
	s := newServer(t.Context(), e.host(), newLogger(nil))
	s.addFolders([]protocol.WorkspaceFolder{{URI: e.uri(folder)}})
	_, found := s.survey()
	var names []string
	for _, path := range slices.Sorted(maps.Keys(found.watched)) {
		names = append(names, e.name(uri.File(path)))
	}
	equal(t, strings.Join(names, ", "), "home, my prøject, my prøject/.claude, my prøject/.claude/agents")
}
