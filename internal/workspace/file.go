package workspace

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/cc-ls/cc-ls/internal/agent"
	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/document"
	"github.com/cc-ls/cc-ls/internal/markdown"
)

// Exclusion is a reason why the client never opens a file that lies among agents.
type Exclusion uint8

// The exclusions.
const (
	Included Exclusion = iota
	WrongExtension
	InNodeModules // On newer clients.
	PluginLink    // A plugin's loader follows no link inside its agents folder.
	Unlisted      // The plugin's manifest names other agents in place of its folder.
	RefusedPlugin // The manifest names agents in a form for which the client refuses the whole plugin.
)

// File is a file to check.
type File struct {
	Path      string        // Absolute.
	Kind      *catalog.Kind // Nil for a file that is not ours.
	Folder    string        // For an agent, the folder within which its name must be unique.
	Exclusion Exclusion
	Text      string
	Err       error // Why it could not be read.
}

// IsMarkdown reports whether the file has its keys in frontmatter.
func (f File) IsMarkdown() bool { return f.Kind != nil && f.Kind.Syntax == catalog.Frontmatter }

// With returns the file with another text.
func (f File) With(text string) File {
	f.Text = text
	return f
}

// Parse returns the file as a client of that version reads it.
func (f File) Parse(v catalog.Version) *document.Document {
	switch f.Kind.Syntax {
	case catalog.Frontmatter:
		return markdown.Read(f.Kind, f.Text, v)
	case catalog.OwnConfig:
		return &document.Document{Kind: f.Kind, Version: v, Text: f.Text}
	}
	return document.ReadJSON(f.Kind, f.Text, v)
}

// Opened reports whether a client of that version reads the file at all.
func (f File) Opened(v catalog.Version) bool {
	return f.Exclusion == Included || (f.Exclusion == InNodeModules && v < catalog.NodeModulesNotLoaded)
}

// AgentName returns the name that the file's agent has within its folder.
func (f File) AgentName(a *agent.Agent) string {
	return cmp.Or(a.Name, strings.TrimSuffix(filepath.Base(f.Path), ".md"))
}
