package rules

import (
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/lazy"
	"github.com/cc-ls/cc-ls/internal/base/shell/script"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/lint"
)

var serverKinds = slices.Concat(manifestKinds, []*catalog.Kind{catalog.Servers, catalog.PluginServers, catalog.Agent})

// checkServers looks at what the fields of an MCP server don't show: its name, and the variables in its values.
func checkServers(p *lint.Pass) {
	var found repeats
	for _, n := range p.Nodes {
		if !catalog.IsMCPServer(n.Field) || !n.InForce() {
			continue
		}
		if isReservedServer(p, n) {
			p.Report(lint.Diagnostic{
				Rule:     serverRule,
				Span:     n.KeySpan,
				Severity: lint.Error,
				Effect:   lint.Ignored,
				Message: "Claude Code drops this server: it keeps the name " + source.Quote(n.Key) +
					" for itself; rename it",
			})
			continue
		}
		for _, value := range expandedValues(n.Value) {
			for _, match := range serverReference().FindAllStringIndex(value.Text, -1) {
				checkServerReference(p, value, source.Span{Start: match[0], End: match[1]}, &found)
			}
		}
	}
	found.report(p)
}

func isReservedServer(p *lint.Pass, n *document.Node) bool {
	isGuarded := p.Kind == catalog.Servers && p.Version >= catalog.VariablesGuarded
	return isGuarded && !isForPlugin(p) && slices.Contains(catalog.ReservedServers, catalog.ToolNamePart(n.Key))
}

// isForPlugin is also true of a file whose plugin is listed only in another repository.
func isForPlugin(p *lint.Pass) bool {
	return p.Kind != catalog.Servers || strings.Contains(p.Text, catalog.PluginRootVariable)
}

// serverValue is a text in which the client fills in variables.
type serverValue struct {
	*jsontree.Value
	isSent bool // It goes to a remote server.
}

// expandedValues leaves out the arguments of a shell, or of another program that fills in variables.
func expandedValues(server *jsontree.Value) []serverValue {
	var values []serverValue
	if url := server.Get("url"); url != nil {
		values = append(values, serverValue{url, true})
		for header := range server.Get("headers").Effective() {
			values = append(values, serverValue{header.Value, true})
		}
		return values
	}
	words := []*jsontree.Value{server.Get("command")}
	if args := server.Get("args"); args != nil {
		words = append(words, args.Items...)
	}
	if words[0] != nil && !slices.ContainsFunc(words, fillsInVariables) {
		for _, word := range words {
			values = append(values, serverValue{Value: word})
		}
	}
	for variable := range server.Get("env").Effective() {
		values = append(values, serverValue{Value: variable.Value})
	}
	return values
}

var fillingProgram = lazy.Regexp(`(?i)dotenv|envmcp|env-cmd|cross-env|\b(wsl|ssh|pwsh|powershell)\b|^-l?c$`)

func fillsInVariables(word *jsontree.Value) bool {
	return script.IsShell(word.Text) || fillingProgram().MatchString(word.Text)
}

var (
	serverReference = lazy.Regexp(`\B\$[A-Z_][A-Z0-9_]+\b|\$\{[^}]+\}`)
	editorsVariable = lazy.Regexp(`^(input:|config:|command:|workspace(Folder|Root)|userHome$)`)
)

func checkServerReference(p *lint.Pass, value serverValue, part source.Span, found *repeats) {
	written := part.In(value.Text)
	inside := strings.Trim(written, "${}")
	name, _, hasDefault := strings.Cut(inside, ":-")
	span, isExact := value.Locate(p.Text, part)
	d := lint.Diagnostic{Span: span, Severity: lint.Warning, Effect: lint.Ignored}
	lacksProject := name == catalog.ProjectDirVariable && !hasDefault && !isForPlugin(p)
	isWithheld := value.isSent && slices.Contains(catalog.WithheldCredentials, name)
	instead := ""
	switch {
	case p.Kind == catalog.Agent && !value.isSent:
		d.Message = "Claude Code starts an agent's own server with " + source.Quote(written) +
			" as text; define the server in .mcp.json, and name it here"
		if p.Version >= catalog.VariablesGuarded {
			found.add(unexpandedVariable.Name, "agent", d)
		}
		return
	case lacksProject:
		instead = "${" + name + ":-.}"
	case !strings.HasPrefix(written, "${"), strings.HasPrefix(inside, "env:"):
		instead = "${" + strings.TrimPrefix(inside, "env:") + "}"
	case editorsVariable().MatchString(inside):
		d.Message = "Claude Code gives this server " + source.Quote(written) + " as text, since only an editor " +
			"fills it in; use a relative path, or ${NAME} for a variable of the environment"
		found.add(unexpandedVariable.Name, "editor", d)
		return
	case isWithheld && p.Version >= catalog.VariablesGuarded:
		d.Message = "Claude Code sends no server the value of " + name + ", so this is empty; " +
			"use a variable of another name"
		found.add(unexpandedVariable.Name, "credential", d)
		return
	default:
		return
	}
	d.Message = "Claude Code gives this server " + source.Quote(written) + " as text; write " + source.Quote(instead)
	if isExact {
		d.Fixes = edit("Write it so that it is filled in", span, instead, false)
	}
	found.add(unexpandedVariable.Name, "text", d)
}
