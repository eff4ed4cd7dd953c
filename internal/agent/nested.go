package agent

import (
	"slices"

	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/jsontree"
	"github.com/cc-ls/cc-ls/internal/source"
)

// Nested is what the client makes of an agent's hooks or of its MCP servers.
type Nested struct {
	Active []*jsontree.Value // The handlers, or the servers, that it takes.
	Flaws  []Flaw
}

// Flaw is a mistake inside hooks or mcpServers.
type Flaw struct {
	Span    source.Span
	Problem string // A clause: `"timeout" must be a number above 0`.
	Loses   string // What the client drops for it: "this hook".
	Fatal   bool   // The client drops the whole definition instead.
	// Word, when set, is the text at Span, and should be one of Choices.
	Word    string
	Choices []string
	// Since, when set, is the release that brought Word.
	Since catalog.Version
	// Value is the value at Span, when that has the wrong Form.
	Value *jsontree.Value
	Form  catalog.Form
}

func (n *Nested) fatal() bool {
	return slices.ContainsFunc(n.Flaws, func(f Flaw) bool { return f.Fatal })
}

func (n *Nested) add(loses string, fatal bool, flaws ...Flaw) {
	for _, flaw := range flaws {
		flaw.Loses, flaw.Fatal = loses, fatal
		n.Flaws = append(n.Flaws, flaw)
	}
}

// Head returns a short span that stands for a value: its first key, if it is a map.
func Head(value *jsontree.Value) source.Span {
	if len(value.Members) > 0 {
		return value.Members[0].KeySpan
	}
	return value.Span
}

// Place returns where to point at a member's value: at the key, if the value is empty or has parts.
func Place(member jsontree.Member) source.Span {
	if value := member.Value; value.Span.Start == value.Span.End || len(value.Items)+len(value.Members) > 0 {
		return member.KeySpan
	}
	return member.Value.Span
}

// FlawedAt reports whether a flaw is at exactly that place.
func (n *Nested) FlawedAt(span source.Span) bool {
	return slices.ContainsFunc(n.Flaws, func(f Flaw) bool { return f.Span == span })
}
