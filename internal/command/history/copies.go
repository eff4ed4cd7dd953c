package history

import (
	"cmp"
	"slices"
	"time"
)

// /branch, ←, --fork-session and cc-ls undo all copy a part of the past. It counts once, where it happened.

// withoutCopies also sorts by time. A copy stays where its original is gone.
func withoutCopies(compactions []Compaction) []Compaction {
	rank := map[bool]int{false: 0, true: 1}
	slices.SortStableFunc(compactions, func(a, b Compaction) int {
		return cmp.Or(a.Time.Compare(b.Time), rank[a.copied]-rank[b.copied], cmp.Compare(b.Model, a.Model))
	})
	seen := map[string]bool{}
	return slices.DeleteFunc(compactions, func(c Compaction) bool {
		copied := seen[c.id] && c.id != ""
		seen[c.id] = true
		return copied
	})
}

// withoutCopiedRuns keeps one transcript of each run of a subagent: the original, unless it has gone on in a copy.
func withoutCopiedRuns(conversations []*conversation) []*conversation {
	type run struct {
		folder, agentID string
		start           time.Time
	}
	best := map[run]*conversation{}
	inCopy := map[run]bool{}
	runOf := func(c *conversation) run { return run{c.folder, c.agentID, c.start} }
	for _, c := range conversations {
		other := best[runOf(c)]
		if other == nil || c.size > other.size || (c.size == other.size && other.isCopy) {
			best[runOf(c)] = c
		}
		inCopy[runOf(c)] = inCopy[runOf(c)] || c.isCopy
	}
	return slices.DeleteFunc(conversations, func(c *conversation) bool {
		return c.agentID != "" && inCopy[runOf(c)] && best[runOf(c)] != c
	})
}
