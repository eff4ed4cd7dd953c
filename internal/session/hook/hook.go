// Package hook answers the events that Claude Code sends around a compaction. It stops the idle
// compaction of a held session, and repeats a session's pins.
//
// What stops an idle compaction also stops one that a full conversation needs, so whatever is in
// doubt goes ahead.
package hook

import (
	"io"
	"strings"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/session/holds"
)

// event is what the client tells a hook. What is missing or of the wrong type is empty.
type event struct {
	name, trigger, source string
	sessionID, promptID   string
	transcript, folder    string
	fromSubagent          bool
}

func readEvent(in io.Reader) event {
	const limit = 16 << 20
	input, _ := io.ReadAll(io.LimitReader(in, limit)) // Part of an event is no JSON.
	root, broken := jsontree.Parse(strings.TrimPrefix(string(input), source.BOM))
	if broken != nil {
		return event{}
	}
	text := func(key string) string {
		if value := root.Get(key); value.Is(jsontree.String) {
			return value.Text
		}
		return ""
	}
	return event{
		name: text("hook_event_name"), trigger: text("trigger"), source: text("source"),
		sessionID: text("session_id"), promptID: text("prompt_id"), transcript: text("transcript_path"), folder: text("cwd"),
		// A main conversation has an agent_type too, under --agent.
		fromSubagent: root.Get("agent_id") != nil,
	}
}

const block = `{"decision": "block", "reason": "This session is held by cc-ls. To let it compact while idle, run: cc-ls hold --off"}` + "\n"

// Answer reads one event, and returns what to print for it, which is usually nothing.
func Answer(h host.Host, in io.Reader, now time.Time) string {
	e := readEvent(in)
	store := holds.Store{ConfigDir: h.ConfigDir()}
	entry, _ := store.Read(e.sessionID) // A file that can't be used holds nothing. The list and the status line say so.
	switch {
	case e.name == "SessionStart" && e.source == "compact":
		return quotePins("The user pinned these notes to this session, so that they outlast compaction. They still apply.", entry.Pins)
	case e.name != "PreCompact":
		return ""
	case entry.Hold.Active(now) && claimIdleCompaction(h, store, e, now):
		return block
	}
	return quotePins("The user pinned these notes to this session. Keep them in the summary, word for word.", entry.Pins)
}

// quotePins puts our own words first and last. The client takes output that starts with a brace for
// an order, and trims it at both ends.
func quotePins(heading string, pins []string) string {
	if len(pins) == 0 {
		return ""
	}
	return heading + "\n\n" + strings.Join(pins, "\n\n") + "\n\n(End of the pinned notes.)\n"
}
