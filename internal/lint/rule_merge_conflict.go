package lint

import "github.com/cc-ls/cc-ls/internal/claude/catalog"

var mergeConflict = &Rule{
	Name:    "merge-conflict",
	Summary: "The markers of a merge conflict stand among the keys.",
	Help:    "Claude Code can't parse them. cc-ls offers no fix in such a file, since a fix could hide the markers from git. Markers in a prompt may be an example, and are not reported.",
	Example: agentExample("<<<<<<< HEAD\ntools: Read\n=======\ntools: Read, Grep\n>>>>>>> topic", "tools: Read, Grep"),
	kinds:   catalog.Kinds,
	file: func(p *pass) {
		// A marker is never valid YAML or JSON.
		if line, found := p.Conflict(); found && p.Problem != nil {
			p.reportLost(Diagnostic{Span: line, Message: "it has an unresolved merge conflict; keep one side, and remove the markers", overlap: overlap{covers: wholeFile}})
		}
	},
}
