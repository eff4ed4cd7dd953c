package project

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
)

// manifestPointers finds the paths of a plugin's parts, and of a marketplace's plugins.
func manifestPointers(_ *Snapshot, file *File, v catalog.Version) []Pointer {
	if file.Kind != catalog.PluginManifest && file.Kind != catalog.Marketplace {
		return nil
	}
	parsed := file.Parse(v)
	owner := filepath.Dir(filepath.Dir(file.Path))
	var pointers []Pointer
	for _, n := range parsed.Nodes {
		inQuotes := source.Span{Start: n.Value.Span.Start + 1, End: n.Value.Span.End - 1}
		if !isLocalPath(n) || inQuotes.In(parsed.Text) != n.Value.Text {
			continue
		}
		if base := baseOf(n, owner); base != "" {
			pointers = append(pointers, Pointer{inQuotes, base, filepath.Join(base, n.Value.Text), spellInManifest})
		}
	}
	return pointers
}

func isLocalPath(n *document.Node) bool {
	if !strings.HasPrefix(textOf(n.Value), "./") {
		return false
	}
	for form := n.Field; form != nil; form = form.Or {
		if form.Starts == "./" {
			return true
		}
	}
	return n.Parent.Field == catalog.Offer && n.Key == "source"
}

// baseOf returns the folder in which a path starts, or "" for a part of a plugin that is fetched from elsewhere.
func baseOf(n *document.Node, owner string) string {
	for entry := n.Parent; entry != nil; entry = entry.Parent {
		from := entry.Value.Get("source")
		switch {
		case entry.Field != catalog.Offer, from == n.Value:
		case strings.HasPrefix(textOf(from), "./"):
			return filepath.Join(owner, from.Text)
		default:
			return ""
		}
	}
	return owner
}

func spellInManifest(path string) string {
	if slices.Contains(strings.Split(path, "/"), "..") {
		return ""
	}
	quoted := jsontree.Quote("./" + strings.TrimPrefix(path, "./"))
	return quoted[1 : len(quoted)-1]
}
