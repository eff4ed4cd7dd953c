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
	id          string // NAME@MARKETPLACE, of an installed plugin.
	dir         string
	marketplace string // The folder that lists it, if any.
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
		name, _, _ := strings.Cut(key.id, "@")
		entry := s.installedEntry(name, key.marketplace, key.dir)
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

// installedPlugins returns those that the session's settings enable, and that the client finds.
func (s Session) installedPlugins() []pluginKey {
	store := s.pluginStore()
	if store == "" {
		return nil
	}
	installs := s.snapshot.recordAt(filepath.Join(store, "installed_plugins.json")).Get("plugins")
	known := s.snapshot.recordAt(filepath.Join(store, "known_marketplaces.json"))

	var found []pluginKey
	for _, id := range s.enabledPlugins() {
		name, marketplace, _ := strings.Cut(id, "@")
		key := pluginKey{
			id:          id,
			dir:         s.installPath(installs.Get(id)),
			marketplace: filepath.Join(store, "marketplaces", marketplace),
		}
		local := s.localMarketplace(marketplace, known)
		if local != "" {
			key.marketplace = local
			key.dir = s.snapshot.loadedFrom(local, name, key.dir)
		}
		if key.dir != "" && !s.worksOnPluginIn(key.dir) {
			found = append(found, key)
		}
	}
	return found
}

// enabledPlugins returns the IDs that the settings switch on.
func (s Session) enabledPlugins() []string {
	var ids []string
	for _, layer := range s.Settings().Files {
		for named := range layer.Member("enabledPlugins").Value.Effective() {
			switched, _ := s.Settings().Lookup("enabledPlugins", named.Key)
			isOn := switched.Value.Is(jsontree.Bool) && switched.Value.Bool
			if isOn && !slices.Contains(ids, named.Key) {
				ids = append(ids, named.Key)
			}
		}
	}
	return ids
}

// worksOnPluginIn reports whether the session has the plugin in dir already, as part of the project.
func (s Session) worksOnPluginIn(dir string) bool {
	isThere := func(own string) bool {
		return own != "" && host.SamePath(s.snapshot.Real(own), s.snapshot.Real(dir))
	}
	isOwn := slices.ContainsFunc(s.snapshot.pluginsFor(pluginKey{}), func(p *plugin) bool { return isThere(p.Dir) })
	return isOwn || isThere(s.plugin.Dir)
}

// recordAt returns the JSON in a file, or nil. The client makes its records when it first needs them.
func (s *Snapshot) recordAt(path string) *jsontree.Value {
	text, _ := s.Read(path)
	record, _ := jsontree.Parse(text)
	return record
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
	for _, install := range items(installs) {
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
			enabled = append(enabled, pluginKey{id: id, dir: found.Dir})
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

// installedEntry returns the entry for a plugin, in its marketplace at dir. Dir may be "".
func (s *Snapshot) installedEntry(name, dir, installPath string) listedPlugin {
	if dir == "" {
		return listedPlugin{}
	}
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
