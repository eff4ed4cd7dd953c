package explain

import (
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/claude/agent"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/compaction"
	"github.com/cc-ls/cc-ls/internal/claude/settings"
	"github.com/cc-ls/cc-ls/internal/project"
)

// subagent is a definition, with the places of the two keys that bear on compaction.
type subagent struct {
	*project.Definition
	Agent         *agent.Agent
	model, window compaction.Setting // As written, even when the client drops them.
}

func newSubagent(definition *project.Definition) *subagent {
	asLayer := settings.Layer{File: &settings.File{Document: definition.Parsed().Document}, Path: definition.File.Path}
	key := func(name string) compaction.Setting {
		member := definition.Parsed().Root.Member(name)
		if member.Value == nil {
			return compaction.Setting{}
		}
		return asLayer.Setting(member)
	}
	return &subagent{definition, definition.Parsed().Agents[0], key(catalog.KeyModel), key(catalog.KeyWindow)}
}

func (a *subagent) rank() int {
	return slices.Index([]catalog.Scope{
		catalog.ProjectScope,
		catalog.UserScope,
		catalog.ManagedScope,
		catalog.PluginScope,
	}, a.Scope)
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
		deniesServers := entry.Text == agent.AllMCP && !slices.ContainsFunc(a.Agent.Disallowed, agent.Entry.IsStar)
		if a.Agent.Denies(entry) || deniesServers {
			denied = append(denied, entry.Name())
		}
	}
	if len(denied) > 0 {
		return "every tool but " + strings.Join(denied, ", ")
	}
	return "every tool"
}
