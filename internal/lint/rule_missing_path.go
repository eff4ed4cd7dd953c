package lint

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/project"
)

var missingPath = &Rule{
	Name:    "missing-path",
	Summary: "A plugin or a marketplace names a path from which nothing can load.",
	Help: "The path doesn't exist, leads out of the plugin, or is a file where `skills` needs a folder. The rest of the plugin still loads. " +
		"It is a warning, since a build may make the path later.",
	Example: Example{
		Path: catalog.ManifestPath, Wrong: `{"name": "kit", "agents": ["./team/reviwer.md"]}` + "\n", Right: `{"name": "kit", "agents": ["./team/reviewer.md"]}` + "\n",
		BesidePath: "team/reviewer.md", BesideText: agentWith("model: sonnet"),
	},
	kinds:  manifestKinds,
	across: (*Checker).checkPaths,
}

func (c *Checker) checkPaths(file *checked) (found []Diagnostic) {
	warn := func(value *jsontree.Value, message string) {
		found = append(found, Diagnostic{Span: value.Span, Severity: Warning, Effect: Ignored, Message: message})
	}
	checkParts := func(manifest *jsontree.Value, dir string) {
		for _, key := range append([]string{"mcpServers", "lspServers"}, catalog.PartKeys...) {
			for _, path := range project.Paths(manifest.Get(key)) {
				if cause := c.whyMissing(dir, key, path.Text); cause != "" {
					warn(path, fmt.Sprintf("Claude Code loads nothing from %s: %s", source.Quote(path.Text), cause))
				}
			}
		}
	}
	d := file.Parse(c.Target.High)
	if file.Kind == catalog.PluginManifest && d.Loads {
		checkParts(d.Root, filepath.Dir(filepath.Dir(file.Path)))
	}
	offers(file.Path, d, func(entry *jsontree.Value, dir string) {
		switch from := entry.Get("source"); {
		case !isLocalSource(from.Text, d.Root):
		case c.Project.Exists(dir):
			checkParts(entry, dir)
		default:
			warn(from, refusesEntry(entry)+"its folder doesn't exist")
		}
	})
	return found
}

func (c *Checker) whyMissing(dir, key, written string) string {
	switch path := filepath.Join(dir, written); {
	case !strings.HasPrefix(written, "./"):
		return "" // The plugin's own folder, or a URL.
	case !host.Within(dir, path):
		return "it lies outside the plugin"
	case !c.Project.Exists(path):
		return "it doesn't exist; paths start in the plugin's folder"
	case key == "skills" && filepath.Base(path) == catalog.SkillFile:
		return "name the skill's folder instead"
	}
	return ""
}
