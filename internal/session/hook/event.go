package hook

import (
	"time"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/session/holds"
)

// event is what the client tells a hook. What is missing or of the wrong type is empty.
type event struct {
	holds.Session
	name, trigger, source, reason string
	promptID, folder              string
	fromSubagent                  bool

	// Of a session that starts as a copy.
	title      string
	tokens     int64
	sinceReply time.Duration
	timesReply bool
}

func parseEvent(input string) event {
	root, _ := jsontree.Parse(input) // Part of an event is no JSON, and then all is missing.
	e := event{
		Session:      holds.Session{ID: root.TextAt("session_id"), Transcript: root.TextAt("transcript_path")},
		name:         root.TextAt("hook_event_name"),
		trigger:      root.TextAt("trigger"),
		source:       root.TextAt("source"),
		reason:       root.TextAt("reason"),
		promptID:     root.TextAt("prompt_id"),
		folder:       root.TextAt("cwd"),
		fromSubagent: root.Get("agent_id") != nil, // A main conversation has an agent_type too, under --agent.
		title:        root.TextAt("session_title"),
	}
	tokens := root.Get("context_tokens")
	if tokens.Is(jsontree.Number) {
		e.tokens = int64(tokens.Number)
	}
	seconds := root.Get("seconds_since_last_response")
	if seconds.Is(jsontree.Number) {
		e.sinceReply = time.Duration(seconds.Number) * time.Second
		e.timesReply = true
	}
	return e
}
