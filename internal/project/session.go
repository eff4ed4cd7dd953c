package project

import (
	"path/filepath"
	"slices"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/agent"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/settings"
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

	// What each file gives, once that has been asked for.
	agents []*agent.Agent
	skills []*SessionSkill
}

// Sessions says what a session has, for any folder of a project. It reads what they share, such as
// the user's folder and the plugins, once. So it must outlive no change but an edit that
// Reread is told of. It is not safe for concurrent use.
type Sessions struct {
	f        *finder
	sources  map[sourceKey]*Source
	plugins  map[pluginKey][]tree
	inSkills map[string][]plugin // By Claude Code's folder.
}

type sourceKey struct {
	tree
	version catalog.Version
}

// Sessions returns a fresh look at the project's sessions.
func (p *Project) Sessions() *Sessions {
	return &Sessions{f: p.newFinder(), sources: map[sourceKey]*Source{}, plugins: map[pluginKey][]tree{}, inSkills: map[string][]plugin{}}
}

// Sources returns the files of those kinds that a session in dir opens, with their text: by scope,
// and the nearest folder first. Its plugins are those in the project and those that layers enable.
func (s *Sessions) Sources(dir string, layers *settings.Layers, kinds ...*catalog.Kind) []*Source {
	var sources []*Source
	take := func(scope Scope, trees []tree) {
		for _, t := range trees {
			if !slices.Contains(kinds, t.kind) {
				continue
			}
			key := sourceKey{t, layers.Version}
			if s.sources[key] == nil {
				files := s.f.opened(t, layers.Version)
				s.sources[key] = &Source{scope, files, make([]*agent.Agent, len(files)), make([]*SessionSkill, len(files))}
			}
			if len(s.sources[key].Files) > 0 {
				sources = append(sources, s.sources[key])
			}
		}
	}
	take(ManagedScope, s.f.treesIn(filepath.Join(host.ManagedDir(), claudeFolder), catalog.ClaudeFolder))
	take(ProjectScope, s.f.projectTrees(dir, layers.Version))
	if s.f.userFolder != "" {
		take(UserScope, s.f.treesIn(s.f.userFolder, catalog.ClaudeFolder))
	}
	take(PluginScope, s.pluginTrees(pluginKey{version: layers.Version}))
	for _, installed := range slices.Concat(s.f.enabledPlugins(dir, layers), s.enabledAmongSkills(dir, layers)) {
		take(PluginScope, s.pluginTrees(installed))
	}
	return sources
}

// Reread takes the new text of a Markdown file. It reports false when it doesn't know the file by
// that path, or can't read it: then the Sessions may be out of date.
func (s *Sessions) Reread(path string) (known bool) {
	var old string
	for _, source := range s.sources {
		if at := slices.IndexFunc(source.Files, func(file File) bool { return file.Path == path }); at >= 0 {
			old, known = source.Files[at].Text, true
		}
	}
	for _, source := range s.sources {
		for i := range source.Files {
			if file := &source.Files[i]; known && file.Text == old { // Links may lead to it under other paths.
				file.Text, file.Err = s.f.Read(file.Path)
				source.agents[i], source.skills[i], known = nil, nil, file.Err == nil
			}
		}
	}
	return known
}

// opened returns the files of a tree that a client opens, with their text.
func (f *finder) opened(t tree, v catalog.Version) []File {
	f.files, f.seen = nil, map[string]bool{}
	f.scanTree(t, func(path string) File { return f.claim(t, path) })
	files := slices.DeleteFunc(f.sorted(), func(file File) bool {
		return file.Kind != t.kind || file.Plugin != t.plugin || !file.Opened(v)
	})
	for i := range files {
		files[i].Exclusion = Included // This release opens it, whether or not it looks meant for that.
	}
	return slices.DeleteFunc(f.readAll(files), func(file File) bool { return file.Err != nil })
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
