package rules

import (
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/lint"
)

var mergeConflict = &Rule{
	Name:    "merge-conflict",
	Summary: "The markers of a merge conflict stand among the keys.",
	Help:    "Claude Code can't parse them. cc-ls offers no fix in such a file, since a fix could hide the markers from git. Markers in a prompt may be an example, and are not reported.",
	Example: agentExample("<<<<<<< HEAD\ntools: Read\n=======\ntools: Read, Grep\n>>>>>>> topic", "tools: Read, Grep"),
	kinds:   catalog.Kinds,
	run:     checkConflict,
}

func checkConflict(p *lint.Pass) {
	if hasConflict(p) {
		line, _ := p.Conflict()
		reportLost(p, lint.Diagnostic{
			Span:    line,
			Message: "it has an unresolved merge conflict; keep one side, and remove the markers",
			Covers:  lint.WholeFile,
		})
	}
}

// hasConflict looks only in a file that doesn't parse, since a marker is never valid YAML or JSON.
func hasConflict(p *lint.Pass) bool {
	if p.Problem == nil || p.Has(document.Unread) {
		return false
	}
	_, found := p.Conflict()
	return found
}
