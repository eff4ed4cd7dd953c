package lint

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/source"
	"github.com/cc-ls/cc-ls/internal/workspace"
)

var notLoaded = &Rule{
	Name:    "not-loaded",
	Summary: "An agent is in a file that Claude Code never opens.",
	Help: "Only names that end in lower-case `.md` are read, and newer clients pass over `node_modules`. " +
		"A plugin also reads `.MD`, but follows no link inside its `agents` folder. An `agents` list in its `plugin.json` replaces that folder. " +
		"A file that is put aside on purpose, such as `a.md.bak`, is not reported, nor is `a.json` beside `a.md`.",
	Example: Example{Path: ".claude/agents/reviewer.markdown", RightPath: examplePath, Wrong: agentWith("model: sonnet"), Right: agentWith("model: sonnet")},
}

func checkNotLoaded(p *pass) {
	var cause string
	switch p.file.Exclusion {
	case workspace.InNodeModules:
		cause = fmt.Sprintf("from %v it passes over node_modules; move the file, or link to it", catalog.NodeModulesNotLoaded)
	case workspace.PluginLink:
		cause = "a plugin follows no link inside its agents folder; copy the file here"
	case workspace.Unlisted:
		cause = `"agents" in plugin.json replaces this folder; list the file there`
	default:
		name := filepath.Base(p.file.Path)
		stem := strings.TrimSuffix(strings.TrimSuffix(name, filepath.Ext(name)), ".md")
		cause = "it reads only Markdown files that end in .md, such as " + source.Quote(stem+".md")
	}
	p.report(Diagnostic{Span: p.line(0), Severity: Warning, Effect: Skipped, Message: "Claude Code never loads this file: " + cause})
}
