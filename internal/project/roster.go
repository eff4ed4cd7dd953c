package project

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/agent"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/settings"
)

// Definition is an agent that a session has.
type Definition struct {
	Agent   *agent.Agent
	Name    string // With its plugin's prefix.
	Path    string
	Scope   Scope
	Shadows []string // The files whose agents have the same name, and lose.
	Rivals  []string // Those that may win instead, since this client follows no known order.
}

// Roster returns the agents of a session that starts in dir, by scope and then by name.
func (s *Sessions) Roster(dir string, layers *settings.Layers) []Definition {
	var roster []Definition
	byName := map[string]int{}
	for _, source := range s.Sources(dir, layers, catalog.Agent, catalog.PluginAgent) {
		isOrdered := source.Scope != PluginScope && layers.Version >= catalog.LastPathWins
		earlier := len(roster)
		for _, definition := range source.definitions(layers.Version) {
			at, taken := byName[definition.Name]
			switch {
			case !taken:
				byName[definition.Name] = len(roster)
				roster = append(roster, definition)
			case s.f.SameFile(roster[at].Path, definition.Path):
			case at < earlier || isOrdered:
				roster[at].Shadows = append(roster[at].Shadows, definition.Path)
			default:
				roster[at].Rivals = append(roster[at].Rivals, definition.Path)
			}
		}
	}
	return roster
}

// definitions returns the agents that load, by name, and of namesakes the last path first.
func (source *Source) definitions(v catalog.Version) []Definition {
	var found []Definition
	for i, file := range slices.Backward(source.Files) {
		if source.agents[i] == nil {
			source.agents[i] = agent.Parse(file.Text, file.Kind, v)
		}
		if a := source.agents[i]; a.Loads {
			found = append(found, Definition{Agent: a, Name: fullName(a, file), Path: file.Path, Scope: source.Scope})
		}
	}
	slices.SortStableFunc(found, func(a, b Definition) int { return cmp.Compare(a.Name, b.Name) })
	return found
}

func fullName(a *agent.Agent, file File) string {
	if file.Kind != catalog.PluginAgent {
		return a.Name
	}
	prefix := file.Plugin.Name + ":"
	if subfolders, _ := host.Below(file.Top, file.Folder); subfolders != "" {
		prefix += strings.ReplaceAll(subfolders, "/", ":") + ":"
	}
	return prefix + file.AgentName(a)
}
