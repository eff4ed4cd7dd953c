package rules_test

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/command/check"
	"github.com/cc-ls/cc-ls/internal/command/report"
)

const (
	agentPath    = ".claude/agents/a.md"
	skillPath    = ".claude/skills/ship/SKILL.md"
	rulePath     = ".claude/rules/a.md"
	settingsPath = ".claude/settings.json"
	manifestPath = "kit/.claude-plugin/plugin.json"
	pluginAgent  = "kit/agents/a.md"
	skippedHead  = "---\nName: a\ndescription: Works\n"
	unsure       = "can't be sure"
)

// fixInProject runs --fix, and returns the file's text and why any fix was not made.
func fixInProject(t *testing.T, path, text, version string, paths ...string) (after, whyNot string) {
	files := map[string]string{manifestPath: `{"name": "kit"}`}
	files[path] = text
	h := newProject(t, files)
	result := checkProject(t, h, cmp.Or(version, catalog.Newest.String()), check.Options{Fix: true, Paths: paths})
	for _, finding := range result.Findings {
		whyNot += finding.NotFixed
	}
	saved, err := os.ReadFile(h.Abs(path))
	must(t, err)
	return string(saved), whyNot
}

func TestOnlyTheHarmlessChanges(t *testing.T) {
	expectLeftAlone(t, []refusal{
		{settingsPath, `{"allowedHttpHookUrls": [],}`, `"allowedHttpHookUrls"`},
		{settingsPath, `{"apiKeyHelper": "true",}`, `"apiKeyHelper"`},
		{settingsPath, `{"env": {"ANTHROPIC_BASE_URL": "http://localhost"},}`, `"ANTHROPIC_BASE_URL"`},
		{settingsPath, `{"env": {"AUTO_COMPACT_WINDOW": "200000"}}`, unsure},
		{settingsPath, `{"env": {"DISABLE_AUTOCOMPACT": "1"}}`, unsure},
		{settingsPath, `{"env": {"CLAUDE_MAX_OUTPUT_TOKENS": "8000"}}`, unsure},
		{settingsPath, `{"statusLine": {"type": "command", "command": "date", "refreshIntervall": 1}}`, `"statusLine"`},
		{settingsPath, `{"todoFeatureEnabled": false,}`, `"todoFeatureEnabled"`},
		{settingsPath, `{"defaultView": "chat",}`, `"defaultView"`},
		{settingsPath, `{"includeCoAuthoredBy": false,}`, `"includeCoAuthoredBy"`},
		{settingsPath, `{"envv": {"EDITOR": "vi"}}`, `"EDITOR"`},
		{settingsPath, `{"env": {"A=hunter2": ""},}`, `change "***"`},
		{settingsPath, `{"permisions": {"allow": ["Bash"]}}`, `"permissions"`},
		{settingsPath, `{"verbose": "true", "hooks": {"Stop": [{"hooks": [{"type": "command", "command": "true"}]}]}}`, `"hooks"`},
		{settingsPath, `{"keyOfALaterRelease": true,}`, `"keyOfALaterRelease"`},
		{settingsPath, `{"Model": "gpt-4"}`, `"model"`},
		{settingsPath, `{"model": "inherit",}`, `"model"`},
		{settingsPath, `{"model": "claude-3-opus-20240229",}`, `"model"`},
		{agentPath, agentHead + "Model: claude-sonnet-4-5-20250514\n---\n", `"model"`},
		{agentPath, agentHead + "Model: claude-sonnet-9\n---\n", `"model"`},
		{skillPath, "\n---\ndescription: Ships\nmodel: claude-3-5-haiku-20241022\n---\nShip.\n", `"model"`},
		{".mcp.json", `{"mcpServers": {"a": {"command": "true", "evn": {"A": "1"}}}}`, `"mcpServers"`},
		{"kit/hooks/hooks.json", `{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "true"}]}]},}`, `"hooks"`},
		{manifestPath, `{"name": "kit", "mcpServer": {"a": {"command": "true"}}}`, `"mcpServers"`},

		{pluginAgent, "\n---\nname: other\ndescription: Works\n---\nWork.\n", "another name"},
		{"kit/commands/ship.md", "\n---\nname: ship\n---\nShip.\n", "another name"},
		{".claude/output-styles/a.md", "---\nName: Other\n---\nBe brief.\n", "another name"},
		{agentPath, "---\nName: Explore\ndescription: Works\n---\n", "another agent"},
		{agentPath, "---\nName: claude-code-guide\ndescription: Works\n---\n", "another agent"},
		{".claude/agents/archive/a.md", skippedHead + "---\nWork.\n", "put aside"},
		{".claude/agents/web/legacy/a.md", skippedHead + "---\nWork.\n", "put aside"},
		{".claude/agents/a.disabled.md", skippedHead + "---\nWork.\n", "put aside"},
		{".claude/agents/old-agents/a.md", skippedHead + "---\nWork.\n", "put aside"},
		{".claude/agents/_TEMPLATE.md", skippedHead + "---\nWork.\n", "put aside"},
		{agentPath, "---\nName: fork\ndescription: Works\n---\n", "another agent"},
		{agentPath, "---\nName: general_purpose\ndescription: Works\n---\n", "another agent"},
		{"ci.agents.json", `{"Explore": {"description": "Works", "prompt": "Work."},}`, "another agent"},
		{"kit/skills/ship/SKILL.md", "---\ndescripton: Ships\n---\nShip.\n", "whether Claude may run"},

		{agentPath, agentHead + "skill: setup\n---\n", `"skills"`},
		{agentPath, skippedHead + "permissionMode: acceptEdits\n---\n", `"permissionMode"`},
		{skillPath, "---\nargument: the dir\n---\nRun rm -rf $dir/*\n", `"arguments"`},
		{rulePath, "---\nPaths: src/**\n---\nTest.\n", `"paths"`},
		{rulePath, "---\n_paths: src/**\n---\nTest.\n", unsure},

		{skillPath, "\n---\ndescription: Ships\nIMPORTANT: never push\n---\nShip.\n", `"IMPORTANT"`},
		{skillPath, "\n---\ndescription: Ships\n# Never push\n---\nShip.\n", "text that Claude is sent"},
		{skillPath, "\n---\ndescription: Ships by @policy.md\n---\nShip.\n", "text that Claude is sent"},
		{skillPath, "\n---\ndescription: Ships !`git tag`\n---\nShip.\n", "text that Claude is sent"},
		{skillPath, "\n---\ndescription: Ships $ARGUMENTS\n---\nShip $1.\n", "text that Claude is sent"},
		{skillPath, "\n---\ndescription: Run the tests\n---\n", "text that Claude is sent"},
		{agentPath, agentHead + "Never push.\n\n---\nWork.\n", unsure},
		{agentPath, agentHead + "\n# Reviewer --- never push\n\n---\nWork.\n", ""},
		{agentPath, agentHead + "--\nNever push.\n---\nWork.\n", unsure},
		{skillPath, "---\ndescription: Ships\n...\nNever push.\n---\nShip.\n", unsure},

		{agentPath, agentHead + "tools: Read // Edit;Write\n---\n", `"tools"`},
		{agentPath, agentHead + "tools: Read, Wirte\n---\n", `"tools"`},
		{agentPath, agentHead + "Tools: Read, Readd\n---\n", `"tools"`},
		{agentPath, agentHead + "tools: Read, MultiEdit\n---\n", unsure},
		{agentPath, agentHead + "unallowedTools: Bash\n---\n", unsure},
		{agentPath, agentHead + "allowedTools: []\n---\n", `"tools"`},
		{agentPath, agentHead + "allowed-tools: TodoWrite\n---\n", `"tools"`},
		{agentPath, agentHead + "Tools: mcp__index__find\n---\n", `"tools"`},
		{agentPath, agentHead + "Memory: user\ntools: Read\n---\n", `"memory"`},
		{skillPath, "---\nallowed_tools: Bash\n---\nShip.\n", `"allowed-tools"`},
	})
}

func TestTheResultChecksClean(t *testing.T) {
	expectLeftAlone(t, []refusal{
		{settingsPath, `{"cleanupPeriodDays":0,"permisions":{"allow":["Bash"]}}`, "skips this file"},
		{agentPath, agentHead + "disallowed-tools: Bash(git push:*)\n---\n", "all of Bash"},
		{agentPath, agentHead + "disallowed-tools: mcp__db__query(DROP *)\n---\n", "all of mcp__db__query"},
		{agentPath, agentHead + "Tools: Read, mcp__db(list)\n---\n", "all of mcp__db"},
		{agentPath, agentHead + "Tools: All tools except Bash\n---\n", "no tool for"},
		{agentPath, agentHead + "hooks: {notification: echo done}\n---\n", "must be a list"},
		{agentPath, agentHead + "max_turns: 2\nMaxTurns: 3\n---\n", "a later one replaces it"},
		{skillPath, " ---\ndescription: Ships --- or so\npaths: src/**\n...\nShip.\n", `loses "paths"`},
		{agentPath, skippedHead + "tools: ['*', '!Bash']\n---\n", "takes no exceptions"},
		{agentPath, agentHead + "Tools: '* except Bash'\n---\n", "takes no exceptions"},
		{agentPath, skippedHead + "maxTurns: few\n---\n", `"maxTurns"`},
		{agentPath, skippedHead + "# cc-ls: ignore invalid-value\nmaxTurns: few\n---\n", `"maxTurns"`},
		{agentPath, skippedHead + "---\n\ntools: Read\n", `without the "tools"`},
		{agentPath, skippedHead + "---\n---\ntools: Read\n---\nWork.\n", `without the "tools"`},
		{agentPath, skippedHead + "---\n# Limits\ntags:\n- a\ntools: Read\n---\nWork.\n", `without the "tools"`},
		{agentPath, "---\nName: a\ndescription: Works\n  tools Read, Grep\n---\n", `without the "tools"`},
		{agentPath, skippedHead + "---\n<example>\n\n</example>\ntools: Read\n---\nWork.\n", `without the "tools"`},
		{agentPath, agentHead + "--\nYou review.\npermissionMode: plan\n--\nWork.\n", `without the "permissionMode"`},
		{agentPath, "---\nname: a\ndescription: |\n  Works\n  ...\n  well\ntools: Read\n\nWork.\n", unsure},
		{agentPath, "---\nName: a\ndescription: WorkspermissionMode: plan\n---\n", `without the "permissionMode"`},
		{agentPath, skippedHead + "disallowedTools:\n- Edit\n---\n- Bash\nWork.\n", `without the "disallowedTools"`},
		{agentPath, "---\nName: a\ndescription: Works isolation: worktree\n---\n", `without the "isolation"`},
		{agentPath, "---\nName: a\ndescription: Works tools: Read\ndisallowedTools: Edit\n---\n", `without the "tools"`},
	})
}

func TestALimitAnywhereHoldsBackAnAgent(t *testing.T) {
	places := []string{
		"---\nName: a\ndescription: Works %s\n---\nWork.\n",
		skippedHead + "# %s\n---\nWork.\n",
		skippedHead + "color: red # %s\n---\nWork.\n",
		skippedHead + "---\nWork.\n\nKeep to **%s**.\n",
		skippedHead + "---\nWork.\n```yaml\n%s\n```\n",
	}
	limits := map[string][]string{
		"tools":           {"tools: Read", "Allowed tools - read, grep", "tols=[]", "toolsRead", "tools: read_file"},
		"disallowedTools": {"denied_tools Bash"},
		"permissionMode":  {"permission mode plan"},
		"maxTurns":        {"max_turns = 3"},
		"isolation":       {"Isolation Worktree"},
		"hooks":           {"hooks preToolUse"},
	}
	for key, spellings := range limits {
		for _, limit := range spellings {
			for _, place := range places {
				expectLeftAlone(t, []refusal{{agentPath, fmt.Sprintf(place, limit), `without the "` + key + `"`}})
			}
		}
	}
	expectLeftAlone(t, []refusal{
		{agentPath, skippedHead + "  tools none\n---\n", `without the "tools"`},
		{agentPath, "---\nName: a\ntools: Read, Bash\ndescription: Works\n  deny Bash\n---\n", `without the "tools"`},
		{agentPath, skippedHead + "tools: '* (read-only)'\n---\n", `without the "tools"`},
		{agentPath, skippedHead + "tools: Read, Bash\n# tools: Read\n---\n", `without the "tools"`},
		{agentPath, skippedHead + "---\nWork.\n\n**Tools:** the linter\n", `without the "tools"`},
		{agentPath, skippedHead + "disallowedTools: Edit,\n---\nBash, Write\n", `without the "disallowedTools"`},
		{"ci.agents.json", `{"a": {"description": "Works", "prompt": "Work.\ntools: Read"},}`, `without the "tools"`},
		{"ci.agents.json", `{"a": {"description": "Works", "prompt": "", "tools": ["* (safe)"]},}`, `without the "tools"`},
	})
}

func TestADescriptionTakesInNoPromptKeyOrComment(t *testing.T) {
	descriptions := []string{"Works", "|\n  Works", ">-\n  Works\n\n  Context: any", "|\nWorks"}
	others := []string{
		"\nNever push.\n\n---\n\n## Output\n",
		"Never push.\n---\n",
		"Never push.\n---\nWork.\n",
		"read only\n---\nWork.\n",
		"readonly=true\n---\nWork.\n",
		"// not for now\n---\nWork.\n",
		"permission:\n  bash:\n    *: deny\n---\nWork.\n",
		"globs:\n  - **/*.ts\nlicense: MIT\n---\nWork.\n",
		"version:1.0\n# Private\n---\nWork.\n",
		"<example>\n# Private\n</example>\n---\nWork.\n",
	}
	for _, description := range descriptions {
		for _, other := range others {
			text := "---\nname: ship\ndescription: " + description + "\n" + other
			expectLeftAlone(t, []refusal{{agentPath, text, ""}, {skillPath, text, ""}})
		}
	}
}

type refusal struct{ path, text, why string }

func expectLeftAlone(t *testing.T, refusals []refusal) {
	for _, test := range refusals {
		if after, why := fixInProject(t, test.path, test.text, ""); after != test.text || !strings.Contains(why, test.why) {
			t.Errorf("%q becomes %q, because %q; want %q", test.text, after, why, test.why)
		}
	}
}

func TestAFixMustSuitEveryVersion(t *testing.T) {
	text := agentHead + "Tools: ListAgents\n---\n"
	for version, isFixed := range map[string]bool{"2.1.358": true, "2.1.210..": false} {
		if after, _ := fixInProject(t, agentPath, text, version); (after != text) != isFixed {
			t.Errorf("on %s, the file becomes %q", version, after)
		}
	}
}

func TestANoteIsNotOursToWrite(t *testing.T) {
	note := "---\ntitle: Repairs\nmodle: haiku\ntool: hammer\n---\nNotes.\n"
	if after, _ := fixInProject(t, "docs/note.md", note, "", "docs"); after != note {
		t.Errorf("the note becomes %q", after)
	}
	unnamed := "---\nName: Ann\ndescription: A customer\n---\nNotes.\n"
	if after, why := fixInProject(t, "docs/ann.md", unnamed, "", "docs"); after != unnamed || !strings.Contains(why, "none of Claude Code's places") {
		t.Errorf("the note becomes %q, because %q", after, why)
	}
	if after, _ := fixInProject(t, "docs/a.md", agentHead+"modle: haiku\n---\n", "", "docs"); !strings.Contains(after, "model") {
		t.Errorf("an agent outside the places stays %q", after)
	}
}

func TestWhatMayBeACommandKeepsItsKeys(t *testing.T) {
	const command = "---\nname: ship\ndescription: Ships\nallowed-tools: Bash\n---\nShip.\n"
	after, why := fixInProject(t, "prompts/ship.md", command, "", "prompts")
	if after != command || !strings.Contains(why, "may be a command") {
		t.Errorf("in a named folder it becomes %q, because %q", after, why)
	}

	for path, manifest := range map[string]string{
		"kit/agents/ship/SKILL.md": `{"name": "kit", "skills": ["./agents/ship"]}`,
		"kit/agents/ship.md":       `{"name": "kit", "commands": ["./agents/ship.md"]}`,
	} {
		h := newProject(t, map[string]string{manifestPath: manifest, path: command})
		checkProject(t, h, catalog.Newest.String(), check.Options{Fix: true})
		saved, err := os.ReadFile(h.Abs(path))
		must(t, err)
		if string(saved) != command {
			t.Errorf("under %s it becomes %q", manifest, saved)
		}
	}
}

func TestAPackageIsNotOursToWrite(t *testing.T) {
	text := agentHead + "modle: haiku\n---\n"
	for _, folder := range []string{"node_modules", "vendor", "lib/site-packages", "lib/dist-packages", ".claude/vendor", "third_party", "tests/fixtures", "test-fixtures"} {
		path := folder + "/kit/" + agentPath
		if after, why := fixInProject(t, path, text, "", path); after != text {
			t.Errorf("%s becomes %q, because %q", path, after, why)
		}
	}
}

func TestOtherFilesHoldBackAFix(t *testing.T) {
	const text = skippedHead + "---\nWork.\n"
	const chosen = "would start to use it"
	for _, test := range []struct{ path, text, other, otherText, why string }{
		{agentPath, text, settingsPath, `{"agent": "a"}`, chosen},
		{"ci.agents.json", `{"a": {"description": "Works", "prompt": ""},}`, settingsPath, `{"agent": "a"}`, chosen},
		{agentPath, text, "app/" + settingsPath, `{"agent": "\u0061"}`, chosen},
		{agentPath, text, settingsPath, `{"agent": "a", "verbose": 1}`, chosen},
		{agentPath, text, settingsPath, `{"agent": "a" "verbose": true}`, chosen},
		{agentPath, text, manifestPath, `{"name": "kit", "settings": {"agent": "a"}}`, chosen},
		{agentPath, text, skillPath, "---\ncontext: fork\nagent: a\n---\nShip.\n", chosen},
		{agentPath, text, ".claude/agents/b.md", "---\nname: A\ndescription: Reads\n---\n", "another agent"},
		{agentPath, text, ".claude/agents/b.md", "---\nName: A\ndescription: Reads\n---\n", "another agent"},
		{"app/" + agentPath, text, "app/.cc-ls.yml", "ignore: [.claude]\n", "another project"},
	} {
		h := newProject(t, map[string]string{test.path: test.text, test.other: test.otherText})
		result := checkProject(t, h, catalog.Newest.String(), check.Options{Fix: true})
		isExplained := func(f report.Finding) bool { return strings.Contains(f.NotFixed, test.why) }
		if len(result.Fixed) > 0 || !slices.ContainsFunc(result.Findings, isExplained) {
			t.Errorf("beside %s: fixed %v, and found %v", test.other, result.Fixed, result.Findings)
		}
	}
}

func TestAProjectsSkillHoldsBackTheUsersAgent(t *testing.T) {
	for name, wantFixed := range map[string]int{"a": 0, "Explore": 1} {
		h := newProject(t, map[string]string{
			"../home/" + agentPath: skippedHead + "---\nWork.\n",
			skillPath:              "---\ncontext: fork\nagent: " + name + "\n---\nShip.\n",
		})
		result := checkProject(t, h, catalog.Newest.String(), check.Options{Fix: true, User: true})
		if len(result.Fixed) != wantFixed {
			t.Errorf("beside a skill that names %q: fixed %v", name, result.Fixed)
		}
	}
}

func TestWhatIsFixed(t *testing.T) {
	const prose = "description: For React hooks: all\n---\nUse these tools: a linter.\n```yaml\nhooks:\n```\n"
	const ellipsis = "---\nname: a\ndescription: |\n  Works\n  ...\n  well\ntools: Read\n"
	for _, test := range []struct{ path, text, want string }{
		{agentPath, "---\nName: a\n" + prose, "---\nname: a\n" + prose},
		{agentPath, skippedHead + "tools: Read\n---\nTools: Read\n", agentHead + "tools: Read\n---\nTools: Read\n"},
		{agentPath, ellipsis + "--\nWork.\n", ellipsis + "---\nWork.\n"},
		{agentPath, agentHead + "allowed-tools: Read, Grep\nmodle: sonet\n---\n", agentHead + "tools: Read, Grep\nmodel: sonnet\n---\n"},
		{agentPath, "\n" + skippedHead + "tools: [Read]\n---\nWork.\n", agentHead + "tools: [Read]\n---\nWork.\n"},
		{pluginAgent, "\n" + agentHead + "tools: Read\n---\nWork.\n", agentHead + "tools: Read\n---\nWork.\n"},
		{skillPath, "\n---\ndescription: Ships\n---\nShip.\n", "---\ndescription: Ships\n---\nShip.\n"},
		{skillPath, "---\ndisallowed_tools: Bash\n---\nShip.\n", "---\ndisallowed-tools: Bash\n---\nShip.\n"},
		{settingsPath, `{"verbose": "true", "idleCompacton": false,}`, `{"verbose": true, "idleCompaction": false}`},
		{settingsPath, `{"Model": "opus", "permissions": {"allow": ["Read"]}}`, `{"model": "opus", "permissions": {"allow": ["Read"]}}`},
		{settingsPath, `{"modle": "opus", "env": {"DISABLE_AUTOCOMPACT": "1"}}`, `{"model": "opus", "env": {"DISABLE_AUTOCOMPACT": "1"}}`},
		{"ci.agents.json", `{"a": {"description": "Works", "prompt": ""},}`, `{"a": {"description": "Works", "prompt": ""}}`},
		{manifestPath, `{"name": "kit", "descripton": "Ours"}`, `{"name": "kit", "description": "Ours"}`},
	} {
		if after, why := fixInProject(t, test.path, test.text, ""); after != test.want {
			t.Errorf("%q becomes %q, because %q", test.text, after, why)
		}
	}
}
