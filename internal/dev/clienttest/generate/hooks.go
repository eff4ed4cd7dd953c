package generate

import "strings"

// hooks returns an entry with hooks, often in one of the wrong shapes that can skip a file.
func (g *Generator) hooks() string {
	events := strings.Join(g.several(2, g.event), "\n")
	switch n := g.random.IntN(100); {
	case n < 6:
		return g.entry("hooks", g.pick("", "[]", "{}", "true", "false", `""`, "0", "none", "[PreToolUse]", "{Stop: []}"))
	case n < 10:
		return events
	case n < 14:
		return "hooks:\n" + indent("  ", g.rarely(50, g.group(), item(g.group()), item(events), g.handler()))
	case n < 24:
		return g.pick("hook", "Hooks", "metadata", "settings", "experimental") + ":\n" +
			indent("  ", g.rarely(50, events, "hooks:\n"+indent("  ", events), g.group(), item(g.group()), item(events)))
	}
	return "hooks:\n" + indent(g.rarely(8, "  ", "    ", "\t"), events)
}

func (g *Generator) event() string {
	name := g.rarely(20, g.pick("PreToolUse", "PreToolUse", "PostToolUse", "Stop"),
		"PermissionRequest", "PreSkillShellCommand", "SessionStart", "preToolUse", "BeforeTool", "pre")
	switch n := g.random.IntN(100); {
	case n < 8:
		return name + ":" + g.pick("", " []", " {}", ` "true"`, " false", " [[]]", " [~]", ` ["true"]`)
	case n < 16:
		return name + ":\n" + indent("  ", g.rarely(60, g.group(), item(g.handler()), g.handler(), "PreToolUse:\n"+item(g.group())))
	}
	return name + ":\n" + indent(g.pick("  ", "  ", ""), strings.Join(g.several(2, func() string { return item(g.group()) }), "\n"))
}

func (g *Generator) group() string {
	matcher := g.rarely(35, "matcher: Bash\n", "", "", "matcher: \"Edit|Write\"\n", "matcher: \"*\"\n", "matcher: [Bash]\n", "matcher:\n", "matcher: 1\n", "match: Bash\n")
	return matcher + g.rarely(10, "hooks:\n"+indent("  ", item(g.handler())),
		"hooks: []", "hooks:", `command: "true"`, "hooks:\n"+indent("  ", g.handler()), `hooks: ["true"]`, `hooks: [{type: command, command: "true"}]`)
}

func (g *Generator) handler() string {
	return g.rarely(30, "type: command\ncommand: \"true\"",
		"type: prompt\nprompt: Check it", "type: agent\nprompt: Check it", "type: http\nurl: https://hooks.invalid/a", "type: mcp_tool\nserver: db\ntool: check",
		"type: command\ncommand: true", "type: command\ncommand: \"\"", "type: prompt\nprompt: \"\"", "type: command", `command: "true"`,
		"type: shell\ncommand: \"true\"", "type: http\nurl: hooks.invalid", "type: http\nurl: /a", "type: mcp_tool\nserver: db",
	) + g.rarely(25, "", "\ntimeout: 30", "\ntimeout: 0.5", "\ntimeout: 0", "\ntimeout: \"30\"", "\ntimeout: 30s", "\ntimeout:", "\nonce: true", "\nasync: yes",
		"\nshell: zsh", "\nargs: [a, 1]", "\nif: Bash(git *)", "\nstatusMessage: 3", "\nonFailure: stop", "\nnote: extra", "\nheaders: {a: 1}")
}

// item returns a map as the item of a list.
func item(text string) string { return "- " + strings.ReplaceAll(text, "\n", "\n  ") }
