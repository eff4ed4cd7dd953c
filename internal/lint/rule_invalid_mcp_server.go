package lint

import "github.com/cc-ls/cc-ls/internal/document"

var invalidMCPServer = &Rule{
	Name:    "invalid-mcp-server",
	Summary: "An item of `mcpServers` is malformed.",
	Help: "An item is the name of a configured server, or a map from one name to a definition. A definition has a `command`, " +
		"or a `type` and a `url`. The values of `args`, `env` and `headers` must be text, so a port needs quotes.",
	Example: agentExample(
		"mcpServers:\n  - db:\n      command: db-server\n      env:\n        PORT: 8080",
		"mcpServers:\n  - db:\n      command: db-server\n      env:\n        PORT: \"8080\""),
	kinds: agentKinds,
	keys:  checkServers,
}

func checkServers(p *pass) {
	for _, flaw := range p.Flaws {
		d := Diagnostic{Span: document.Head(flaw.Value)}
		switch top := flaw.Top(); {
		case top.Key != "mcpServers", top == flaw.Node, flaw.Cause == document.TooNew:
			continue
		case flaw.Cause == document.NotNamed:
			d.Message = "an item must be a server's name, or its name as a key with the definition nested below"
		case flaw.Cause == document.ManyNames:
			d.Message = "an item must define exactly one server; give each its own item"
		default:
			reportShapeFlaw(p, flaw)
			continue
		}
		reportFlaw(p, flaw, d, "", nil)
	}
}
