package document

import (
	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// Node is a value in its place. The root and the items of a list have no key.
type Node struct {
	jsontree.Member
	Parent *Node
	Field  *catalog.Field   // Nil for a key that the kind lacks.
	Keys   []*catalog.Field // Of a map: the keys that it can have.
	Lost   bool             // A flaw loses this very value.
}

// InForce reports whether no flaw loses the value, or one that holds it.
func (n *Node) InForce() bool { return n == nil || (!n.Lost && n.Parent.InForce()) }

// Top returns the top-level member that the node is, or is in.
func (n *Node) Top() *Node {
	for n.Parent != nil && n.Parent.Parent != nil {
		n = n.Parent
	}
	return n
}

// IsVariable reports whether the node's key is the name of an environment variable.
func (n *Node) IsVariable() bool {
	return n.Parent != nil && n.Parent.Field.Keys == catalog.NamesVariables
}

// IsTopLevel reports whether the node is a member of the root.
func (n *Node) IsTopLevel() bool { return n.Parent != nil && n.Parent.Parent == nil }

// IsItem reports whether the value has no key.
func (n *Node) IsItem() bool { return n.KeySpan == source.Span{} }

// Flaw is something written that the client does not take.
type Flaw struct {
	Cause   Cause
	*Node                  // For Missing, the map that lacks the key.
	Missing *catalog.Field // For Missing.
	Loses   *Node          // What the client drops for it.
	Fatal   bool           // The client drops the whole file instead.

	// In a managed file:
	Instead   *jsontree.Value // What the client reads in place of the value, if anything.
	AlsoLoses []string        // The keys beside it that go with it.
}

// Cause is the kind of a Flaw.
type Cause uint8

// The causes of a Flaw.
const (
	BadValue Cause = iota
	Missing
	FailsCheck   // The value has the right type, and fails its field's Check.
	TooNew       // The client predates the key.
	StrayKey     // A closed map has a key that the client lacks, or predates.
	NotNamed     // A map that is to hold one name holds something else.
	ManyNames    // It holds several, or none.
	UnknownEvent // Or one that the client predates.
	LoneGroup    // A hook group stands in place of the events.
	NestedEvent  // An event stands inside another.
	StrayEvent   // A guard event stands at the top level.
	StrayHooks   // Hooks stand under another key.
)

// Head returns a short span that stands for a value: its first key, if it is a map.
func Head(value *jsontree.Value) source.Span {
	if len(value.Members) > 0 {
		return value.Members[0].KeySpan
	}
	return value.Span
}

// Place returns where to point at a member's value: at the key, if the value is empty or has parts.
func Place(member jsontree.Member) source.Span {
	value := member.Value
	isShort := value.Span.Start < value.Span.End && len(value.Items)+len(value.Members) == 0
	if isShort || member.KeySpan == (source.Span{}) {
		return value.Span
	}
	return member.KeySpan
}
