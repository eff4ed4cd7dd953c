package lsp

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"go.lsp.dev/uri"

	"github.com/cc-ls/cc-ls/internal/command/check"
)

var seeds = flag.Int("seeds", 4, "how many random histories of the disk to try")

var (
	// No tab leads elsewhere: a file that git ignores is checked while it is open, but not by a bare check.
	tracked  = []string{folder, folder + "packages/api/", folder + "packages/api/deep/", folder + "plugins/foo/"}
	packages = append(slices.Clone(tracked), folder+"dist/")
	// The texts that each name in a package may get.
	contents = map[string][]string{
		".claude/agents/a.md":             agentTexts,
		".claude/agents/b.md":             agentTexts,
		".claude/agents/team/a.md":        agentTexts,
		"agents/a.md":                     agentTexts,
		"extra/b.md":                      agentTexts,
		".claude/settings.json":           settingsTexts,
		".claude/settings.local.json":     settingsTexts,
		".claude/skills/pdf/SKILL.md":     skillTexts,
		".claude/skills/pdf/notes.md":     skillTexts,
		".claude/skills/a.md":             skillTexts,
		".claude/commands/pdf.md":         skillTexts,
		".claude/commands/skill.md":       skillTexts,
		"skills/pdf/SKILL.md":             skillTexts,
		".claude/rules/a.md":              {"---\npaths: src/**\n---\n", "---\nglobs: src/**\n---\n"},
		".claude/output-styles/a.md":      {"---\nname: Terse\n---\n", "---\nnmae: Terse\n---\n"},
		".mcp.json":                       {`{"mcpServers": {"github": {"command": "a"}}}`, `{"mcpServers": {"db": {}}}`},
		"hooks/hooks.json":                {`{"hooks": {}}`, `{"hooks": {"PreToolUse": 1}}`},
		".claude-plugin/marketplace.json": {`{"name": "m", "owner": {"name": "o"}, "plugins": [{"name": "foo", "source": "./plugins/foo"}]}`, "{}"},
		"team.agents.json":                {teamText, `{"a": {"maxturns": 1}}`},
		".claude-plugin/plugin.json":      {`{"name": "foo"}`, `{"name": "foo", "agents": ["./extra/b.md"]}`, `{"name": "foo", "agents": "extra"}`},
	}
	agentTexts = []string{agentText("a"), agentText("b", corrected), agentText("a", typo), agentText("b", "tools: Raed"), "No frontmatter.\n",
		agentText("scout", "skills: pdf, pdfs", "mcpServers: [githb]")}
	skillTexts = []string{
		agentText("pdf"),
		agentText("pdf", "disable-model-invocation: true"),
		agentText("b", "context: fork", "agent: scuot"),
		agentText("c", "allowed_tools: Read"),
	}
	settingsTexts = []string{
		"{}",
		`{"autoCompactWindow": 120000}`,
		`{"autoCompactEnabled": "no"}`,
		`{"autoCompactEnabled": false,}`,
		`{"outputStyle": "terse"}`,
	}
	// Files that bear on many others.
	switches = map[string][]string{
		cfgFile:                            {"claude-version: 2.1.290..\n", "rules: {misspelled-key: off}\n", "ignore: [packages/]\n", "rulez: 1\n"},
		folder + ".gitignore":              {"dist\n", "/dist/.claude\n", ""},
		"home/.claude/settings.json":       settingsTexts,
		"home/.claude/skills/pdf/SKILL.md": skillTexts,
	}
)

// history makes random changes on disk and in tabs, as a person and their tools might.
type history struct {
	*editor
	*rand.Rand
	tabs map[string]string // The text of each.
	log  []string
}

func TestThePanelEqualsCheckAfterAnyChange(t *testing.T) {
	rounds := 50
	if runtime.GOOS != "linux" {
		rounds = 10 // There the server polls, so each round waits for that.
	}
	for seed := range uint64(*seeds) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			h := &history{
				editor: startEditor(t, file("home/.claude/settings.json", "{}")),
				Rand:   rand.New(rand.NewPCG(seed, 0)),
				tabs:   map[string]string{},
			}
			steps := []func(){
				h.writeFile, h.writeFile, h.flipSwitch, h.move, h.delete, h.makeLink, h.checkOut,
				h.openTab, h.openTab, h.editTab, h.closeTab,
			}
			for range rounds {
				for range 1 + h.IntN(4) {
					pick(h, steps)()
					h.reloadTabs()
				}
				h.expectWhatCheckPrints()
			}
		})
	}
}

func pick[T any](h *history, among []T) T { return among[h.IntN(len(among))] }

func pickKey[T any](h *history, among map[string]T) string {
	return pick(h, slices.Sorted(maps.Keys(among)))
}

// did records a step. Many fail, as when a link leads nowhere, and then change nothing.
func (h *history) did(err error, step ...any) {
	if err == nil {
		h.log = append(h.log, fmt.Sprintf("%q", step))
	}
}

func (h *history) makeRoom(name string) string {
	_ = os.MkdirAll(filepath.Dir(h.path(name)), 0o755)
	return h.path(name)
}

func (h *history) save(name, text string) {
	h.did(os.WriteFile(h.makeRoom(name), []byte(text), 0o644), "write", name, text)
}

// somewhere returns a package, or the store of link targets outside the project.
func (h *history) somewhere() string { return pick(h, append([]string{"store/"}, packages...)) }

// entry returns a file's name in a package, or that of a folder above it.
func (h *history) entry() string {
	name := pickKey(h, contents)
	for h.IntN(2) == 0 && strings.Contains(name, "/") {
		name = path.Dir(name)
	}
	return name
}

func (h *history) writeFile() {
	name := pickKey(h, contents)
	h.save(h.somewhere()+name, pick(h, contents[name]))
}

func (h *history) flipSwitch() {
	name := pickKey(h, switches)
	if h.IntN(3) == 0 {
		h.did(os.Remove(h.path(name)), "delete", name)
	} else {
		h.save(name, pick(h, switches[name]))
	}
}

func (h *history) move() {
	name := h.entry()
	from := h.somewhere() + name
	to := h.somewhere() + strings.Replace(name, "a.md", pick(h, []string{"a.md", "b.md"}), 1)
	if h.IntN(5) == 0 {
		from = pick(h, packages[1:])
		to = pick(h, packages[1:])
	}
	h.did(os.Rename(h.path(from), h.makeRoom(to)), "move", from, to)
}

func (h *history) delete() {
	name := h.somewhere() + h.entry()
	h.did(os.RemoveAll(h.path(name)), "delete", name)
}

func (h *history) makeLink() {
	name := h.entry()
	link := pick(h, packages) + name
	target := pick(h, append([]string{"store/"}, tracked...)) + name
	_ = os.RemoveAll(h.makeRoom(link))
	h.did(os.Symlink(h.path(target), h.path(link)), "link", link, target)
}

// checkOut replaces a package's files, with their folders, as git does.
func (h *history) checkOut() {
	dir := h.somewhere()
	h.did(os.RemoveAll(h.path(dir+".claude")), "delete", dir+".claude")
	for _, name := range slices.Sorted(maps.Keys(contents)) {
		_ = os.Remove(h.path(dir + name))
		if h.IntN(2) == 0 {
			h.save(dir+name, pick(h, contents[name]))
		}
	}
}

func (h *history) openTab() {
	for range 10 {
		name := pick(h, tracked) + pickKey(h, contents)
		if h.IntN(8) == 0 {
			name = cfgFile
		}
		text, err := os.ReadFile(h.path(name))
		_, open := h.tabs[name]
		if err == nil && !open {
			h.tabs[name] = string(text)
			h.open(name, string(text))
			h.did(nil, "open", name)
			return
		}
	}
}

func (h *history) editTab() {
	if len(h.tabs) == 0 {
		return
	}
	name := pickKey(h, h.tabs)
	h.change(name, object{"text": h.tabs[name] + "\n"})
	if h.did(nil, "edit", name); os.WriteFile(h.makeRoom(name), []byte(h.tabs[name]+"\n"), 0o644) != nil {
		delete(h.tabs, name)
		h.close(name)
		return
	}
	h.tabs[name] += "\n"
	h.notify("textDocument/didSave", h.about(name))
}

func (h *history) closeTab() {
	if len(h.tabs) > 0 {
		name := pickKey(h, h.tabs)
		delete(h.tabs, name)
		h.close(name)
		h.did(nil, "close", name)
	}
}

// reloadTabs shows what is on disk, as editors do. The tab of a file that has gone stays as it is.
func (h *history) reloadTabs() {
	for name, shown := range h.tabs {
		text, err := os.ReadFile(h.path(name))
		if err == nil && string(text) != shown {
			h.tabs[name] = string(text)
			h.change(name, object{"text": string(text)})
			h.sync()
		}
	}
}

// real resolves links, since a file that check finds through one is shown in any tab on its target.
func (h *history) real(name string) string {
	real, err := filepath.EvalSymlinks(h.path(name))
	if err == nil {
		return h.name(uri.File(real))
	}
	return name
}

func (h *history) expectWhatCheckPrints() {
	machine := h.host()
	machine.Dir = h.path(folder)
	report, _ := check.Run(machine, check.Options{}) // A mistake in the configuration is also a finding.
	var printed []string
	for _, found := range report.Findings {
		_, isOpen := h.tabs[folder+found.Path]
		if isOpen && found.Rule == "unreadable-file" {
			continue // The tab's text is checked instead.
		}
		path := h.real(folder + found.Path)
		printed = append(printed, fmt.Sprintln(path, found.Line, found.Rule, severities[found.Severity], found.Message))
	}
	slices.Sort(printed)
	printed = slices.Compact(printed)
	h.sync()
	h.await(func() (string, bool) {
		var shown []string
		for name, published := range h.diagnostics {
			_, isOpen := h.tabs[name]
			_, err := os.Stat(h.path(name))
			if err != nil && isOpen {
				continue // A tab is checked though its file has gone.
			}
			for _, d := range published.Diagnostics {
				shown = append(shown, fmt.Sprintln(h.real(name), d.Range.Start.Line+1, d.Code, d.Severity, d.Message))
			}
		}
		slices.Sort(shown)
		// Two tabs on one file both show its diagnostics.
		diff := udiff.Unified("check", "panel", strings.Join(printed, ""), strings.Join(slices.Compact(shown), ""))
		return strings.Join(h.log, "\n") + "\n" + diff, diff == ""
	})
}
