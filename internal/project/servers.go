package project

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/settings"
)

// servers returns the MCP servers that the project and the user set up for the session, the nearest first.
func (s Session) servers() []*Definition {
	var servers []*Definition
	take := func(path string, members []jsontree.Member) {
		for _, server := range members {
			d := &Definition{
				Name:     server.Key,
				NameSpan: server.KeySpan,
				File:     &File{Path: path},
				distance: len(servers),
			}
			servers = append(servers, d)
		}
	}
	statePath := settings.StatePath(s.snapshot.Host)
	s.snapshot.saved.observe(statePath, Probed)
	users := settings.StateServers(statePath)
	for dir := range upward(s.Dir) {
		path := treeOf(catalog.Servers, dir).top
		root := s.snapshot.parseAt(path, catalog.Servers, s.Version).Root
		take(statePath, users[filepath.ToSlash(dir)])
		take(path, slices.Collect(root.Get(catalog.KeyServers).Effective()))
	}
	take(statePath, users[""])
	return servers
}

// Servers returns the names of the MCP servers that a plugin brings, in order.
func (s *Snapshot) Servers(of Plugin) []string {
	return s.ownServers.get(of, func() []string {
		names := s.serversInFile(treeOf(catalog.PluginServers, of.Dir).top)
		if found := s.pluginOf(of); found != nil {
			names = append(names, s.serversInValue(of, found.manifest.Get(catalog.KeyServers))...)
			names = append(names, s.serversInValue(of, found.listed.entry.Get(catalog.KeyServers))...)
		}
		slices.Sort(names)
		return slices.Compact(names)
	})
}

func (s *Snapshot) serversInFile(path string) []string {
	text, _ := s.Read(path) // Most plugins have none.
	root, _ := jsontree.Parse(text)
	return keysOf(cmp.Or(root.Get(catalog.KeyServers), root))
}

// serversInValue reads a manifest's value: a map of servers, a file's path, or a list of those.
func (s *Snapshot) serversInValue(of Plugin, value *jsontree.Value) []string {
	if value.Is(jsontree.String) {
		return s.serversInFile(filepath.Join(of.Dir, value.Text))
	}
	names := keysOf(value)
	for _, item := range items(value) {
		names = append(names, s.serversInValue(of, item)...)
	}
	return names
}

func keysOf(object *jsontree.Value) []string {
	var keys []string
	for member := range object.Effective() {
		keys = append(keys, member.Key)
	}
	return keys
}
