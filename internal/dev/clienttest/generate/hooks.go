package generate

import "strings"

// hooks returns an entry with hooks, often in one of the wrong shapes that can skip a file.
func (g *Generator) hooks() string {
	events := strings.Join(g.several(2, g.event), "\n")
	roll := g.random.IntN(100)
	switch {
	case roll < 6:
		value := g.pick("", "[]", "{}", "true", "false", `""`, "0", "none", "[PreToolUse]", "{Stop: []}")
		return g.entry("hooks", value)
	case roll < 10:
		return events
	case roll < 14:
		return nested("hooks", g.rarely(50, g.group(), item(g.group()), item(events), g.handler()))
	case roll < 24:
		key := g.pick("hook", "Hooks", "metadata", "settings", "experimental")
		return nested(key, g.rarely(50, events, nested("hooks", events), g.group(), item(g.group()), item(events)))
	}
	return "hooks:\n" + indent(g.rarely(8, "  ", "    ", "\t"), events)
}

func (g *Generator) event() string {
	name := g.rarely(20, g.pick("PreToolUse", "PreToolUse", "PostToolUse", "Stop"),
		"PermissionRequest", "PreSkillShellCommand", "SessionStart", "preToolUse", "BeforeTool", "pre")
	roll := g.random.IntN(100)
	switch {
	case roll < 8:
		return name + ":" + g.pick("", " []", " {}", ` "true"`, " false", " [[]]", " [~]", ` ["true"]`)
	case roll < 16:
		return nested(name, g.rarely(60, g.group(), item(g.handler()), g.handler(), "PreToolUse:\n"+item(g.group())))
	}
	margin := g.pick("  ", "  ", "")
	groups := g.several(2, func() string { return item(g.group()) })
	return name + ":\n" + indent(margin, strings.Join(groups, "\n"))
}

func (g *Generator) group() string {
	matcher := g.rarely(35, "matcher: Bash\n", "", "", "matcher: \"Edit|Write\"\n", "matcher: \"*\"\n",
		"matcher: [Bash]\n", "matcher:\n", "matcher: 1\n", "match: Bash\n")
	handlers := g.rarely(10, nested("hooks", item(g.handler())),
		"hooks: []", "hooks:", `command: "true"`, nested("hooks", g.handler()), `hooks: ["true"]`,
		`hooks: [{type: command, command: "true"}]`)
	return matcher + handlers
}

var (
	otherHandlers = []string{
		"type: prompt\nprompt: Check it", "type: agent\nprompt: Check it", "type: http\nurl: https://hooks.invalid/a",
		"type: mcp_tool\nserver: db\ntool: check", "type: command\ncommand: true", "type: command\ncommand: \"\"",
		"type: prompt\nprompt: \"\"", "type: command", `command: "true"`, "type: shell\ncommand: \"true\"",
		"type: http\nurl: hooks.invalid", "type: http\nurl: /a", "type: mcp_tool\nserver: db",
	}
	handlerOptions = []string{
		"\ntimeout: 30", "\ntimeout: 0.5", "\ntimeout: 0", "\ntimeout: \"30\"", "\ntimeout: 30s", "\ntimeout:",
		"\nonce: true", "\nasync: yes", "\nshell: zsh", "\nargs: [a, 1]", "\nif: Bash(git *)", "\nstatusMessage: 3",
		"\nonFailure: stop", "\nnote: extra", "\nheaders: {a: 1}",
	}
)

func (g *Generator) handler() string {
	return g.rarely(30, "type: command\ncommand: \"true\"", otherHandlers...) + g.rarely(25, "", handlerOptions...)
}

// nested returns a key with a block below it.
func nested(key, block string) string { return key + ":\n" + indent("  ", block) }

// item returns a map as the item of a list.
func item(text string) string { return "- " + strings.ReplaceAll(text, "\n", "\n  ") }
