package document

import (
	"slices"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// failClosed does what the client does about a managed file's flaws, so that none of them allows more.
func (d *Document) failClosed() {
	for i := range d.Flaws {
		flaw := &d.Flaws[i]
		if flaw.Cause != BadValue {
			continue
		}
		flaw.Instead = d.strictest(flaw.Node)
		if flaw.Instead != nil {
			d.standIns = append(d.standIns, standIn{flaw.Value, flaw.Instead})
		}
		limit := flaw.Node
		if limit.IsItem() && d.losesEveryItem(limit.Parent) {
			limit = limit.Parent
		}
		flaw.AlsoLoses = d.loseGrants(limit)
	}
}

// standIn is a value that the client reads in place of the one that was written.
type standIn struct{ written, read *jsontree.Value }

// path returns the keys that lead to a node, with dots.
func (n *Node) path() string {
	if n.Parent == nil || n.IsTopLevel() {
		return n.Key
	}
	return n.Parent.path() + "." + n.Key
}

func (d *Document) strictest(n *Node) *jsontree.Value {
	for _, strict := range catalog.Strictest {
		if strict.Since > d.Version || !slices.Contains(strict.Paths, n.path()) {
			continue
		}
		value, _ := jsontree.Parse(strict.JSON)
		isQuotedSwitch := n.Value.Text == "true" || n.Value.Text == "false"
		switch {
		case value.Kind != jsontree.Array && n.Value.Kind == jsontree.Null:
			return nil
		case value.Kind == jsontree.Bool && isQuotedSwitch:
			value.Bool = n.Value.Text == "true"
		}
		value.Span = n.Value.Span
		return value
	}
	return nil
}

func (d *Document) losesEveryItem(list *Node) bool {
	isKept := func(item *jsontree.Value) bool { return !d.Drops(item) }
	return !slices.ContainsFunc(list.Value.Items, isKept)
}

// loseGrants drops what a lost list was to limit, and returns those keys.
func (d *Document) loseGrants(limit *Node) []string {
	if d.Version < catalog.ManagedFailsClosed || limit.Value.Kind == jsontree.Null {
		return nil
	}
	var keys []string
	for _, guarded := range catalog.GuardedBy {
		if guarded.Limit != limit.path() {
			continue
		}
		for _, n := range d.Nodes {
			if n.Parent == limit.Parent && !n.Lost && slices.Contains(guarded.Grants, n.Key) {
				d.lose(&Flaw{Loses: n})
				keys = append(keys, n.Key)
			}
		}
	}
	return keys
}
