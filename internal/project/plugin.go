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
	text     string // Of its manifest.
	manifest *jsontree.Value
	offer    offer
	trees    []tree
}

// offer is a marketplace's entry for a plugin that it holds itself.
type offer struct {
	entry       *jsontree.Value
	dir         string
	marketplace string // Its folder.
}

// offersOver returns the entries of the marketplaces in a folder and above it.
func (f *finder) offersOver(dir string) []offer {
	offers, known := f.offers[dir]
	if known {
		return offers
	}
	if parent := filepath.Dir(dir); parent != dir && !holdsCheckouts(dir) {
		offers = f.offersOver(parent)
	}
	if f.has(dir, catalog.ManifestFolder) {
		text, _ := f.Read(filepath.Join(dir, catalog.MarketplacePath)) // Its own check says why it can't be read.
		marketplace, _ := jsontree.Parse(text)
		for _, entry := range items(marketplace.Get("plugins")) {
			if source := SourceDir(dir, marketplace, entry); host.Within(dir, source) {
				offers = append(slices.Clip(offers), offer{entry, source, dir})
			}
		}
	}
	f.offers[dir] = offers
	return offers
}

// SourceDir returns the folder of a plugin of the marketplace in dir, or "" when it is fetched from elsewhere.
func SourceDir(dir string, marketplace, entry *jsontree.Value) string {
	source := entry.Get("source")
	if !source.Is(jsontree.String) {
		return ""
	}
	if root := marketplace.Get("metadata").Get("pluginRoot"); root != nil && catalog.IsBareSource(source.Text) {
		dir = filepath.Join(dir, root.Text)
	}
	return filepath.Join(dir, source.Text)
}

// pluginsAt returns the plugins whose folder is dir.
func (f *finder) pluginsAt(dir string) []plugin {
	var plugins []plugin
	for _, o := range f.offersOver(dir) {
		if host.SamePath(o.dir, dir) {
			plugins = append(plugins, f.readPlugin(dir, textOf(o.entry.Get("name")), o))
		}
	}
	if plugins == nil && f.has(dir, catalog.ManifestFolder) && f.holdsAny(dir, catalog.ManifestPath) {
		plugins = append(plugins, f.readPlugin(dir, "", offer{}))
	}
	return plugins
}

// readPlugin takes dir for a plugin. It has that name unless its manifest gives another.
func (f *finder) readPlugin(dir, name string, o offer) plugin {
	text, _ := f.Read(filepath.Join(dir, catalog.ManifestPath)) // A plugin needs none.
	manifest, _ := jsontree.Parse(text)
	found := plugin{Plugin: Plugin{dir, cmp.Or(textOf(manifest.Get("name")), name, filepath.Base(dir))}, text: text, manifest: manifest, offer: o}
	for _, usual := range f.treesIn(dir, catalog.PluginFolder) {
		usual.plugin = found.Plugin
		own, offered := manifest.Get(usual.Key), o.entry.Get(usual.Key)
		for _, path := range slices.Concat(Paths(own), Paths(offered)) {
			listed := usual
			if listed.top, listed.listed = filepath.Join(dir, path.Text), true; host.Within(dir, listed.top) {
				found.trees = append(found.trees, listed)
			}
		}
		switch {
		case usual.Layout == catalog.SkillFolders && own == nil && offered == nil && !f.has(dir, usual.Path):
			usual.top = filepath.Join(dir, catalog.SkillFile)
		case usual.Layout == catalog.SkillFolders:
			usual.replaced = host.SamePath(o.marketplace, dir) && len(Paths(offered)) > 0 && isTaken(usual.Key, offered)
		case !usual.KeyAdds:
			usual.replaced = own != nil && isTaken(usual.Key, own)
		}
		found.trees = append(found.trees, usual)
	}
	return found
}

// isTaken reports whether the client takes a manifest's value. One that it refuses is the
// manifest's mistake, and says nothing about the files.
func isTaken(key string, value *jsontree.Value) bool {
	members := []jsontree.Member{{Key: "name", Value: &jsontree.Value{Kind: jsontree.String, Text: "a"}}, {Key: key, Value: value}}
	alone := document.Document{Kind: catalog.PluginManifest, Version: catalog.Newest}
	alone.Judge(&jsontree.Value{Kind: jsontree.Object, Members: members})
	return alone.Loads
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
