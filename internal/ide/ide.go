// Package ide answers an editor's questions about one file, in byte spans and plain types.
// What it knows of keys and values comes from the catalog.
package ide

import (
	"strings"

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
	Snapshot *project.Snapshot
	Target   config.Target
	// Folder is the one that is open in the editor, if any. The user's own files take effect in a session there.
	Folder string
}

// Location is a span in any file.
type Location struct {
	Path string
	Span source.Span
}

func (d *Document) isMarkdown() bool { return d.Kind.Syntax == catalog.Frontmatter }

func (d *Document) isYAML() bool { return d.isMarkdown() || d.Kind == catalog.Config }

func (d *Document) outline(text string) *node {
	switch d.Kind.Syntax {
	case catalog.Frontmatter:
		return outlineFrontmatter(text)
	case catalog.OwnConfig:
		return outlineYAML(text, len(text)-len(strings.TrimPrefix(text, source.BOM)))
	case catalog.PlainText:
		return &node{}
	}
	return outlineJSON(text)
}

func (d *Document) definesAgents() bool { return d.Kind.Defines == catalog.NamesAgents }

func (d *Document) parsed() *project.Parsed { return d.Parse(d.Target.High) }

// Source returns the text that spans point into. It differs from Text when that is UTF-16.
func (d *Document) Source() string { return d.parsed().Text }

// agents returns the definitions in the file, whether or not they load.
func (d *Document) agents() []*agent.Agent { return d.parsed().Agents }

// session returns one that reads the file.
func (d *Document) session() project.Session {
	if d.Folder != "" && d.Plugin.Dir == "" && host.Within(d.Snapshot.Host.ConfigDir(), d.Path) {
		return d.Snapshot.Session(d.Folder, d.Target.High)
	}
	return d.Snapshot.SessionOf(&d.File, d.Target.High)
}

func (d *Document) layers() *settings.Layers {
	if d.isMarkdown() {
		return d.session().Settings()
	}
	return d.session().SettingsWith(&d.File)
}

// shortPath returns a path from the project's root, when it lies below that.
func (d *Document) shortPath(path string) string {
	if host.Within(d.Snapshot.Root, path) {
		return host.Host{Dir: d.Snapshot.Root}.Rel(path)
	}
	return path
}
