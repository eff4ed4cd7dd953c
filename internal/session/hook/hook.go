// Package hook answers the events that Claude Code sends around a compaction, and when a
// conversation takes a new ID. It stops the idle compaction of a held session, and repeats a
// session's pins.
//
// What stops an idle compaction also stops one that a full conversation needs, so whatever is in
// doubt goes ahead.
package hook

import (
	"strings"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/secret"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/session/holds"
)

const (
	block           = `{"decision": "block", "reason": "This session is held by cc-ls. To let it compact while idle, run: cc-ls hold --off"}`
	beforeSummary   = "The user pinned these notes to this session. Keep them in the summary, word for word."
	afterCompaction = "The user pinned these notes to this session, so that they outlast compaction. They still apply."
)

// call is one run of the hook.
type call struct {
	event
	host  host.Host
	store holds.Store
	now   time.Time
}

// Answer returns what to print for an event, which is usually nothing.
func Answer(h host.Host, input string, now time.Time) string {
	c := call{event: parseEvent(input), host: h, store: holds.Store{ConfigDir: h.ConfigDir()}, now: now}
	if !c.store.Accepts(c.ID) || !host.Exists(c.store.Dir()) {
		return ""
	}
	switch {
	case c.name == "PreCompact" && c.claimIdleCompaction():
		return block + "\n"
	case c.name == "PreCompact":
		return quotePins(beforeSummary, c.entry(c.Session).Pins)
	case c.name == "SessionStart" && c.source == "compact":
		return quotePins(afterCompaction, c.entry(c.Session).Pins)
	case c.name == "SessionStart" && c.source == "fork":
		c.inherit()
	case c.name == "SessionEnd" && c.reason == "clear" && c.entry(c.Session).Describe(c.now) != "":
		_ = c.store.Settle(c.Session) // If it fails, so does the notice, and nothing else.
		c.store.NoteCleared(c.ID)
	case c.name == "SessionStart" && c.source == "clear":
		return c.tellOfClear()
	}
	return ""
}

// entry is empty for a file that can't be used. The list and the status line say so.
func (c call) entry(session holds.Session) holds.Entry {
	entry, _ := c.store.Read(session)
	return entry
}

// tellOfClear returns a message that the user sees, and the model doesn't.
func (c call) tellOfClear() string {
	left := c.store.TakeCleared()
	entry := c.entry(holds.Session{ID: left})
	lost := entry.Describe(c.now)
	if lost == "" {
		return ""
	}
	lines := []string{"cc-ls: /clear has left your " + lost + " behind, with the old conversation (" + left + ")."}
	for _, pin := range entry.Pins {
		lines = append(lines, "- "+source.Quote(secret.Hide(pin)))
	}
	return `{"systemMessage": ` + jsontree.Quote(strings.Join(lines, "\n")) + "}\n"
}

// quotePins puts our own words first and last. The client takes output that starts with a brace for
// an order, and trims it at both ends.
func quotePins(heading string, pins []string) string {
	if len(pins) == 0 {
		return ""
	}
	return heading + "\n\n" + strings.Join(pins, "\n\n") + "\n\n(End of the pinned notes.)\n"
}
