package project

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/settings"
)

// pluginKey is an installed plugin, or with no name the project's own.
type pluginKey struct {
	name, folder string
	version      catalog.Version
}

func (s *Sessions) pluginTrees(key pluginKey) []tree {
	trees, known := s.plugins[key]
	if known {
		return trees
	}
	var plugins []plugin
	if name, marketplace, _ := strings.Cut(key.name, "@"); key.folder == "" {
		plugins = s.f.ownPlugins()
	} else {
		plugins = []plugin{s.f.readPlugin(key.folder, name, s.f.installedOffer(name, marketplace, key.folder))}
	}
	for _, found := range plugins {
		if s.f.bringsParts(found, key.version) {
			trees = append(trees, found.trees...)
		}
	}
	s.plugins[key] = trees
	return trees
}

// ownPlugins returns the plugin that the project is, and those of its marketplace.
func (f *finder) ownPlugins() []plugin {
	plugins := f.pluginsAt(f.Root)
	for _, o := range f.offersOver(f.Root) {
		if o.marketplace == f.Root && o.dir != f.Root {
			plugins = append(plugins, f.readPlugin(o.dir, textOf(o.entry.Get("name")), o))
		}
	}
	return plugins
}

func (f *finder) enabledPlugins(dir string, layers *settings.Layers) []pluginKey {
	if f.userFolder == "" {
		return nil
	}
	text, _ := f.Read(filepath.Join(f.userFolder, "plugins", "installed_plugins.json")) // Absent until one is installed.
	record, _ := jsontree.Parse(text)
	var enabled []pluginKey
	for installed := range record.Get("plugins").Effective() {
		if switched, _ := layers.Lookup("enabledPlugins", installed.Key); !switched.Value.Is(jsontree.Bool) || !switched.Value.Bool {
			continue
		}
		for _, install := range installed.Value.Items {
			folder, project := textOf(install.Get("installPath")), textOf(install.Get("projectPath"))
			if folder != "" && (project == "" || host.Within(filepath.Clean(project), dir)) {
				enabled = append(enabled, pluginKey{installed.Key, filepath.Clean(folder), layers.Version})
				break
			}
		}
	}
	return enabled
}

// enabledAmongSkills returns the plugins that need no installing, as they lie among the user's skills
// or those of the session's own folder. Of two with one name, the user's loads.
func (s *Sessions) enabledAmongSkills(dir string, layers *settings.Layers) []pluginKey {
	var enabled []pluginKey
	taken := map[string]bool{}
	for _, found := range slices.Concat(s.amongSkills(s.f.userFolder), s.amongSkills(filepath.Join(dir, claudeFolder))) {
		name := found.Name + "@" + catalog.SkillsMarketplace
		switched, _ := layers.Lookup("enabledPlugins", name)
		on := cmp.Or(switched.Value, found.manifest.Get("defaultEnabled"))
		if !taken[name] && (!on.Is(jsontree.Bool) || on.Bool) {
			enabled = append(enabled, pluginKey{name, found.Dir, layers.Version})
		}
		taken[name] = true
	}
	return enabled
}

func (s *Sessions) amongSkills(owner string) []plugin {
	plugins, known := s.inSkills[owner]
	if known || owner == "" {
		return plugins
	}
	top := filepath.Join(owner, catalog.SkillPlaces[0].Path)
	for _, e := range s.f.entries(top) {
		if dir := filepath.Join(top, e.name); s.f.has(dir, catalog.ManifestFolder) && s.f.holdsAny(dir, catalog.ManifestPath) {
			plugins = append(plugins, s.f.readPlugin(dir, "", offer{}))
		}
	}
	s.inSkills[owner] = plugins
	return plugins
}

// installedOffer returns the entry for a plugin, in the client's copy of its marketplace.
func (f *finder) installedOffer(name, marketplace, installPath string) offer {
	dir := filepath.Join(f.userFolder, "plugins", "marketplaces", marketplace)
	for _, o := range f.offersOver(dir) {
		if o.marketplace == dir && textOf(o.entry.Get("name")) == name {
			if o.dir == dir {
				o.marketplace = installPath // The copy is of the whole marketplace.
			}
			return o
		}
	}
	return offer{}
}
