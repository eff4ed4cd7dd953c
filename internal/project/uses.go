package project

import (
	"slices"

	"github.com/cc-ls/cc-ls/internal/claude/agent"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
)

// Use is a name that stands for an agent, a skill, an output style or an MCP server.
type Use struct {
	agent.Entry
	Field *catalog.Field // Its Values say what the name stands for.
}

// Uses returns the Mentions that the client looks up for a document, and can't do without.
func Uses(d *document.Document) []Use {
	var uses []Use
	for _, n := range d.Nodes {
		if !mayBeUnfound(n.Field) || !n.InForce() || slices.Contains(d.Rescued, n.Value.Span) {
			continue
		}
		in := &mentions{Document: d, node: n}
		in.addValue()
		for _, mention := range in.found {
			if isNeeded(d, mention.field) {
				uses = append(uses, Use{mention.entry, mention.field})
			}
		}
	}
	return uses
}

func mayBeUnfound(field *catalog.Field) bool {
	return field != nil && (field.Unfound != "" || mayBeUnfound(field.Or))
}

// isNeeded is false for a key that the client reads only beside another, which is absent.
func isNeeded(d *document.Document, field *catalog.Field) bool {
	return !field.NeedsFork || d.Value(catalog.KeyContext).Text == catalog.Fork
}
