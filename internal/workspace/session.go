package workspace

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/host"
	"github.com/cc-ls/cc-ls/internal/jsontree"
	"github.com/cc-ls/cc-ls/internal/settings"
	"github.com/cc-ls/cc-ls/internal/source"
)

// Scope says whose a file is.
type Scope string

// The scopes, from the one that wins an agent's name to the one that loses it.
const (
	ManagedScope Scope = "managed"
	ProjectScope Scope = "project"
	UserScope    Scope = "user"
	PluginScope  Scope = "plugin"
)

// Source is one folder's files of one kind, in order.
type Source struct {
	Scope Scope
	Files []File
}

// Sources returns the files of those kinds that a session in dir opens, with their text: by scope,
// and the nearest folder first. Its plugins are those in the project and those that layers enable.
func (p *Project) Sources(dir string, layers *settings.Layers, kinds ...*catalog.Kind) []Source {
	f := p.newFinder()
	f.kinds = kinds
	var sources []Source
	take := func(scope Scope, trees []tree) {
		for _, t := range trees {
			f.files, f.seen = nil, map[string]bool{}
			f.scanTree(t, func(path string) File { return f.claim(t, path) })
			files := slices.DeleteFunc(f.sorted(), func(file File) bool {
				return file.Kind != t.kind || file.Plugin != t.plugin || !file.Opened(layers.Version)
			})
			for i := range files {
				files[i].Exclusion = Included // This release opens it, whether or not it looks meant for that.
			}
			if files = slices.DeleteFunc(p.readAll(files), func(file File) bool { return file.Err != nil }); len(files) > 0 {
				sources = append(sources, Source{scope, files})
			}
		}
	}
	take(ManagedScope, f.treesIn(filepath.Join(host.ManagedDir(), claudeFolder), catalog.ClaudeFolder))
	take(ProjectScope, f.projectTrees(dir, layers.Version))
	if f.userFolder != "" {
		take(UserScope, f.treesIn(f.userFolder, catalog.ClaudeFolder))
	}
	for _, found := range slices.Concat(f.ownPlugins(), f.enabledPlugins(dir, layers)) {
		if p.bringsParts(found, layers.Version) {
			take(PluginScope, found.trees)
		}
	}
	return sources
}

func (f *finder) projectTrees(dir string, v catalog.Version) []tree {
	var trees []tree
	gitRoot := host.GitRoot(dir)
	mainCheckout := host.MainCheckout(gitRoot)
	for above := range upward(dir) {
		if host.SamePath(above, f.Host.Home()) {
			break
		}
		inRepository := gitRoot == "" || host.Within(gitRoot, above)
		for _, t := range f.treesIn(filepath.Join(above, claudeFolder), catalog.ClaudeFolder) {
			borrows := t.FromMainCheckout && v >= t.MainCheckoutSince
			if above == gitRoot && borrows && !f.holdsAny(t.owner, t.Path) {
				t.owner = filepath.Join(mainCheckout, claudeFolder)
				t.top = filepath.Join(t.owner, t.Path)
			}
			if inRepository || t.AboveGitRoot {
				trees = append(trees, t)
			}
		}
		trees = append(trees, f.treesIn(above, catalog.AnyFolder)...)
	}
	return trees
}

// ownPlugins returns the plugin that the project is, and those of its marketplace.
func (f *finder) ownPlugins() []plugin {
	plugins := f.pluginsAt(f.Root)
	for _, o := range f.offersOver(f.Root) {
		if o.marketplace == f.Root && o.dir != f.Root {
			plugins = append(plugins, f.readPlugin(o.dir, textOf(o.entry.Get("name")), o))
		}
	}
	return plugins
}

func (f *finder) enabledPlugins(dir string, layers *settings.Layers) []plugin {
	if f.userFolder == "" {
		return nil
	}
	text, _ := f.Read(filepath.Join(f.userFolder, "plugins", "installed_plugins.json")) // Absent until one is installed.
	record, _ := jsontree.Parse(text)
	var enabled []plugin
	for installed := range record.Get("plugins").Effective() {
		if switched, _ := layers.Lookup("enabledPlugins", installed.Key); !switched.Value.Is(jsontree.Bool) || !switched.Value.Bool {
			continue
		}
		for _, install := range installed.Value.Items {
			folder, project := textOf(install.Get("installPath")), textOf(install.Get("projectPath"))
			if folder != "" && (project == "" || host.Within(filepath.Clean(project), dir)) {
				name, marketplace, _ := strings.Cut(installed.Key, "@")
				enabled = append(enabled, f.readPlugin(filepath.Clean(folder), name, f.installedOffer(name, marketplace, folder)))
				break
			}
		}
	}
	return enabled
}

// installedOffer returns the entry for a plugin, in the client's copy of its marketplace.
func (f *finder) installedOffer(name, marketplace, installPath string) offer {
	dir := filepath.Join(f.userFolder, "plugins", "marketplaces", marketplace)
	for _, o := range f.offersOver(dir) {
		if o.marketplace == dir && textOf(o.entry.Get("name")) == name {
			if o.dir == dir {
				o.marketplace = filepath.Clean(installPath) // The copy is of the whole marketplace.
			}
			return o
		}
	}
	return offer{}
}

// Server is an MCP server, and where its name is given.
type Server struct {
	Name, Path string
	Span       source.Span
}

// SessionServers returns the MCP servers that the project and the user set up for a session in dir, the nearest first.
func (p *Project) SessionServers(dir string) (servers []Server) {
	read := func(path string) *jsontree.Value {
		text, _ := p.Read(path) // Most are absent.
		root, _ := jsontree.Parse(text)
		return root
	}
	take := func(path string, holder *jsontree.Value) {
		for server := range holder.Get("mcpServers").Effective() {
			servers = append(servers, Server{strings.Clone(server.Key), path, server.KeySpan})
		}
	}
	statePath := settings.StatePath(p.Host)
	state := read(statePath)
	for above := range upward(dir) {
		path := filepath.Join(above, catalog.MCPPlaces[0].Path)
		take(statePath, state.Get("projects").Get(filepath.ToSlash(above)))
		take(path, read(path))
	}
	take(statePath, state)
	return servers
}
