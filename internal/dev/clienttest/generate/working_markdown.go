package generate

import "slices"

// yamlHooks returns an entry with one hook, which prints its file's mark.
func yamlHooks(event string) string {
	return "hooks:\n  " + event + ":\n    - hooks:\n        - type: command\n          command: echo hook-§"
}

var descriptions = []string{
	"description: Reviews code",
	"description: Reviews code",
	"description: Use when: asked",
	"description: |\n  Reviews code\n  with care",
	"description: >\n  Reviews code",
	`description: "Reviews code"`,
	"description: Sorts imports\n  and drops unused ones",
}

var agentPlain = []group{
	some(100, "name: name-§"),
	some(100, descriptions...),
	some(65,
		"tools: Read, Grep", "tools: Read", "tools: [Read, Edit]", "tools:\n  - Read\n  - Write", `tools: "Read, Bash"`,
		"tools: Read, Write, Bash", "tools: Read, MultiEdit", "tools: Read, mcp__db__query", "tools: Read, Bash(git:*)",
	),
	some(20, "disallowedTools: Bash, Write", "disallowedTools: [Edit]"),
	some(60, "model: haiku", "model: sonnet"),
	some(50, "maxTurns: 5", "autoCompactWindow: 150000", "effort: low", "color: blue"),
	some(8, "version: 2", "tags: [a, b]"),
}

var pluginAgentWeighty = []group{
	some(20, "skills: setup", "skills: [setup]", "memory: project", "background: true", "omitClaudeMd: true"),
}

var agentWeighty = append(slices.Clone(pluginAgentWeighty),
	some(20, "permissionMode: acceptEdits", "mcpServers:\n  - db:\n      command: \"true\"", yamlHooks("Stop")),
)

var commandPlain = []group{
	some(92, descriptions...),
	some(40, "argument-hint: [version] [channel]", "argument-hint: <dir>", "when_to_use: After a merge"),
	some(55, "model: haiku", "model: sonnet", "effort: low"),
	some(30, "disallowed-tools: Bash, Write", "disallowed-tools: Bash(git push:*)", "disallowed-tools:\n  - Edit"),
	some(8, "version: 2", "license: MIT"),
}

var skillPlain = append([]group{some(45, "name: file-§", "name: name-§")}, commandPlain...)

var skillWeighty = []group{
	some(20, "allowed-tools: Bash", "allowed-tools: Read, Bash(git *)", "allowed-tools:\n  - Write"),
	some(15, "disable-model-invocation: true", "disable-model-invocation: yes", "user-invocable: false"),
	some(25, "arguments: dir", "arguments: [dir, tag]", "context: fork", "paths: src/**", yamlHooks("Notification")),
}

var rulePlain = []group{some(40, descriptions...)}

var ruleWeighty = []group{
	some(85, "paths: src/**", `paths: "**/*.ts"`, "paths:\n  - src/**\n  - \"*.go\"", "paths: docs/**, lib/**"),
}

var stylePlain = []group{
	some(60, "name: file-§", "name: name-§"),
	some(90, descriptions...),
	some(60, "keep-coding-instructions: true", "keep-coding-instructions: false"),
}

const forcedStyle = "force-for-plugin: true"

var pluginStyleWeighty = []group{some(12, forcedStyle)}
