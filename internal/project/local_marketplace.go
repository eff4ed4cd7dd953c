package project

import (
	"cmp"
	"path/filepath"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// localMarketplace returns the folder of a marketplace that the client reads in place, or "".
// Its record of known marketplaces comes before what the settings declare.
func (s Session) localMarketplace(name string, known *jsontree.Value) string {
	recorded := known.Get(name)
	declared, _ := s.Settings().Lookup("extraKnownMarketplaces", name)
	aliased, _ := s.Settings().Lookup("additionalMarketplaces", name)
	source := cmp.Or(recorded, declared.Value, aliased.Value).Get("source")
	kind := textOf(source.Get("source"))
	dir := s.snapshot.fromHome(textOf(source.Get("path")))
	switch {
	case kind != "directory" && kind != "file":
		return ""
	case recorded != nil:
		dir = textOf(recorded.Get("installLocation"))
	case kind == "file":
		dir = filepath.Dir(filepath.Dir(dir))
	}
	if !filepath.IsAbs(dir) { // It counts once a session has recorded it.
		return ""
	}
	return filepath.Clean(dir)
}

// loadedFrom returns the folder from which a plugin of the local marketplace in dir loads, or "".
// The installed copy serves only a plugin that is fetched from elsewhere.
func (s *Snapshot) loadedFrom(dir, name, installed string) string {
	marketplace := s.recordAt(filepath.Join(dir, catalog.MarketplacePath))
	if marketplace == nil { // One that was added as a file may have any name.
		return installed
	}
	for _, entry := range items(marketplace.Get("plugins")) {
		if textOf(entry.Get("name")) == name {
			return cmp.Or(SourceDir(dir, marketplace, entry), installed)
		}
	}
	return ""
}
