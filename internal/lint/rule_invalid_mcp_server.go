package lint

import "github.com/cc-ls/cc-ls/internal/agent"

var invalidMCPServer = &Rule{
	Name:    "invalid-mcp-server",
	Summary: "An item of `mcpServers` is malformed.",
	Help: "An item is the name of a configured server, or a map from one name to a definition. A definition has a `command`, " +
		"or a `type` and a `url`. The values of `args`, `env` and `headers` must be text, so a port needs quotes.",
	Example: agentExample(
		"mcpServers:\n  - db:\n      command: db-server\n      env:\n        PORT: 8080",
		"mcpServers:\n  - db:\n      command: db-server\n      env:\n        PORT: \"8080\""),
	agent: func(p *pass, a *agent.Agent) { reportFlaws(p, a, a.Servers.Flaws) },
}
