package explain

import (
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/claude/agent"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/compaction"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/claude/settings"
	"github.com/cc-ls/cc-ls/internal/project"
)

// subagent is a definition, with the places of the two keys that bear on compaction.
type subagent struct {
	project.Definition
	text          string
	model, window compaction.Setting // As written, even when the client drops them.
}

func newSubagent(snapshot *project.Project, definition project.Definition) *subagent {
	text, _ := snapshot.Read(definition.Path) // It was read a moment ago.
	key := func(name string) compaction.Setting {
		member := definition.Agent.Root.Member(name)
		if member.Value == nil || member.KeySpan.Start > len(text) {
			return compaction.Setting{}
		}
		return settings.Layer{File: &settings.File{Document: &document.Document{Text: text}}, Path: definition.Path}.Setting(member)
	}
	return &subagent{definition, text, key(catalog.KeyModel), key(catalog.KeyWindow)}
}

func (a *subagent) rank() int {
	return slices.Index([]project.Scope{project.ProjectScope, project.UserScope, project.ManagedScope, project.PluginScope}, a.Scope)
}

// tools describes the tools that the agent really gets.
func (a *subagent) tools() string {
	if a.Agent.ListsTools {
		granted := a.Agent.Granted()
		if a.Agent.HasServers() {
			granted = append(granted, "those of its own MCP servers")
		}
		switch {
		case len(granted) > 0:
			return strings.Join(granted, ", ")
		case a.Agent.NothingResolves() && a.Agent.Version >= catalog.NoToolsRefusesSpawn:
			return "none of those it lists, so it can't start"
		}
		return "none"
	}
	var denied []string
	for _, entry := range a.Agent.Disallowed {
		if a.Agent.Denies(entry) || (entry.Text == agent.AllMCP && !slices.ContainsFunc(a.Agent.Disallowed, agent.Entry.IsStar)) {
			denied = append(denied, entry.Name())
		}
	}
	if len(denied) > 0 {
		return "every tool but " + strings.Join(denied, ", ")
	}
	return "every tool"
}
