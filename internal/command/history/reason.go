package history

import (
	"strconv"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/compaction"
)

// cause is what led up to a compaction.
type cause struct {
	model    string // The one that was asked for.
	began    time.Time
	idle     time.Duration // Since the last reply. Zero when that is unknown.
	prepared bool          // The summary had been written beforehand.
	saving   bool          // The client chose it over resending a conversation whose cache was cold.
	carried  int64         // As for a conversation, but since the compaction before.
}

// reason says in a few words why a conversation compacted.
func (p present) reason(c *conversation, event Compaction) string {
	switch {
	case event.cause.saving:
		return "to save usage after a pause"
	case event.Kind == Manual:
		return "on request"
	case event.Kind == Idle:
		return idleReason(event.cause)
	case p.isGone(c):
		return "unknown: no file defines the agent now"
	case event.Before == 0 || event.cause.model == "":
		return "unknown: too little was recorded"
	}
	return sizeReason(p.threshold(c, event.cause.model, clientOf(event.Version)), event)
}

func idleReason(c cause) string {
	reason := "idle"
	switch {
	case c.idle >= 2*time.Hour:
		reason += " " + strconv.Itoa(int(c.idle.Round(time.Hour).Hours())) + " h"
	case c.idle > 0:
		reason += " " + strconv.Itoa(int(c.idle.Round(time.Minute).Minutes())) + " min"
	}
	if c.prepared {
		reason += ", applied at the next prompt"
	}
	return reason
}

func sizeReason(today compaction.Result, event Compaction) string {
	// The API also refuses a prompt that leaves no room for the reply.
	full := event.Before >= today.Model.Context-today.Model.MaxOutput
	switch {
	case today.Mode == compaction.Off:
		return "compaction is off in today's settings"
	case today.Mode == compaction.OnAPIError && full:
		return "filled the context"
	case today.Mode == compaction.OnAPIError, event.Before < today.CompactsAt:
		return "sooner than today's settings: a launch flag?"
	case event.cause.carried >= today.CompactsAt:
		return "later than today's " + source.Thousands(today.CompactsAt)
	}
	return "crossed " + source.Thousands(today.CompactsAt)
}
