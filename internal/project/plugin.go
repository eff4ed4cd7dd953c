package project

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
)

// plugin is a folder as one plugin. A marketplace can make several of one folder.
type plugin struct {
	Plugin
	manifest *jsontree.Value
	listed   listedPlugin
	trees    []tree
}

// readPluginsAt returns the plugins whose folder is dir.
func (s *Snapshot) readPluginsAt(dir string) []*plugin {
	var plugins []*plugin
	for _, listed := range s.marketplaceOver(dir).entriesFor(dir) {
		plugins = append(plugins, s.readPlugin(dir, listed.name(), listed))
	}
	if plugins == nil && s.hasManifest(dir) {
		plugins = append(plugins, s.readPlugin(dir, "", listedPlugin{}))
	}
	return plugins
}

func (s *Snapshot) hasManifest(dir string) bool {
	return s.has(dir, catalog.ManifestFolder) && s.holdsAny(dir, catalog.ManifestPath)
}

// parseAt returns the file at a path as a kind. One that can't be read is empty: its own check says why.
func (s *Snapshot) parseAt(path string, kind *catalog.Kind, v catalog.Version) *Parsed {
	file, _ := s.Load(File{Path: path, Kind: kind})
	return file.Parse(v)
}

// Manifest returns the keys of the plugin.json of the plugin in dir, or nil. Dir may be "".
func (s *Snapshot) Manifest(dir string, v catalog.Version) *jsontree.Value {
	if dir == "" {
		return nil
	}
	return s.parseAt(filepath.Join(dir, catalog.ManifestPath), catalog.PluginManifest, v).Root
}

// readPlugin takes dir for a plugin. It has that name unless its manifest gives another.
func (s *Snapshot) readPlugin(dir, name string, listed listedPlugin) *plugin {
	manifest := s.parseAt(filepath.Join(dir, catalog.ManifestPath), catalog.PluginManifest, catalog.Newest).Root
	name = cmp.Or(textOf(manifest.Get("name")), name, filepath.Base(dir))
	found := &plugin{Plugin: Plugin{dir, name}, manifest: manifest, listed: listed}
	for _, usual := range treesIn(dir, catalog.PluginFolder) {
		usual.plugin = found.Plugin
		found.trees = append(found.trees, found.listedTrees(usual)...)
		found.trees = append(found.trees, s.usualTree(found, usual))
	}
	return found
}

// listedTrees returns the trees that the manifest and the entry name for the kind of a usual one.
func (p *plugin) listedTrees(usual tree) []tree {
	var trees []tree
	for _, path := range slices.Concat(Paths(p.manifest.Get(usual.Key)), Paths(p.listed.entry.Get(usual.Key))) {
		listed := usual
		listed.top = filepath.Join(p.Dir, path.Text)
		listed.listed = true
		if host.Within(p.Dir, listed.top) {
			trees = append(trees, listed)
		}
	}
	return trees
}

// usualTree returns what the manifest and the entry leave of a kind's usual place.
func (s *Snapshot) usualTree(p *plugin, usual tree) tree {
	inManifest := p.manifest.Get(usual.Key)
	inEntry := p.listed.entry.Get(usual.Key)
	holdsSkills := usual.Layout == catalog.SkillFolders
	switch {
	case holdsSkills && inManifest == nil && inEntry == nil && !s.has(p.Dir, usual.Path):
		usual.top = filepath.Join(p.Dir, catalog.SkillFile)
	case holdsSkills:
		isWholeMarketplace := host.SamePath(p.listed.marketplace, p.Dir)
		usual.replaced = isWholeMarketplace && len(Paths(inEntry)) > 0 && isTaken(usual.Key, inEntry)
	case !usual.KeyAdds:
		usual.replaced = inManifest != nil && isTaken(usual.Key, inManifest)
	}
	return usual
}

// isTaken reports whether the client takes a manifest's value. One that it refuses is the
// manifest's mistake, and says nothing about the files.
func isTaken(key string, value *jsontree.Value) bool {
	manifest := &jsontree.Value{Kind: jsontree.Object}
	manifest.Add(jsontree.Member{Key: "name", Value: &jsontree.Value{Kind: jsontree.String, Text: "a"}})
	manifest.Add(jsontree.Member{Key: key, Value: value})
	alone := document.Document{Kind: catalog.PluginManifest, Version: catalog.Newest}
	alone.Judge(manifest)
	return alone.Loads
}

// bringsParts reports whether a client loads the plugin's agents and other parts. A flaw in its
// manifest costs them all, and so may one in a file of hooks.
func (s *Snapshot) bringsParts(p *plugin, v catalog.Version) bool {
	place := catalog.PluginHooksPlaces[0]
	hookFiles := []string{place.Path}
	for _, path := range Paths(p.manifest.Get(place.Key)) {
		hookFiles = append(hookFiles, path.Text)
	}
	for _, name := range hookFiles {
		if s.parseAt(filepath.Join(p.Dir, name), catalog.PluginHooks, v).RefusesPlugin() {
			return false
		}
	}
	manifest := s.parseAt(filepath.Join(p.Dir, catalog.ManifestPath), catalog.PluginManifest, v)
	return manifest.Text == "" || manifest.Loads
}

// pluginOf returns what is known of the plugin that a file is part of, or nil.
func (s *Snapshot) pluginOf(of Plugin) *plugin {
	if of.Dir == "" {
		return nil
	}
	return s.ownerAt(of.Dir).byName[of.Name]
}

// Listing says how a plugin's manifest, or its entry in a marketplace, names one file by its path.
type Listing uint8

// The listings.
const (
	NotListed Listing = iota
	ListedByPath
	ListedByKey // In a map of commands, whose key is the command's name.
)

// Listing returns how the file's plugin lists that very file.
func (s *Snapshot) Listing(file *File) Listing {
	p := s.pluginOf(file.Plugin)
	if p == nil || len(file.Kind.Places) == 0 {
		return NotListed
	}
	key := file.Kind.Places[0].Key
	isFile := func(path *jsontree.Value) bool { return host.SamePath(filepath.Join(p.Dir, path.Text), file.Path) }
	for _, value := range []*jsontree.Value{p.manifest.Get(key), p.listed.entry.Get(key)} {
		switch {
		case !slices.ContainsFunc(Paths(value), isFile):
		case value.Is(jsontree.Object):
			return ListedByKey
		default:
			return ListedByPath
		}
	}
	return NotListed
}

// Paths returns the paths in a value of a manifest: one, a list, or the sources in a map of commands.
func Paths(value *jsontree.Value) []*jsontree.Value {
	paths := append([]*jsontree.Value{value}, items(value)...)
	for command := range value.Effective() {
		paths = append(paths, command.Value.Get("source"))
	}
	return slices.DeleteFunc(paths, func(path *jsontree.Value) bool { return !path.Is(jsontree.String) })
}

func items(list *jsontree.Value) []*jsontree.Value {
	if list == nil {
		return nil
	}
	return list.Items
}

func textOf(value *jsontree.Value) string {
	if !value.Is(jsontree.String) {
		return ""
	}
	return value.Text
}
