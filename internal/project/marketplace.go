package project

import (
	"path/filepath"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// marketplace is the plugins that a marketplace holds itself.
type marketplace struct {
	dir     string
	entries []listedPlugin
	byDir   map[string][]listedPlugin
	outer   *marketplace // The next one above, or nil.
}

// listedPlugin is a marketplace's entry, with the folder that it names. The zero value is no entry.
type listedPlugin struct {
	entry       *jsontree.Value
	dir         string
	marketplace string // Its folder.
}

func (l listedPlugin) name() string { return textOf(l.entry.Get("name")) }

// marketplaceOver returns the nearest marketplace in a folder or above it, or nil.
func (s *Snapshot) marketplaceOver(dir string) *marketplace {
	return s.marketplaces.get(dir, func() *marketplace {
		var outer *marketplace
		if parent, found := parentInCheckout(dir); found {
			outer = s.marketplaceOver(parent)
		}
		if !s.has(dir, catalog.ManifestFolder) {
			return outer
		}
		own := s.readMarketplace(dir)
		if len(own.entries) == 0 {
			return outer
		}
		own.outer = outer
		return own
	})
}

func (s *Snapshot) readMarketplace(dir string) *marketplace {
	text, _ := s.Read(filepath.Join(dir, catalog.MarketplacePath)) // Its own check says why it can't be read.
	root, _ := jsontree.Parse(text)
	found := &marketplace{dir: dir, byDir: map[string][]listedPlugin{}}
	for _, entry := range items(root.Get("plugins")) {
		listed := listedPlugin{entry, SourceDir(dir, root, entry), dir}
		if host.Within(dir, listed.dir) {
			key := host.PathKey(listed.dir)
			found.entries = append(found.entries, listed)
			found.byDir[key] = append(found.byDir[key], listed)
		}
	}
	return found
}

// entriesIn returns the entries of the marketplace whose folder is dir.
func (s *Snapshot) entriesIn(dir string) []listedPlugin {
	found := s.marketplaceOver(dir)
	if found != nil && found.dir == dir {
		return found.entries
	}
	return nil
}

// entriesFor returns the entries that name dir as a plugin's folder, those of the outermost marketplace first.
func (m *marketplace) entriesFor(dir string) []listedPlugin {
	if m == nil {
		return nil
	}
	return append(m.outer.entriesFor(dir), m.byDir[host.PathKey(dir)]...)
}

// SourceDir returns the folder of a plugin of the marketplace in dir, or "" when it is fetched from elsewhere.
func SourceDir(dir string, marketplace, entry *jsontree.Value) string {
	source := entry.Get("source")
	if !source.Is(jsontree.String) {
		return ""
	}
	root := marketplace.Get("metadata").Get("pluginRoot")
	if root != nil && catalog.IsBareSource(source.Text) {
		dir = filepath.Join(dir, root.Text)
	}
	return filepath.Join(dir, source.Text)
}
