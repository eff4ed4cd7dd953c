package rules

import (
	"path/filepath"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/lint"
	"github.com/cc-ls/cc-ls/internal/project"
)

var missingPath = &Rule{
	Name:    "missing-path",
	Summary: "A plugin or a marketplace names a path from which nothing can load.",
	Help: "The path doesn't exist, leads out of the plugin, or is a file where `skills` needs a folder. The rest of " +
		"the plugin still loads. It is a warning, since a build may make the path later.",
	Example: Example{
		Path:       catalog.ManifestPath,
		Wrong:      `{"name": "kit", "agents": ["./team/reviwer.md"]}` + "\n",
		Right:      `{"name": "kit", "agents": ["./team/reviewer.md"]}` + "\n",
		BesidePath: "team/reviewer.md",
		BesideText: agentWith("model: sonnet"),
	},
	kinds: manifestKinds,
	run:   checkManifestPaths,
}

func checkManifestPaths(p *lint.Pass) {
	if p.Kind.Field("agents") != nil && p.Loads {
		checkPartPaths(p, p.Root, manifestOwner(p))
	}
	for _, entry := range localEntries(p) {
		from := entry.Get("source")
		switch {
		case !isLocalSource(from.Text, p.Root):
		case p.Snapshot.Exists(entry.dir):
			checkPartPaths(p, entry.Value, entry.dir)
		default:
			warnOfPath(p, from, cannotInstall(entry.Value)+": its folder doesn't exist")
		}
	}
}

func checkPartPaths(p *lint.Pass, manifest *jsontree.Value, dir string) {
	for _, key := range append([]string{catalog.KeyServers, "lspServers"}, catalog.PartKeys...) {
		for _, path := range project.Paths(manifest.Get(key)) {
			if cause := whyMissing(p, dir, key, path.Text); cause != "" {
				warnOfPath(p, path, "loads nothing from "+source.Quote(path.Text)+": "+cause)
			}
		}
	}
}

func warnOfPath(p *lint.Pass, path *jsontree.Value, loss string) {
	p.Report(lint.Diagnostic{
		Span:     path.Span,
		Severity: lint.Warning,
		Effect:   lint.Ignored,
		Message:  "Claude Code " + loss,
	})
}

func whyMissing(p *lint.Pass, dir, key, written string) string {
	path := filepath.Join(dir, written)
	switch {
	case !strings.HasPrefix(written, "./"):
		return "" // The plugin's own folder, or a URL.
	case !host.Within(dir, path):
		return "it lies outside the plugin"
	case !p.Snapshot.Exists(path):
		return "it doesn't exist; paths start in the plugin's folder"
	case key == "skills" && filepath.Base(path) == catalog.SkillFile:
		return "name the skill's folder instead"
	}
	return ""
}
