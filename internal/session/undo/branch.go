package undo

import (
	"slices"
	"sort"

	"github.com/cc-ls/cc-ls/internal/claude/transcript"
)

// boundaryUpTo returns the last compaction at or before a line, or nil.
func (x *index) boundaryUpTo(number int32) *boundary {
	after := sort.Search(len(x.boundaries), func(i int) bool { return x.boundaries[i].line > number })
	if after == 0 {
		return nil
	}
	return &x.boundaries[after-1]
}

// previous returns the record before this one in the conversation, also across a compaction.
func (x *index) previous(number int32) int32 {
	parent := x.nodes[number].parent
	b := x.boundaryUpTo(number)
	switch {
	case b == nil:
		return parent
	case b.line == number:
		return b.before
	case parent != none && b.keptFrom <= parent && parent <= b.keptUpTo:
		return b.line // What a compaction kept comes after its summary, wherever it stands in the file.
	}
	return parent
}

// lastCompaction returns the last one on the live branch, or nil. A /rewind can leave one behind.
func (x *index) lastCompaction() *boundary {
	for at := x.leaf; at != none; at = x.previous(at) {
		if x.nodes[at].kind == transcript.Boundary {
			return x.boundaryUpTo(at)
		}
	}
	return nil
}

// leafBefore returns the last record of the conversation as it was before the compaction.
// /branch moves the records that a compaction kept to after its summary, so they are put back.
func (x *index) leafBefore(b *boundary) int32 {
	leaf := b.before
	if leaf == none || b.keptUpTo != none {
		return leaf
	}
	for at := b.line + 1; int(at) < len(x.nodes); at++ {
		n := &x.nodes[at]
		if n.role == message && slices.Contains(b.keptIDs, n.id) {
			n.adopted = n.adopted || n.parent != leaf
			n.parent = leaf
			leaf = at
		}
	}
	return leaf
}

// withoutUnanswered goes back past a prompt that only set the compaction off. In the copy it would
// stand without a reply.
func (x *index) withoutUnanswered(leaf int32) int32 {
	for at := leaf; at != none; at = x.previous(at) {
		n := x.nodes[at]
		switch {
		case n.isPrompt():
			leaf = x.previous(at)
		case n.kind == transcript.Reply, n.kind == transcript.Prompt, n.kind == transcript.Boundary, n.role == strange:
			return leaf
		}
	}
	return leaf
}

// said returns the user's prompts and commands from leaf back to a line, the last first.
func (x *index) said(leaf, backTo int32) []int32 {
	var found []int32
	for at := leaf; at > backTo; at = x.previous(at) {
		if x.nodes[at].fromUser {
			found = append(found, at)
		}
	}
	return found
}

// hasReplySince reports whether the live branch has a reply that came after the compaction.
func (x *index) hasReplySince(b *boundary) bool {
	for at := x.leaf; at > b.line; at = x.previous(at) {
		n := x.nodes[at]
		if n.kind == transcript.Reply && !slices.Contains(b.keptIDs, n.id) {
			return true
		}
	}
	return false
}

// live tells for each line whether it belongs to the conversation that ends at leaf.
//
// Between a record and the one before it lie others that belong, such as the results of tools that
// ran side by side. But from a prompt, a ! command or a compaction on, they are a rewound branch.
func (x *index) live(leaf int32) ([]bool, error) {
	live := make([]bool, len(x.nodes))
	sent := true // The records go to the model, since no earlier compaction stands between.
	for at := leaf; at != none; at = x.previous(at) {
		live[at] = true
		previous := x.previous(at)
		if err := x.checkLink(previous, at); err != nil && sent {
			return nil, err
		}
		sent = sent && x.nodes[at].kind != transcript.Boundary
		for between := previous + 1; previous != none && between < at; between++ {
			n := x.nodes[between]
			if n.canBeRewound() {
				break
			}
			live[between] = n.role == message
		}
	}
	for at, n := range x.nodes {
		live[at] = live[at] || n.role == lasting || (n.role == bookkeeping && at < int(leaf))
	}
	return live, nil
}

// checkLink refuses what we could not copy truly.
func (x *index) checkLink(previous, at int32) error {
	if x.nodes[at].role == strange {
		return unknownFormat("see " + atLine(at))
	}
	for between := previous + 1; x.nodes[at].adopted && between < at; between++ {
		if x.nodes[between].role == damaged {
			return unknownFormat(atLine(between) + " is damaged, and the conversation runs through it")
		}
	}
	return nil
}
