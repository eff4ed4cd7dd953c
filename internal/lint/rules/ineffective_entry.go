package rules

import (
	"path"
	"slices"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/lint"
	"github.com/cc-ls/cc-ls/internal/project"
)

var ineffectiveEntry = &Rule{
	Name:    "ineffective-entry",
	Summary: "Claude Code ignores a marketplace's entry, or a part of it.",
	Help: "Of two entries with one name, the first is installed. The `version` in a plugin's own `plugin.json` wins " +
		"over its entry's. An entry's `hooks` work only as a map of events, and not as a path or a list.",
	Example: Example{
		Path:       catalog.MarketplacePath,
		Wrong:      marketplaceWith(`{"name": "kit", "source": "./kit", "version": "2.0.0"}`),
		Right:      marketplaceWith(`{"name": "kit", "source": "./kit"}`),
		BesidePath: "kit/" + catalog.ManifestPath,
		BesideText: `{"name": "kit", "version": "1.0.0"}` + "\n",
	},
}

func marketplaceWith(entry string) string {
	return `{"name": "shop", "owner": {"name": "Ann"}, "plugins": [` + entry + "]}\n"
}

func checkEntriesTakeEffect(p *lint.Pass) {
	var found repeats
	first := map[string]*document.Node{}
	for _, n := range p.Nodes {
		if n.Field != catalog.Offer || !n.InForce() {
			continue
		}
		name := n.Value.TextAt("name")
		if first[name] != nil {
			reportSecondEntry(p, n.Value, first[name].Value)
			continue
		}
		first[name] = n
		if n.Value.Get("version") == nil && n.Value.Get(catalog.KeyHooks) == nil {
			continue
		}
		dir := project.SourceDir(manifestOwner(p), p.Root, n.Value)
		manifest := p.Snapshot.Manifest(dir, p.Version)
		checkEntryVersion(n.Value, manifest, &found)
		checkEntryHooks(n.Value, manifest, &found)
	}
	found.report(p)
}

func reportSecondEntry(p *lint.Pass, entry, first *jsontree.Value) {
	name := entry.Get("name")
	p.Report(lint.Diagnostic{
		Span:     name.Span,
		Severity: lint.Warning,
		Effect:   lint.Ignored,
		Message: "Claude Code ignores this entry: an earlier one is called " + source.Quote(name.Text) +
			"; rename or remove one",
		Related: []lint.Related{{Path: p.File.Path, Span: first.Span, Message: "the entry that is installed"}},
	})
}

func checkEntryVersion(entry, manifest *jsontree.Value, found *repeats) {
	listed := entry.Get("version")
	own := manifest.TextAt("version")
	if listed == nil || own == "" || own == listed.Text {
		return
	}
	found.add(ineffectiveEntry.Name, "version", lint.Diagnostic{
		Span:     listed.Span,
		Severity: lint.Warning,
		Effect:   lint.Ignored,
		Message: "Claude Code ignores this version, since the plugin.json of " + source.Quote(entry.TextAt("name")) +
			" says " + source.Quote(own) + "; make them agree, or remove this one",
		Fixes: edit("Use the plugin's own version", listed.Span, jsontree.Quote(own), false),
	})
}

func checkEntryHooks(entry, manifest *jsontree.Value, found *repeats) {
	hooks := entry.Get(catalog.KeyHooks)
	if hooks == nil || hooks.Is(jsontree.Object) {
		return
	}
	readAnyway := []string{catalog.PluginHooksPlaces[0].Path}
	for _, listed := range project.Paths(manifest.Get(catalog.KeyHooks)) {
		readAnyway = append(readAnyway, path.Clean(listed.Text))
	}
	isLost := func(item *jsontree.Value) bool { return !slices.Contains(readAnyway, path.Clean(item.Text)) }
	parts := hooks.Items
	if hooks.Is(jsontree.String) {
		parts = []*jsontree.Value{hooks}
	}
	if slices.ContainsFunc(parts, isLost) {
		found.add(ineffectiveEntry.Name, "hooks", lint.Diagnostic{
			Span:     document.Place(entry.Member(catalog.KeyHooks)),
			Severity: lint.Error,
			Effect:   lint.Ignored,
			Message: "these hooks never run: an entry takes only a map of events; " +
				"move them to hooks/hooks.json, or name them in plugin.json",
		})
	}
}
