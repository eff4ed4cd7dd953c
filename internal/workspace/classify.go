package workspace

import (
	"iter"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/host"
)

const (
	claudeFolder = ".claude"
	pluginFolder = ".claude-plugin"
	agentsFolder = "agents"
	nodeModules  = "node_modules"
	agentsSuffix = ".agents.json"
)

var settingsNames = []string{"settings.json", "settings.local.json"}

// mistakenExtensions are those that people give an agent by mistake. Others, such as .bak and
// .disabled, put a file aside on purpose.
var mistakenExtensions = []string{"", ".md", ".markdown", ".mdx", ".mdc", ".mdown", ".txt", ".yaml", ".yml", ".json", ".toml"}

// Classify says by its place what a file is. It does not read the file, which need not exist.
func (p *Project) Classify(path string) File {
	dir, name := filepath.Dir(path), filepath.Base(path)
	switch {
	case path == p.ConfigPath():
		return File{Path: path, Kind: catalog.Config}
	case strings.HasSuffix(name, agentsSuffix):
		return File{Path: path, Kind: catalog.AgentsJSON}
	case slices.Contains(settingsNames, name) && p.isClaudeFolder(dir):
		return File{Path: path, Kind: catalog.Settings}
	}
	if tree, found := p.treeOf(path); found {
		return tree.file(path, p.isCutOff(tree, path))
	}
	return File{Path: path}
}

// treeOf returns the nearest tree of agents that holds a file.
func (p *Project) treeOf(path string) (agentTree, bool) {
	for above := range upward(filepath.Dir(path)) {
		if filepath.Base(above) == agentsFolder && p.isClaudeFolder(filepath.Dir(above)) {
			return agentTree{top: above, kind: catalog.Agent}, true
		}
		if filepath.Base(above) == "worktrees" && filepath.Base(filepath.Dir(above)) == claudeFolder {
			break // What lies above belongs to another checkout.
		}
		for _, tree := range p.plugin(above).trees {
			if host.Within(tree.top, path) {
				return tree, true
			}
		}
	}
	return agentTree{}, false
}

// ClassifyNamed is Classify for a file that a user asked to have checked, which must be something.
func (p *Project) ClassifyNamed(path string) File {
	file := p.Classify(path)
	switch extension := strings.ToLower(filepath.Ext(path)); {
	case file.Kind != nil:
	case extension == ".json" && strings.Contains(filepath.Base(path), "settings"):
		file.Kind = catalog.Settings
	case extension == ".json" && strings.Contains(filepath.Base(path), "agents"):
		file.Kind = catalog.AgentsJSON
	case slices.Contains([]string{".md", ".markdown", ".mdx"}, extension):
		file = agentTree{top: filepath.Dir(path), kind: catalog.Agent}.file(path, false)
	}
	return file
}

func (p *Project) isClaudeFolder(dir string) bool {
	return filepath.Base(dir) == claudeFolder || dir == p.Host.ConfigDir()
}

// agentTree is a folder, or one file, from which the client loads agents.
type agentTree struct {
	top       string
	kind      *catalog.Kind
	exclusion Exclusion // What the plugin's manifest does to all its files.
}

// file classifies a path in the tree.
func (tree agentTree) file(path string, cutOff bool) File {
	file := File{Path: path, Kind: tree.kind, Folder: tree.top}
	extension := filepath.Ext(path)
	if tree.kind == catalog.PluginAgent {
		// A subfolder is part of a plugin agent's name.
		file.Folder, extension = filepath.Dir(path), strings.ToLower(extension)
	}
	switch {
	case !slices.Contains(mistakenExtensions, strings.ToLower(extension)):
		return File{Path: path}
	case extension != ".md":
		file.Exclusion = WrongExtension
	case tree.exclusion != Included:
		file.Exclusion = tree.exclusion
	case cutOff:
		file.Exclusion = PluginLink
	case strings.Contains(filepath.ToSlash(path[len(tree.top):]), "/"+nodeModules+"/"):
		file.Exclusion = InNodeModules
	}
	return file
}

// isCutOff reports whether the way from the top of a plugin's tree to path has a link, which its loader won't follow.
func (p *Project) isCutOff(tree agentTree, path string) bool {
	for step := range upward(path) {
		if tree.kind != catalog.PluginAgent || step == tree.top {
			break
		}
		if p.store.isLink(step) {
			return true
		}
	}
	return false
}

// describesAgent reports whether a text starts like the definition of an agent, in any syntax.
func describesAgent(text string) bool {
	const lookAt = 10
	found, lines := 0, 0
	for line := range strings.Lines(text) {
		line = strings.TrimLeft(line, " \t\"{")
		for _, key := range []string{"name", "description"} {
			if rest, ok := strings.CutPrefix(line, key); ok && strings.IndexAny(strings.TrimLeft(rest, `" `), ":=") == 0 {
				found++
			}
		}
		if lines++; lines == lookAt {
			break
		}
	}
	return found >= 2
}

// upward yields dir and each folder above it.
func upward(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for yield(dir) && filepath.Dir(dir) != dir {
			dir = filepath.Dir(dir)
		}
	}
}

// SessionDir returns the folder in which a session that reads a file would start: the one that
// holds its .claude, or else the root.
func (p *Project) SessionDir(path string) string {
	for dir := range upward(path) {
		if filepath.Base(dir) == claudeFolder && dir != p.Host.ConfigDir() {
			return filepath.Dir(dir)
		}
	}
	return p.Root
}
