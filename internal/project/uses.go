package project

import (
	"slices"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/claude/agent"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
)

// Use is a name that stands for an agent, a skill, an output style or an MCP server.
type Use struct {
	agent.Entry
	Field *catalog.Field // Its Values say what the name stands for.
}

// Uses returns the names that the client looks up for a document, and can't do without.
func Uses(d *document.Document) []Use {
	var uses []Use
	for _, n := range d.Nodes {
		if n.Field == nil || !n.InForce() || slices.Contains(d.Rescued, n.Value.Span) {
			continue
		}
		for form := n.Field; form != nil; form = form.Or {
			if form.Unfound != "" && isNeeded(d, form) {
				uses = append(uses, usesIn(d, form, n.Value)...)
			}
		}
	}
	return uses
}

// isNeeded is false for a key that the client reads only beside another, which is absent.
func isNeeded(d *document.Document, field *catalog.Field) bool {
	return !field.NeedsFork || d.Value(catalog.KeyContext).Text == catalog.Fork
}

func usesIn(d *document.Document, field *catalog.Field, value *jsontree.Value) []Use {
	if field.Type != catalog.Names {
		if textOf(value) == "" {
			return nil
		}
		return []Use{{agent.Entry{Text: value.Text, Span: value.Span}, field}}
	}
	var uses []Use
	for _, entry := range agent.Entries(d.Text, value) {
		uses = append(uses, Use{entry, field})
	}
	return uses
}
