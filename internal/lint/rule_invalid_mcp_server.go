package lint

import (
	"slices"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
)

var invalidMCPServer = &Rule{
	Name:    "invalid-mcp-server",
	Summary: "An MCP server in an agent or in `.mcp.json` is malformed.",
	Help: "`.mcp.json` has a map of servers under `mcpServers`. In an agent that key is a list, and an item is the name of a configured server, or a map from one name to a definition. A definition has a `command`, " +
		"or a `type` and a `url`. The values of `args`, `env` and `headers` must be text, so a port needs quotes.",
	Example: agentExample(
		"mcpServers:\n  - db:\n      command: db-server\n      env:\n        PORT: 8080",
		"mcpServers:\n  - db:\n      command: db-server\n      env:\n        PORT: \"8080\""),
	kinds: slices.Concat(agentKinds, serverKinds),
	keys:  checkServers,
}

func checkServers(p *pass) {
	if !p.Kind.IsAgent() {
		checkServersFile(p)
		return
	}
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

func checkServersFile(p *pass) {
	for _, flaw := range p.Flaws {
		switch {
		case flaw.Cause == document.TooNew:
		case flaw.Parent == nil && len(p.Root.Members) == 0:
			reportEmptyFile(p, catalog.KeyServers)
		case flaw.Parent == nil:
			first := p.Root.Members[0]
			d := Diagnostic{Span: first.KeySpan, Message: `the servers must be in a map under "mcpServers"`}
			if other := p.Root.Member("servers"); other.Value != nil {
				d.Span, d.Fixes = other.KeySpan, p.respell(other.KeySpan, other.Key, catalog.KeyServers, false)
				d.Message += ", not under " + source.Quote(other.Key)
			} else if !p.atRoot {
				d.Severity, d.Effect, d.Message = Warning, Ignored, "unless this folder is a plugin, "+d.Message
				p.report(d)
				continue
			}
			p.reportLost(d)
		case isTopLevel(flaw.Node) && flaw.Field.Name == "" && flaw.Cause == document.BadValue:
			// Among bare servers, a plain value is a remark.
		default:
			reportShapeFlaw(p, flaw)
		}
	}
	for _, n := range p.Nodes {
		disables := n.Field == nil && n.Key == "disabled" && n.Value.Bool
		if disables && !isTopLevel(n) && n.InForce() {
			p.report(Diagnostic{
				Span: n.KeySpan, Severity: Warning, Effect: Ignored,
				Message: `Claude Code ignores "disabled", so this server can still start; list it under "disabledMcpjsonServers" in the settings`,
			})
		}
	}
}
