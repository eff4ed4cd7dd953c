package project

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/settings"
)

// servers returns the MCP servers that the project and the user set up for the session, the nearest first.
func (s Session) servers() []*Definition {
	var servers []*Definition
	take := func(path string, members []jsontree.Member) {
		for _, server := range members {
			d := keyedDefinition(catalog.NamesServers, path, server)
			d.distance = len(servers)
			servers = append(servers, d)
		}
	}
	statePath := s.statePath()
	users := settings.StateServers(statePath)
	take(statePath, users[filepath.ToSlash(s.stateKey())])
	for dir := range upward(s.Dir) {
		path := treeOf(catalog.Servers, dir).top
		root := s.snapshot.parseAt(path, catalog.Servers, s.Version).Root
		take(path, slices.Collect(root.Get(catalog.KeyServers).Effective()))
	}
	take(statePath, users[""])
	return servers
}

// Servers returns the names of the MCP servers that a plugin brings, in order.
func (s *Snapshot) Servers(of Plugin) []string {
	var names []string
	for _, server := range s.pluginServers(of) {
		names = append(names, strings.TrimPrefix(server.Name, of.serverPrefix()))
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// serverPrefix is what a session puts before the names of the plugin's MCP servers.
func (p Plugin) serverPrefix() string { return "plugin:" + p.Name + ":" }

// AllServers returns the session's MCP servers and then those of its plugins, under the names that they have there.
func (s Session) AllServers() []*Definition {
	return s.snapshot.allServers.get(s, func() []*Definition {
		servers := s.Names(catalog.NamesServers).All()
		for _, key := range s.pluginKeys() {
			for _, p := range s.snapshot.pluginsFor(key) {
				servers = append(servers, s.snapshot.pluginServers(p.Plugin)...)
			}
		}
		return servers
	})
}

// pluginServers returns the MCP servers that a plugin brings, with its prefix.
func (s *Snapshot) pluginServers(of Plugin) []*Definition {
	return s.ownServers.get(of, func() []*Definition {
		servers := s.serversInFile(treeOf(catalog.PluginServers, of.Dir).top)
		if found := s.pluginOf(of); found != nil {
			manifest := filepath.Join(of.Dir, catalog.ManifestPath)
			servers = append(servers, s.serversInValue(of, manifest, found.manifest.Get(catalog.KeyServers))...)
			marketplace := filepath.Join(found.listed.marketplace, catalog.MarketplacePath)
			servers = append(servers, s.serversInValue(of, marketplace, found.listed.entry.Get(catalog.KeyServers))...)
		}
		for _, server := range servers {
			server.Scope = catalog.PluginScope
			server.Name = of.serverPrefix() + server.Name
		}
		return servers
	})
}

func (s *Snapshot) serversInFile(path string) []*Definition {
	text, _ := s.Read(path) // Most plugins have none.
	root, _ := jsontree.Parse(text)
	return serversInMap(path, cmp.Or(root.Get(catalog.KeyServers), root))
}

// serversInValue reads a value of the manifest at path: a map of servers, a file's path, or a list of those.
func (s *Snapshot) serversInValue(of Plugin, path string, value *jsontree.Value) []*Definition {
	if value.Is(jsontree.String) {
		return s.serversInFile(filepath.Join(of.Dir, value.Text))
	}
	servers := serversInMap(path, value)
	for _, item := range items(value) {
		servers = append(servers, s.serversInValue(of, path, item)...)
	}
	return servers
}

func serversInMap(path string, object *jsontree.Value) []*Definition {
	var servers []*Definition
	for member := range object.Effective() {
		servers = append(servers, keyedDefinition(catalog.NamesServers, path, member))
	}
	return servers
}
