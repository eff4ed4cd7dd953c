package project

import (
	"path"
	"path/filepath"
	"slices"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// Part is a file or a folder of a plugin. Both paths start in the plugin's folder.
type Part struct{ At, Belongs string }

// Misplaced returns the parts of the plugin in dir that lie in the manifest's folder, or lack their own,
// when nothing is in their place and no manifest has their key.
func (p *Project) Misplaced(dir string) (parts []Part) {
	f := p.newFinder()
	plugins := f.pluginsAt(dir)
	for _, usual := range f.treesIn(dir, catalog.PluginFolder) {
		isGiven := func(found plugin) bool {
			return found.manifest.Get(usual.Key) != nil || found.offer.entry.Get(usual.Key) != nil
		}
		if f.holdsAny(dir, usual.Path) || slices.ContainsFunc(plugins, isGiven) {
			continue
		}
		name := path.Base(usual.Path)
		wrong := []string{path.Join(catalog.ManifestFolder, usual.Path), path.Join(catalog.ManifestFolder, name), name}
		if at := slices.IndexFunc(wrong, func(place string) bool { return f.holdsAny(dir, place) }); at >= 0 {
			parts = append(parts, Part{wrong[at], usual.Path})
		}
	}
	return parts
}

// StrandedIn returns the folder of skills in which a plugin or a marketplace lies and gives nothing, or "".
// Of a marketplace's manifests, only its own counts.
func (p *Project) StrandedIn(manifest File) string {
	f, dir := p.newFinder(), filepath.Dir(filepath.Dir(manifest.Path))
	for first := range upward(dir) {
		if skills := filepath.Dir(first); f.isSkillsFolder(skills) {
			isOffered := slices.ContainsFunc(f.offersOver(dir), func(o offer) bool { return host.Within(skills, o.marketplace) })
			if f.holdsAny(first, catalog.SkillFile, catalog.ManifestPath) || (isOffered && manifest.Kind != catalog.Marketplace) {
				return ""
			}
			return skills
		}
	}
	return ""
}
