package project

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// pluginKey names some plugins that a session can have. The zero value is the project's own.
type pluginKey struct {
	id    string // NAME@MARKETPLACE, of an installed plugin.
	dir   string
	store string // The client's folder of plugins and marketplaces.
	// inProject, when set, is a plugin in the project that is neither its own nor installed.
	inProject Plugin
}

// pluginKeys returns the session's plugins, the project's own first.
func (s Session) pluginKeys() []pluginKey {
	keys := []pluginKey{{}}
	if s.plugin != (Plugin{}) {
		keys = append(keys, pluginKey{inProject: s.plugin})
	}
	return slices.Concat(keys, s.installedPlugins(), s.pluginsAmongSkills())
}

func (s *Snapshot) pluginsFor(key pluginKey) []*plugin {
	return s.plugins.get(key, func() []*plugin {
		switch {
		case key.inProject != Plugin{}:
			return []*plugin{s.pluginOf(key.inProject)}
		case key.dir == "":
			return s.ownPlugins()
		}
		name, marketplace, _ := strings.Cut(key.id, "@")
		entry := s.installedEntry(name, filepath.Join(key.store, "marketplaces", marketplace), key.dir)
		return []*plugin{s.readPlugin(key.dir, name, entry)}
	})
}

// ownPlugins returns the plugin that the project is, and those of its marketplace.
func (s *Snapshot) ownPlugins() []*plugin {
	plugins := slices.Clone(s.ownerAt(s.Root).plugins)
	seen := map[string]bool{s.Root: true}
	for _, listed := range s.entriesIn(s.Root) {
		if !seen[listed.dir] {
			seen[listed.dir] = true
			plugins = append(plugins, s.ownerAt(listed.dir).plugins...)
		}
	}
	return plugins
}

func (s *Snapshot) isOwnPlugin(p *plugin) bool {
	return p.Dir == s.Root || p.listed.marketplace == s.Root
}

// installedPlugins returns those that are installed for the session's folder, and that its settings enable.
func (s Session) installedPlugins() []pluginKey {
	store := s.pluginStore()
	if store == "" {
		return nil
	}
	recordPath := filepath.Join(store, "installed_plugins.json")
	text, _ := s.snapshot.Read(recordPath) // Absent until one is installed.
	record, _ := jsontree.Parse(text)

	var enabled []pluginKey
	for installed := range record.Get("plugins").Effective() {
		switched, _ := s.Settings().Lookup("enabledPlugins", installed.Key)
		if !switched.Value.Is(jsontree.Bool) || !switched.Value.Bool {
			continue
		}
		dir := s.installPath(installed.Value)
		if dir != "" {
			enabled = append(enabled, pluginKey{id: installed.Key, dir: dir, store: store})
		}
	}
	return enabled
}

// pluginStore returns the folder in which the client keeps what it installs, or "".
func (s Session) pluginStore() string {
	chosen := s.Getenv(catalog.EnvPluginStore)
	switch {
	case chosen != "":
		return host.Host{Dir: s.Dir}.Abs(s.snapshot.fromHome(chosen))
	case s.snapshot.userFolder == "":
		return ""
	}
	return filepath.Join(s.snapshot.userFolder, "plugins")
}

// IsInstalled reports whether a path lies in the client's own copy of a plugin, a marketplace or an account's skill.
func (s Session) IsInstalled(path string) bool {
	real := s.snapshot.Real(path)
	isIn := func(owner, folder string) bool {
		return owner != "" && host.Within(s.snapshot.Real(filepath.Join(owner, folder)), real)
	}
	isInStore := func(folder string) bool { return isIn(s.pluginStore(), folder) }
	skills := catalog.SkillPlaces[0]
	isSynced := isIn(s.snapshot.userFolder, filepath.Join(skills.Path, skills.Reserved))
	return isSynced || slices.ContainsFunc(catalog.InstalledFolders, isInStore)
}

// installPath returns the folder of the first of a plugin's installs that serves the session, or "".
func (s Session) installPath(installs *jsontree.Value) string {
	for _, install := range installs.Items {
		dir := textOf(install.Get("installPath"))
		onlyFor := textOf(install.Get("projectPath"))
		serves := onlyFor == "" || host.SamePath(s.snapshot.repositoryOf(filepath.Clean(onlyFor)), s.stateKey())
		if dir != "" && serves {
			return filepath.Clean(dir)
		}
	}
	return ""
}

// pluginsAmongSkills returns the plugins that need no installing, as they lie among the user's skills
// or those of the session's own folder. Of two with one name, the user's loads.
func (s Session) pluginsAmongSkills() []pluginKey {
	users := s.snapshot.pluginsInSkillsOf(s.snapshot.userFolder)
	projects := s.snapshot.pluginsInSkillsOf(filepath.Join(s.Dir, claudeFolder))

	var enabled []pluginKey
	taken := map[string]bool{}
	for _, found := range slices.Concat(users, projects) {
		id := found.Name + "@" + catalog.SkillsMarketplace
		switched, _ := s.Settings().Lookup("enabledPlugins", id)
		choice := cmp.Or(switched.Value, found.manifest.Get("defaultEnabled"))
		isOff := choice.Is(jsontree.Bool) && !choice.Bool
		if !taken[id] && !isOff {
			enabled = append(enabled, pluginKey{id: id, dir: found.Dir, store: s.pluginStore()})
		}
		taken[id] = true
	}
	return enabled
}

func (s *Snapshot) pluginsInSkillsOf(owner string) []*plugin {
	if owner == "" {
		return nil
	}
	return s.amongSkills.get(owner, func() (plugins []*plugin) {
		top := treeOf(catalog.Skill, owner).top
		for _, e := range s.saved.list(top).entries {
			dir := filepath.Join(top, e.name)
			if s.hasManifest(dir) {
				plugins = append(plugins, s.readPlugin(dir, "", listedPlugin{}))
			}
		}
		return plugins
	})
}

// installedEntry returns the entry for a plugin, in the client's copy of its marketplace at dir.
func (s *Snapshot) installedEntry(name, dir, installPath string) listedPlugin {
	for _, listed := range s.entriesIn(dir) {
		if listed.name() != name {
			continue
		}
		if listed.dir == dir {
			listed.marketplace = installPath // The copy is of the whole marketplace.
		}
		return listed
	}
	return listedPlugin{}
}
