// Package ide answers an editor's questions about one file, in byte spans and plain types.
// What it knows of keys and values comes from the catalog.
package ide

import (
	"cmp"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/agent"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/settings"
	"github.com/cc-ls/cc-ls/internal/project"
	"github.com/cc-ls/cc-ls/internal/project/config"
)

// Document is a file and its surroundings. Those are read when an answer needs them.
type Document struct {
	project.File
	Project *project.Project
	Target  config.Target
	// Folder is the one that is open in the editor, if any. The user's own files take effect in a session there.
	Folder string
}

// Location is a span in any file.
type Location struct {
	Path string
	Span source.Span
}

func (d *Document) isMarkdown() bool { return d.Kind.Syntax == catalog.Frontmatter }

func (d *Document) outline(text string) *node {
	switch d.Kind.Syntax {
	case catalog.Frontmatter:
		return outlineFrontmatter(text)
	case catalog.OwnConfig:
		return &node{}
	}
	return outlineJSON(text)
}

// agents returns the definitions in the file, whether or not they load.
func (d *Document) agents() (agents []*agent.Agent) {
	if d.Kind.IsAgent() {
		for _, definition := range d.Parse(d.Target.High).Definitions() {
			agents = append(agents, agent.New(definition))
		}
	}
	return agents
}

// session returns the folder in which a session that reads the file starts.
func (d *Document) session() string {
	if d.Folder != "" && host.Within(d.Project.Host.ConfigDir(), d.Path) {
		return d.Folder
	}
	return d.Project.SessionDir(d.Path)
}

// surroundings returns where names are looked up. A plugin's file always has that plugin's.
func (d *Document) surroundings() *project.Sessions {
	snapshot := *d.Project
	snapshot.Root = cmp.Or(d.Plugin.Dir, snapshot.Root)
	return snapshot.Sessions()
}

func (d *Document) layers() *settings.Layers {
	return settings.Load(d.Project.Host, d.session(), d.Target.High, d.Project.Read)
}

// shortPath returns a path from the project's root, when it lies below that.
func (d *Document) shortPath(path string) string {
	if host.Within(d.Project.Root, path) {
		return host.Host{Dir: d.Project.Root}.Rel(path)
	}
	return path
}
