// Package status says how a running session stands: how full its context is, and when it will
// compact. The status line and the list of sessions both show it, so they agree.
package status

import (
	"time"

	"github.com/cc-ls/cc-ls/internal/claude/compaction"
	"github.com/cc-ls/cc-ls/internal/claude/transcript"
)

// LastMinutes is the part of a countdown in which the user is warned.
const LastMinutes = 5 * time.Minute

// State is a session at one moment. A figure that is unknown is zero, unless it has a flag.
type State struct {
	Tokens     int64 // The input of the last reply, which is what the client's percentage counts.
	Used       int64 // With its output, which is what the thresholds count.
	Percent    int64
	HasPercent bool

	Auto  compaction.Result
	Trust compaction.Trust // In Auto.

	Rule  compaction.IdleRule
	Idle  compaction.Idle
	Cache Cache

	// Compacted is the last compaction, until a reply to the user's next prompt makes it old news.
	Compacted transcript.Record

	Hold        compaction.Hold // None unless it is in force.
	Pins        int
	HoldProblem error // Why a stored hold and pins won't work.
}

// Cache is the prompt cache that the next request would read.
type Cache struct {
	Known     bool
	Estimated bool          // It is worked out from the transcript.
	Left      time.Duration // Zero once it is cold.
	Resend    int64         // The tokens to send again once it is cold.
}

// Limit returns the size that the conversation can't outgrow, or zero when that is unknown.
func (s *State) Limit() int64 {
	switch {
	case s.Trust == compaction.Unknown:
		return 0
	case s.Auto.Mode == compaction.Threshold:
		return s.Auto.CompactsAt
	}
	return s.Auto.Model.Context
}

// Room returns the tokens left before the Limit.
func (s *State) Room() int64 { return max(0, s.Limit()-s.Used) }

// start returns what the settings and the transcript say, with or without a payload.
func start(config compaction.Config, tail transcript.Tail) (State, compaction.Session) {
	s := State{Rule: config.IdleRule(), Compacted: tail.Boundary}
	if !tail.JustCompacted() {
		s.Compacted = tail.TurnBoundary
	}
	return s, compaction.Session{
		Requested: tail.Requested, Replied: tail.Reply.Time,
		CompactedIdle: tail.IdleNotice, Broken: tail.Broken, OpenSince: tail.OpenSince,
	}
}

// recordedCache returns the cache as the last reply left it. A side request, which a transcript
// doesn't show, may have kept it warm for longer.
func recordedCache(tail transcript.Tail, now time.Time, tokens int64) Cache {
	if tail.CacheLife == 0 || tail.Requested.IsZero() {
		return Cache{}
	}
	left := tail.Requested.Add(tail.CacheLife).Sub(now)
	return Cache{Known: true, Estimated: true, Left: min(max(0, left), tail.CacheLife), Resend: tokens}
}
