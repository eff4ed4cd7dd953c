package project

import (
	"path/filepath"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// Trust returns how far the client trusts the settings file at a path. One that lies in no place
// of the client's may be copied anywhere or passed to --settings, so it gets all the trust there is.
func (p *Project) Trust(path string) catalog.Trust {
	users := filepath.Join(p.Host.ConfigDir(), "settings.json")
	switch dir := filepath.Dir(path); {
	// A repository of dotfiles holds the file that the user's is a link to.
	case isNamed(path, "settings.json") && host.SamePath(p.Real(path), p.Real(users)):
		return catalog.UserTrust
	case isNamed(dir, claudeFolder) && isNamed(path, "settings.local.json"):
		return catalog.LocalTrust
	case isNamed(dir, claudeFolder) && isNamed(path, "settings.json"):
		return catalog.ProjectTrust
	}
	return catalog.ManagedTrust
}

// bringsParts reports whether a client loads the plugin's agents and other parts. A flaw in its
// manifest costs them all, and so may one in a file of hooks.
func (p *Project) bringsParts(found plugin, v catalog.Version) bool {
	place := catalog.PluginHooksPlaces[0]
	files := []string{place.Path}
	for _, path := range Paths(found.manifest.Get(place.Key)) {
		files = append(files, path.Text)
	}
	for _, file := range files {
		text, _ := p.Read(filepath.Join(found.Dir, file)) // Most plugins have none.
		if (File{Kind: catalog.PluginHooks, Text: text}).Parse(v).RefusesPlugin() {
			return false
		}
	}
	return found.text == "" || File{Kind: catalog.PluginManifest, Text: found.text}.Parse(v).Loads
}
