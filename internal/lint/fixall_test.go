package lint_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/lint"
)

func TestWhyAFixIsNotMade(t *testing.T) {
	const skipped = "---\nName: a\ndescription: Works\n"
	for _, test := range []struct {
		kind                *catalog.Kind
		version, text, want string
	}{
		{catalog.Agent, "2.1.358", agentHead + "tools Read, Grep\n---\n", "can't be sure that you meant this: add the colon"},
		{catalog.Agent, "2.1.358", skipped + "tls: Read, Grep\n---\n", `load without the "tools"`},
		{catalog.Agent, "2.1.358", skipped + "maxTurns: few\n---\n", `load without the "maxTurns"`},
		{catalog.Agent, "2.1.358", skipped + "permissionMode: acceptEdits\n---\n", `switch on "permissionMode"`},
		{catalog.Agent, "2.1.358", agentHead + "tools: Read, bash(git:*)\n---\n", `gain the tool "Bash"`},
		{catalog.Agent, "2.1.358", agentHead + "Memory: user\ntools: Read\n---\n", `gain the tool "Write"`},
		{catalog.Agent, "2.1.358", agentHead + "Model: gpt-4\n---\n", "might not start"},
		{catalog.Agent, "2.1.358", agentHead + "hooks: {notification: echo done}\n---\n", "still drop it"},
		{catalog.Agent, "2.1.280", agentHead + "autoCompactWindw: 150000\n---\n", "2.1.296"},
		{catalog.Agent, "2.1.358", agentHead + "tools: Read, bash\ndisallowedTools: Bsh\n---\n", `without the "disallowedTools"`},
		{catalog.Agent, "2.1.358", skipped + "disallowedTools: Bsh\n---\n", `without the "disallowedTools"`},
		{catalog.Agent, "2.1.358", skipped + "disallowedTools: Bash\ndisallowedTools: Write\n---\n", `without the "disallowedTools"`},
		{catalog.Agent, "2.1.358", skipped + "tools: Read - never Write\n---\n", `gain the tool "Write"`},
		{catalog.Agent, "2.1.358", agentHead + "Tools: All tools except Bash\n---\n", "rules out"},
		{catalog.Agent, "2.1.358", skipped + "---\n\ntools: Read\n", `without the "tools"`},
		{catalog.Agent, "2.1.358", agentHead + "Allowed tools are Read\n---\n", "can't be sure"},
		{catalog.Agent, "2.1.358", agentHead + "Only tools - Read\n---\n", "can't be sure"},
		{catalog.Agent, "2.1.358", agentHead + "allowedTools Read\n---\n", "add the colon"},
		{catalog.Agent, "2.1.358", "---\nname: a\ndescription: Use it. Example:\n  user: hi\n  model: the data model\n---\n", "a block"},
		{catalog.Agent, "2.1.358", "---\nName: Explore\ndescription: Works\n---\n", "another agent"},
		{catalog.Settings, "2.1.358", `{"hoks": {"Stop": [{"hooks": [{"command": "true"}]}]}}`, "still drop it"},
		{catalog.PluginAgent, "2.1.358", agentHead + "permissionmode: plan\n---\n", "still drop it"},
		{catalog.Skill, "2.1.358", "---\nuser-invokable: false\ndisable-model-invocation: true\n---\nWork.\n", "nobody could run"},
		{catalog.Style, "2.1.358", "---\nName: Other\n---\nBe brief.\n", "no longer choose"},
		{catalog.Settings, "2.1.358", `{"apiKeyHelper": "true",}`, `switch on "apiKeyHelper"`},
		{catalog.Settings, "2.1.358", `{"env": {"ANTHROPIC_BASE_URL": "http://localhost"},}`, `switch on "ANTHROPIC_BASE_URL"`},
		{catalog.Settings, "2.1.358", `{"permissions": {"allow": ["Bash"]},}`, `switch on "permissions"`},
		{catalog.Settings, "2.1.358", `{"cleanupPeriodDays": 1,}`, `switch on "cleanupPeriodDays"`},
		{catalog.Settings, "2.1.358", `{"verbose": "true", "hooks": {"Stop": [{"hooks": [{"type": "command", "command": "true"}]}]}}`, `switch on "hooks"`},
		{catalog.Settings, "2.1.358", `{"permisions": {"allow": ["Bash"]}}`, `switch on "permissions"`},
		{catalog.Settings, "2.1.358", `{"verbose": "true"}`, ""},
		{catalog.Settings, "2.1.358", `{"Model": "opus"}`, ""},
		{catalog.Settings, "2.1.358", `{"env": {"CLAUDE_CODE_DISABLE_2M_CONTEXT": "1"}}`, "can't be sure"},
		{catalog.Agent, "2.1.358", "---\nName: a\ndescription: Works --- or so\n  and more\ntools: Read\n--\n", `without the "tools"`},
		{catalog.Settings, "2.1.358", `{"modelSettings": {"opus": {"autoCompactWindow": 200000}},}`, ""},
		{catalog.Settings, "2.1.358", `{"promptCacheTtl": "1H"}`, ""},
		{catalog.Settings, "2.1.358", `{"idleCompacton": false}`, ""},
		{catalog.Settings, "2.1.358", `{"unincludeCoAuthoredBy": true}`, "can't be sure"},
		{catalog.Servers, "2.1.358", `{"mcpServers": {"a": {"command": "true", "args": [1]}}}`, `switch on "mcpServers"`},
		{catalog.PluginHooks, "2.1.358", `{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "true"}]}]},}`, `switch on "hooks"`},
		{catalog.Settings, "2.1.358", `{"keyOfALaterRelease": true,}`, `switch on "keyOfALaterRelease"`},
		{catalog.Settings, "2.1.358", `{"// note": "ours", "idleCompaction": false,}`, ""},

		// A fix must suit the start of a range, and the release that people will update to.
		{catalog.Agent, "2.1.358", agentHead + "Tools: ListAgents\n---\n", ""},
		{catalog.Agent, "2.1.210..", agentHead + "Tools: ListAgents\n---\n", "might not start"},
		{catalog.Agent, "2.1.300", skipped + "hooks: {Interrupt: [{hooks: [{type: command, command: 'true'}]}]}\n---\n", `switch on "hooks"`},
	} {
		checker, path := checkText(t, test.kind, test.text, test.version)
		found := checker.Diagnostics(path)
		at := slices.IndexFunc(found, func(d lint.Diagnostic) bool { return len(d.Fixes) > 0 })
		if at < 0 {
			t.Errorf("%q has no fix", test.text)
			continue
		}
		why, changed := checker.WhyNotFixed(path, found[at]), checker.FixAll(path) != test.text
		if !strings.Contains(why, test.want) || changed != (test.want == "") {
			t.Errorf("%q on %s: changed is %v, because %q; want %q", test.text, test.version, changed, why, test.want)
		}
	}
}
