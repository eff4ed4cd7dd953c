package rules

import (
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/agent"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/lint"
)

var unprefixedServer = &Rule{
	Name:    "unprefixed-server",
	Summary: "A plugin's agent names the plugin's own MCP server without its prefix.",
	Help: "The tools of a server that a plugin brings are called `mcp__plugin_PLUGIN_SERVER__TOOL`. An agent that " +
		"lists `mcp__SERVER__TOOL` gets none of them, and can't start if it has no others. It is a warning, since " +
		"a user may have a server of that name too. List both names to serve both.",
	Example: Example{
		Path:       "agents/reviewer.md",
		Wrong:      agentWith("tools: Read, mcp__index__find"),
		Right:      agentWith("tools: Read, mcp__plugin_kit_index__find"),
		BesidePath: catalog.ManifestPath,
		BesideText: `{"name": "kit", "mcpServers": {"index": {"command": "index-server"}}}` + "\n",
	},
	kinds: []*catalog.Kind{catalog.PluginAgent},
	run:   lint.EachMap(checkServerPrefixes),
}

func checkServerPrefixes(p *lint.Pass) {
	a := p.Agent
	if !p.Loads || !strings.Contains(p.Header.In(p.Text), agent.MCPPrefix) {
		return
	}
	var found []lint.Diagnostic
	var lost []agent.Entry
	for _, server := range p.Snapshot.Servers(p.File.Plugin) {
		short := agent.MCPPrefix + catalog.ToolNamePart(server)
		full := agent.MCPPrefix + catalog.ToolNamePart("plugin:"+p.File.Plugin.Name+":"+server)
		if wrong := entriesOf(a.Tools, short, full); len(wrong) > 0 {
			found = append(found, unprefixed(p.Text, wrong, short, full, "this agent gets none of its tools"))
			lost = append(lost, wrong...)
		}
		if wrong := entriesOf(a.Disallowed, short, full); len(wrong) > 0 {
			found = append(found, unprefixed(p.Text, wrong, short, full, "this agent keeps its tools"))
		}
	}
	works := func(e agent.Entry) bool { return a.Resolves(e) && !slices.Contains(lost, e) }
	if len(lost) > 0 && !slices.ContainsFunc(a.Tools, works) && !a.HasOtherTools() {
		found[0].Effect = lint.Fails
		found[0].Message = "this agent can't start: " + found[0].Message
	}
	for _, d := range found {
		p.Report(d)
	}
}

// entriesOf returns the entries that name a server by its short name, unless the full one is there too.
func entriesOf(entries []agent.Entry, short, full string) (wrong []agent.Entry) {
	for _, e := range entries {
		name := e.Name() + "__"
		switch {
		case strings.HasPrefix(name, full+"__"):
			return nil
		case strings.HasPrefix(name, short+"__"):
			wrong = append(wrong, e)
		}
	}
	return wrong
}

func unprefixed(text string, wrong []agent.Entry, short, full, consequence string) lint.Diagnostic {
	fix := lint.Fix{Title: "Change to " + source.Quote(full)}
	for _, e := range wrong {
		if strings.HasPrefix(e.Span.In(text), short) {
			fix.Edits = append(fix.Edits, source.Edit{
				Span: source.Span{Start: e.Span.Start, End: e.Span.Start + len(short)},
				New:  full,
			})
		}
	}
	cause := "the plugin's own server is not called " + source.Quote(short)
	d := lint.Diagnostic{
		Span:     wrong[0].Span,
		Severity: lint.Warning,
		Effect:   lint.Ignored,
		Message:  cause + ", so " + consequence + "; use " + source.Quote(full),
	}
	if len(fix.Edits) == len(wrong) {
		d.Fixes = []lint.Fix{fix}
	}
	return d
}
