package lint

import (
	"cmp"
	"slices"

	"github.com/cc-ls/cc-ls/internal/agent"
	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/jsontree"
	"github.com/cc-ls/cc-ls/internal/settings"
	"github.com/cc-ls/cc-ls/internal/workspace"
)

// isSafeChange reports whether a change breaks no working agent and switches on nothing that the client was ignoring.
func isSafeChange(file workspace.File, fixed string, v catalog.Version) bool {
	switch file.Kind {
	case workspace.Config:
		return true
	case workspace.Settings:
		return isSafeForSettings(settings.Parse(file.Text, v), settings.Parse(fixed, v))
	case workspace.AgentsJSON:
		before, _, _ := agent.ParseJSON(file.Text, v)
		after, _, _ := agent.ParseJSON(fixed, v)
		return isSafeForAll(before, after)
	default:
		return isSafeFor(agent.Parse(file.Text, file.Format(), v), agent.Parse(fixed, file.Format(), v))
	}
}

func isSafeForSettings(before, after *settings.File) bool {
	if before.Rejected() && !after.Rejected() {
		return !slices.ContainsFunc(catalog.GrantingSettings, func(key string) bool { return after.Root.Get(key) != nil })
	}
	return before.Rejected() == after.Rejected()
}

// noAgent is what the client has of a definition that doesn't load.
var noAgent = &agent.Agent{}

func isSafeForAll(before, after []*agent.Agent) bool {
	byName := map[string]*agent.Agent{}
	for _, a := range before {
		byName[a.Name] = a
	}
	return !slices.ContainsFunc(after, func(a *agent.Agent) bool { return !isSafeFor(cmp.Or(byName[a.Name], noAgent), a) })
}

func isSafeFor(before, after *agent.Agent) bool {
	if !before.Loads {
		return !after.Loads || !grantsMore(noAgent, after)
	}
	stopsStarting := after.NothingResolves() && !before.NothingResolves()
	return after.Loads && !stopsStarting && !grantsMore(before, after)
}

func grantsMore(before, after *agent.Agent) bool {
	mode := after.Value("permissionMode")
	newMode := mode.OK && mode != before.Value("permissionMode")
	newTools := (before.ListsTools && !after.ListsTools) || (memoryAddsTools(after) && !before.Value("memory").OK)
	return newMode || newTools || addsAny(before.Hooks.Active, after.Hooks.Active) || addsAny(before.Servers.Active, after.Servers.Active)
}

func memoryAddsTools(a *agent.Agent) bool {
	return a.ListsTools && a.Value("memory").OK && slices.ContainsFunc(catalog.MemoryTools, func(name string) bool {
		return !slices.ContainsFunc(a.Tools, func(e agent.Entry) bool { return e.Name() == name })
	})
}

func addsAny(before, after []*jsontree.Value) bool {
	return len(after) > 0 && !slices.EqualFunc(before, after, sameValue)
}
