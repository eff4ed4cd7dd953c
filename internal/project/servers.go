package project

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/settings"
)

// Server is an MCP server, and where its name is given.
type Server struct {
	Name, Path string
	Span       source.Span
}

// SessionServers returns the MCP servers that the project and the user set up for a session in dir, the nearest first.
func (p *Project) SessionServers(dir string) (servers []Server) {
	take := func(path string, members []jsontree.Member) {
		for _, server := range members {
			servers = append(servers, Server{server.Key, path, server.KeySpan})
		}
	}
	place, statePath := catalog.MCPPlaces[0], settings.StatePath(p.Host)
	users := settings.StateServers(statePath)
	for above := range upward(dir) {
		path := filepath.Join(above, place.Path)
		text, _ := p.Read(path) // Most are absent.
		root, _ := jsontree.Parse(text)
		take(statePath, users[filepath.ToSlash(above)])
		take(path, slices.Collect(root.Get("mcpServers").Effective()))
	}
	take(statePath, users[""])
	return servers
}

// Servers returns the names of the MCP servers that a plugin brings, in order.
func (p *Project) Servers(of Plugin) []string {
	place := catalog.PluginMCPPlaces[0]
	var names []string
	addFile := func(path string) {
		text, _ := p.Read(filepath.Join(of.Dir, path)) // Most plugins have none.
		root, _ := jsontree.Parse(text)
		for server := range cmp.Or(root.Get(place.Key), root).Effective() {
			names = append(names, server.Key)
		}
	}
	addFile(place.Path)
	for _, found := range p.newFinder().pluginsAt(of.Dir) {
		if found.Plugin != of {
			continue
		}
		for _, value := range []*jsontree.Value{found.manifest.Get(place.Key), found.offer.entry.Get(place.Key)} {
			for _, part := range append([]*jsontree.Value{value}, items(value)...) {
				if part.Is(jsontree.String) {
					addFile(part.Text)
				}
				for server := range part.Effective() {
					names = append(names, server.Key)
				}
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
