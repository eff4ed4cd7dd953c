package workspace

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/cc-ls/cc-ls/internal/agent"
	"github.com/cc-ls/cc-ls/internal/catalog"
)

// Kind says how a file is read.
type Kind uint8

// The kinds of file.
const (
	Other Kind = iota // Not ours.
	Agent
	PluginAgent
	AgentsJSON
	Settings
	Config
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
	Path      string // Absolute.
	Kind      Kind
	Folder    string // For an agent, the folder within which its name must be unique.
	Exclusion Exclusion
	Text      string
	Err       error // Why it could not be read.
}

// IsMarkdown reports whether the file is read as one agent with frontmatter.
func (f File) IsMarkdown() bool { return f.Kind == Agent || f.Kind == PluginAgent }

// Format returns the loader that reads a Markdown file.
func (f File) Format() agent.Format {
	if f.Kind == PluginAgent {
		return agent.Plugin
	}
	return agent.Project
}

// Opened reports whether a client of that version reads the file at all.
func (f File) Opened(v catalog.Version) bool {
	return f.Exclusion == Included || (f.Exclusion == InNodeModules && v < catalog.NodeModulesNotLoaded)
}

// AgentName returns the name that the file's agent has within its folder.
func (f File) AgentName(a *agent.Agent) string {
	return cmp.Or(a.Name, strings.TrimSuffix(filepath.Base(f.Path), ".md"))
}
