package rules

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/lint"
	"github.com/cc-ls/cc-ls/internal/project"
)

var invalidManifest = &Rule{
	Name:    "invalid-manifest",
	Summary: "Claude Code refuses a plugin, or a marketplace, over its manifest.",
	Help: "`plugin.json` and `marketplace.json` are strict JSON. Each path in them starts with `./`, and `agents` " +
		"names files, never a folder. One bad value in `plugin.json` costs the whole plugin, and one in a " +
		"marketplace's entry costs that plugin. So does an unknown key in an option, a language server, a monitor " +
		"or a channel. An entry with `\"strict\": false` can't list agents, commands, skills, hooks or output " +
		"styles for a plugin that has a `plugin.json`. One mistake in `.lsp.json` costs every server in that file.",
	Example: Example{
		Path:  catalog.ManifestPath,
		Wrong: `{"name": "kit", "agents": "./agents"}` + "\n",
		Right: `{"name": "kit"}` + "\n",
	},
	kinds: []*catalog.Kind{catalog.Marketplace},
	run:   checkEntries,
}

// localEntry is an entry of a marketplace that the client takes, and that has a path for its source.
type localEntry struct {
	*jsontree.Value
	dir string
}

func localEntries(p *lint.Pass) (entries []localEntry) {
	for _, n := range p.Nodes {
		if n.Field != catalog.Offer || !n.InForce() {
			continue
		}
		if dir := project.SourceDir(manifestOwner(p), p.Root, n.Value); dir != "" {
			entries = append(entries, localEntry{n.Value, dir})
		}
	}
	return entries
}

// manifestOwner returns the folder of the plugin or the marketplace that the file describes.
func manifestOwner(p *lint.Pass) string { return filepath.Dir(filepath.Dir(p.File.Path)) }

// checkEntries validates what an entry's fields alone don't show.
func checkEntries(p *lint.Pass) {
	for _, entry := range localEntries(p) {
		if at, cause := whyRefused(p, entry); cause != "" {
			message := "Claude Code " + cannotInstall(entry.Value) + ": " + cause
			p.Report(lint.Diagnostic{Span: at.Span, Severity: lint.Error, Effect: lint.Ignored, Message: message})
		}
	}
}

func whyRefused(p *lint.Pass, entry localEntry) (at *jsontree.Value, cause string) {
	from := entry.Get("source")
	strict := entry.Get("strict")
	part := slices.IndexFunc(catalog.PartKeys, func(key string) bool { return entry.Get(key) != nil })
	isOwnManifest := strict != nil && !strict.Bool && part >= 0
	switch {
	case !isLocalSource(from.Text, p.Root):
		return from, `"source" must start with "./"`
	case !host.Within(manifestOwner(p), entry.dir):
		return from, "its folder lies outside the marketplace"
	case isOwnManifest && p.Snapshot.Exists(filepath.Join(entry.dir, catalog.ManifestPath)):
		key := catalog.PartKeys[part]
		return strict, fmt.Sprintf(`it has a plugin.json, so this entry can list %q only with "strict": true`, key)
	}
	return nil, ""
}

func cannotInstall(entry *jsontree.Value) string {
	if name := entry.Get("name"); name.Is(jsontree.String) {
		return "can't install " + source.Quote(name.Text)
	}
	return "can't install this plugin"
}

func isLocalSource(path string, marketplace *jsontree.Value) bool {
	if catalog.IsBareSource(path) {
		return marketplace.Get("metadata").Get("pluginRoot") != nil
	}
	return path == "." || strings.HasPrefix(path, "./")
}

var languageServerKinds = []*catalog.Kind{catalog.LanguageServers}

// checkWrappedServers is for an .lsp.json that is written as the key of a plugin.json is.
func checkWrappedServers(p *lint.Pass) {
	wrapper := p.Root.Member(p.Kind.Places[0].Key)
	if p.Loads || !wrapper.Value.Is(jsontree.Object) || wrapper.Value.Get("command") != nil {
		return
	}
	reportLost(p, lint.Diagnostic{
		Span:    wrapper.KeySpan,
		Message: "it takes " + source.Quote(wrapper.Key) + " for a server's name; move the servers to the top level",
		Covers:  []source.Span{wrapper.Span()},
	})
}
