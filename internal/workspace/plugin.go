package workspace

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/host"
	"github.com/cc-ls/cc-ls/internal/jsontree"
)

// plugin is what a plugin's manifest says about its agents. The zero plugin is none.
type plugin struct {
	name  string
	trees []agentTree // The first that holds a file decides.
}

func (p *Project) plugin(dir string) plugin {
	text, err := p.Read(filepath.Join(dir, pluginFolder, "plugin.json"))
	if err != nil {
		return plugin{}
	}
	manifest, _ := jsontree.Parse(text) // One that doesn't parse still marks a plugin.
	found := plugin{name: filepath.Base(dir)}
	if name := manifest.Get("name"); name.Is(jsontree.String) {
		found.name = name.Text
	}
	own := agentTree{top: filepath.Join(dir, agentsFolder), kind: catalog.PluginAgent}
	if listed := manifest.Get("agents"); listed != nil {
		paths := listed.Items
		if listed.Kind != jsontree.Array {
			paths = []*jsontree.Value{listed}
		}
		ofListed := Included
		own.exclusion = Unlisted
		if slices.ContainsFunc(paths, isRefusedPath) {
			ofListed, own.exclusion = RefusedPlugin, RefusedPlugin
		}
		for _, path := range paths {
			if top := filepath.Join(dir, path.Text); top != dir && host.Within(dir, top) {
				found.trees = append(found.trees, agentTree{top: top, kind: catalog.PluginAgent, exclusion: ofListed})
			}
		}
	}
	found.trees = append(found.trees, own)
	return found
}

func isRefusedPath(path *jsontree.Value) bool {
	return !strings.HasPrefix(path.Text, "./") || !strings.HasSuffix(path.Text, ".md")
}

// marketplacePlugins returns the folders of the plugins that a marketplace in dir holds itself.
func (p *Project) marketplacePlugins(dir string) []string {
	text, _ := p.Read(filepath.Join(dir, pluginFolder, "marketplace.json")) // Most projects have none.
	manifest, _ := jsontree.Parse(text)
	var dirs []string
	if plugins := manifest.Get("plugins"); plugins != nil {
		for _, entry := range plugins.Items {
			if from := entry.Get("source"); from.Is(jsontree.String) && host.Within(dir, filepath.Join(dir, from.Text)) {
				dirs = append(dirs, filepath.Join(dir, from.Text))
			}
		}
	}
	return dirs
}
