package lint

import (
	"path/filepath"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// checkPluginPlaces is not-loaded for a whole plugin and for its parts, which it reports on the manifest.
func (c *Checker) checkPluginPlaces(file *checked) (found []Diagnostic) {
	if file.Kind == catalog.Rule {
		return nil
	}
	warn := func(message string) {
		found = append(found, Diagnostic{Span: source.LineAt(file.Text, 0), Severity: Warning, Effect: Ignored, Message: message})
	}
	dir := filepath.Dir(filepath.Dir(file.Path))
	if skills := c.Project.StrandedIn(file.File); skills != "" {
		if below, _ := host.Below(skills, dir); !isPutAside(below) {
			warn("Claude Code loads nothing from here unless it is installed: among skills, it looks only for " + source.Quote("skills/NAME/"+catalog.ManifestPath))
		}
	}
	if file.Kind == catalog.PluginManifest {
		for _, part := range c.Project.Misplaced(dir) {
			warn("Claude Code never loads " + source.Quote(part.At) + "; move it to " + source.Quote(part.Belongs) + ", in the plugin's own folder")
		}
	}
	return found
}
