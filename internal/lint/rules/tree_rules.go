package rules

// These rules have no check of their own: the pass over the tree reports them.

var invalidJSON = &Rule{
	Name:    "invalid-json",
	Summary: "A file for `claude --agents` is not a strict JSON map of definitions.",
	Help: "The file is one object that maps names to definitions, each with a `description` and a `prompt`. " +
		"It takes no comments and no trailing commas. One mistake costs every agent in it.",
	Example: Example{
		Path:  "team.agents.json",
		Wrong: `{"reviewer": {"description": "Reviews code"}}` + "\n",
		Right: `{"reviewer": {"description": "Reviews code", "prompt": "Review the change."}}` + "\n",
	},
}

var settingsSyntax = &Rule{
	Name:    "settings-syntax",
	Summary: "A settings file, a plugin's `hooks.json` or an `.mcp.json` is not one strict JSON object.",
	Help: "A comment, a trailing comma or single quotes make Claude Code skip the whole file, permissions and hooks " +
		"included, though many editors show such a file as clean. In settings, a byte-order mark, CRLF, UTF-16 " +
		"and an empty file are fine. A plugin's files can't have the mark.",
	Example: settingsExample(`{"autoCompactWindow": 250000,}`, `{"autoCompactWindow": 250000}`),
}

var invalidHook = &Rule{
	Name:    "invalid-hook",
	Summary: "A hook is malformed or out of place.",
	Help: "`hooks` maps an event to a list of groups. A group has a `hooks` list of handlers and an optional " +
		"`matcher`, and a handler has a `type`. Nothing is coerced. A mistake that may hide a hook for " +
		"`PreToolUse`, `PermissionRequest` or `PreSkillShellCommand` makes newer releases skip the whole agent, " +
		"settings file or plugin. Any other drops only the part that has it.",
	Example: agentExample(
		"hooks:\n  PreToolUse:\n    - type: command\n      command: make check",
		"hooks:\n  PreToolUse:\n    - hooks:\n        - type: command\n          command: make check"),
}

var ignoredHookKey = &Rule{
	Name:    "ignored-hook-key",
	Summary: "A hook runs without a key that was meant to limit it.",
	Help: "Claude Code removes any key of a hook that it doesn't expect there, and runs the hook. So `\"enabled\": " +
		"false` turns nothing off, a `matcher` on a handler limits nothing, and neither does a `timeout` on a " +
		"group. A key such as `description` is harmless, and not reported.",
	Example: settingsExample(
		`{"hooks": {"PostToolUse": [{"hooks": [{"matcher": "Edit", "type": "command", "command": "make check"}]}]}}`,
		`{"hooks": {"PostToolUse": [{"matcher": "Edit", "hooks": [{"type": "command", "command": "make check"}]}]}}`),
}

var invalidMCPServer = &Rule{
	Name:    "invalid-mcp-server",
	Summary: "An MCP server in an agent or in `.mcp.json` is malformed.",
	Help: "`.mcp.json` has a map of servers under `mcpServers`. In an agent that key is a list, and an item is the " +
		"name of a configured server, or a map from one name to a definition. A definition has a `command`, or a " +
		"`type` and a `url`. The values of `args`, `env` and `headers` must be text, so a port needs quotes. " +
		"A few names, such as `workspace` and `computer-use`, are reserved outside a plugin.",
	Example: agentExample(
		"mcpServers:\n  - db:\n      command: db-server\n      env:\n        PORT: 8080",
		"mcpServers:\n  - db:\n      command: db-server\n      env:\n        PORT: \"8080\""),
}

var invalidWindow = &Rule{
	Name:    "invalid-window",
	Summary: "An agent's `autoCompactWindow` has a value that Claude Code ignores.",
	Help: "The value is a whole number of tokens, 100,000 or more; older releases take at most 1,000,000. " +
		"A percentage, `auto` and `1m` are dropped, and the agent then compacts as if it had no window. Under `--agents` it must be a JSON number.",
	Example: agentExample("autoCompactWindow: 80%", "autoCompactWindow: 150000"),
}

var misspelledKey = &Rule{
	Name:    "misspelled-key",
	Summary: "A key is a near miss of a real one.",
	Help: "Claude Code matches keys exactly, case included, and drops the rest without a word, in frontmatter, " +
		"manifests and `.mcp.json` alike. The commonest mistake is `allowed-tools`, which belongs to skills: an " +
		"agent that has it in place of `tools` gets every tool. If the key is your own, list it under " +
		"`extra-keys` in `.cc-ls.yaml`.",
	Example: agentExample("autoCompactWindw: 150000", "autoCompactWindow: 150000"),
}

var misspelledSetting = &Rule{
	Name:    "misspelled-setting",
	Summary: "A setting is misspelled, or the name of a compaction setting or variable is guessed.",
	Help: "Claude Code accepts any key in a settings file and does nothing with those it doesn't know, such as " +
		"`autoCompact` and `autoCompactThreshold`. Other variables are not checked, nor is a name that starts " +
		"with `_` or `//`. If the name is your own, list it under `extra-keys` in `.cc-ls.yaml`.",
	Example: settingsExample(`{"autoCompact": false}`, `{"autoCompactEnabled": false}`),
}

var misplacedSetting = &Rule{
	Name:    "misplaced-setting",
	Summary: "A setting, a variable or a hook event is in the wrong map.",
	Help: "Claude Code keeps a key that it doesn't expect in that place, and does nothing with it. " +
		"Variables go under `env`, events under `hooks`, and `deny` and `defaultMode` under `permissions`.",
	Example: settingsExample(`{"DISABLE_AUTO_COMPACT": "1"}`, `{"env": {"DISABLE_AUTO_COMPACT": "1"}}`),
}

var unknownKey = &Rule{
	Name:    "unknown-key",
	Summary: "Claude Code has no such key in this kind of file.",
	Help: "A key that reads like a setting is a warning: one from another kind of file, from another product or " +
		"from `settings.json`, or a name about compaction, tokens, tools or prompts. Any other, such as `version` " +
		"or `tags`, is taken as your own metadata and is only `info`. List a key under `extra-keys` in " +
		"`.cc-ls.yaml` to accept it.",
	Example: agentExample("maxSteps: 20", "maxTurns: 20"),
}

var unknownSetting = &Rule{
	Name:    "unknown-setting",
	Summary: "Claude Code has no such setting.",
	Help: "A key of another file, such as `mcpServers`, is a warning, and so is an unknown key inside " +
		"`permissions`, `sandbox` or another of Claude Code's own maps. Any other top-level key may be another " +
		"tool's section, and is only `info`. List a key under `extra-keys` in `.cc-ls.yaml` to accept it.",
	Example: settingsExample(`{"allowedTools": ["Read"]}`, `{"permissions": {"allow": ["Read"]}}`),
}
