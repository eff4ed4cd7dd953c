package workspace

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/agent"
	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/host"
	"github.com/cc-ls/cc-ls/internal/jsontree"
	"github.com/cc-ls/cc-ls/internal/settings"
)

// Scope says whose agent a definition is.
type Scope string

// The scopes, from the one that wins a name to the one that loses it.
const (
	ManagedScope Scope = "managed"
	ProjectScope Scope = "project"
	UserScope    Scope = "user"
	PluginScope  Scope = "plugin"
)

// Definition is an agent that a session has.
type Definition struct {
	Agent   *agent.Agent
	Name    string // With its plugin's prefix.
	Path    string
	Scope   Scope
	Shadows []string // The files whose agents have the same name, and lose.
}

// Roster returns the agents of a session that starts in dir, by scope and then by name. Its plugins
// are those in the project and those that layers enable.
func (p *Project) Roster(dir string, layers *settings.Layers) []Definition {
	r := roster{Project: p, version: layers.Version, byName: map[string]int{}}
	r.addTree(ManagedScope, "", agentTree{top: filepath.Join(host.ManagedDir(), claudeFolder, agentsFolder), kind: catalog.Agent})
	gitRoot := host.GitRoot(dir)
	for above := range upward(dir) {
		if above == p.Host.Home() {
			break
		}
		r.addTree(ProjectScope, "", agentTree{top: filepath.Join(above, claudeFolder, agentsFolder), kind: catalog.Agent})
		if above == gitRoot {
			break
		}
	}
	if user := p.Host.ConfigDir(); user != "" {
		r.addTree(UserScope, "", agentTree{top: filepath.Join(user, agentsFolder), kind: catalog.Agent})
	}
	for _, folder := range slices.Concat([]string{p.Root}, p.marketplacePlugins(p.Root)) {
		r.addPlugin(p.plugin(folder))
	}
	for _, installed := range p.enabledPlugins(dir, layers) {
		r.addPlugin(installed)
	}
	return r.found
}

type roster struct {
	*Project
	version catalog.Version
	found   []Definition
	byName  map[string]int
}

func (r *roster) addPlugin(found plugin) {
	for _, tree := range found.trees {
		r.addTree(PluginScope, found.name, tree)
	}
}

func (r *roster) addTree(scope Scope, pluginName string, tree agentTree) {
	s := r.newScan()
	s.agents(tree.top, tree)
	var definitions []Definition
	for _, file := range slices.Backward(s.read()) { // The last path wins a name.
		if file.Err != nil || file.Kind != tree.kind || !file.Opened(r.version) {
			continue
		}
		if a := agent.Parse(file.Text, file.Kind, r.version); a.Loads {
			definitions = append(definitions, Definition{Agent: a, Name: fullName(a, file, pluginName, tree), Path: file.Path, Scope: scope})
		}
	}
	slices.SortStableFunc(definitions, func(a, b Definition) int { return cmp.Compare(a.Name, b.Name) })
	for _, definition := range definitions {
		if at, taken := r.byName[definition.Name]; !taken {
			r.byName[definition.Name] = len(r.found)
			r.found = append(r.found, definition)
		} else if winner := &r.found[at]; winner.Path != definition.Path {
			winner.Shadows = append(winner.Shadows, definition.Path)
		}
	}
}

func fullName(a *agent.Agent, file File, pluginName string, tree agentTree) string {
	if file.Kind != catalog.PluginAgent {
		return a.Name
	}
	subfolders := ""
	if host.Within(tree.top, file.Folder) {
		subfolders = strings.ReplaceAll(filepath.ToSlash(file.Folder[len(tree.top):]), "/", ":")
	}
	return pluginName + subfolders + ":" + file.AgentName(a)
}

func (p *Project) enabledPlugins(dir string, layers *settings.Layers) []plugin {
	if p.Host.ConfigDir() == "" {
		return nil
	}
	text, _ := p.Read(filepath.Join(p.Host.ConfigDir(), "plugins", "installed_plugins.json")) // Absent until one is installed.
	record, _ := jsontree.Parse(text)
	var enabled []plugin
	for installed := range record.Get("plugins").Effective() {
		if switched, _ := layers.Lookup("enabledPlugins", installed.Key); !switched.Value.Is(jsontree.Bool) || !switched.Value.Bool {
			continue
		}
		for _, install := range installed.Value.Items {
			folder, project := install.Get("installPath"), install.Get("projectPath")
			if !folder.Is(jsontree.String) || (project != nil && !host.Within(project.Text, dir)) {
				continue
			}
			found := p.plugin(folder.Text)
			if found.trees == nil { // An installed plugin needs no manifest.
				found.name, _, _ = strings.Cut(installed.Key, "@")
				found.trees = []agentTree{{top: filepath.Join(folder.Text, agentsFolder), kind: catalog.PluginAgent}}
			}
			enabled = append(enabled, found)
			break
		}
	}
	return enabled
}
