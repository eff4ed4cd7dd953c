package project

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// Part is a file or a folder of a plugin. Both paths start in the plugin's folder.
type Part struct{ At, Belongs string }

// Misplaced returns the parts of the plugin in dir that lie in the manifest's folder, or lack their own,
// when nothing is in their place and no manifest has their key.
func (s *Snapshot) Misplaced(dir string) (parts []Part) {
	plugins := s.ownerAt(dir).plugins
	for _, usual := range treesIn(dir, catalog.PluginFolder) {
		isGiven := func(found *plugin) bool {
			return found.manifest.Get(usual.Key) != nil || found.listed.entry.Get(usual.Key) != nil
		}
		if s.holdsBelow(dir, usual.Path) || slices.ContainsFunc(plugins, isGiven) {
			continue
		}
		name := path.Base(usual.Path)
		wrongPlaces := []string{
			path.Join(catalog.ManifestFolder, usual.Path),
			path.Join(catalog.ManifestFolder, name),
			name,
		}
		at := slices.IndexFunc(wrongPlaces, func(place string) bool { return s.holdsBelow(dir, place) })
		if at >= 0 {
			parts = append(parts, Part{wrongPlaces[at], usual.Path})
		}
	}
	return parts
}

// holdsBelow is has for a path with slashes.
func (s *Snapshot) holdsBelow(dir, below string) bool {
	for name := range strings.SplitSeq(below, "/") {
		if !s.has(dir, name) {
			return false
		}
		dir = filepath.Join(dir, name)
	}
	return true
}

// StrandedIn returns the folder of skills in which a plugin or a marketplace lies and gives nothing, or "".
// Of a marketplace's manifests, only its own counts.
func (s *Snapshot) StrandedIn(manifest string) string {
	dir := filepath.Dir(filepath.Dir(manifest))
	for first := range upward(dir) {
		skills := filepath.Dir(first)
		if !s.isSkillsFolder(skills) {
			continue
		}
		market := s.marketplaceOver(dir)
		inMarketplace := market != nil && host.Within(skills, market.dir)
		isListed := inMarketplace && !isNamed(manifest, path.Base(catalog.MarketplacePath))
		if isListed || s.holdsAny(first, catalog.SkillFile, catalog.ManifestPath) {
			return ""
		}
		return skills
	}
	return ""
}
