package compaction

import (
	"time"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// IdleState says where a session stands with idle compaction.
type IdleState string

// The states, in the order in which they are tried.
const (
	IdleUnsupported  IdleState = "unsupported"
	IdleCompacted    IdleState = "compacted"
	IdleOff          IdleState = "off"
	IdleWaiting      IdleState = "waiting" // No timer can fire until another turn ends normally.
	IdleShortCache   IdleState = "short-cache"
	IdleCold         IdleState = "cold"
	IdleBelowMinimum IdleState = "below-floor"
	IdleDue          IdleState = "due"
	IdleCounting     IdleState = "counting"
	IdleHeld         IdleState = "held" // Only Idle.Under gives it, in place of the last two.
)

const cacheExpired = "the prompt cache has expired"

// Session is what can be seen of a running main conversation. What is unknown is zero.
type Session struct {
	Tokens int64 // Of the last reply, input and output. Zero after a compaction.

	CacheTTL     string // Empty until this process has had a reply.
	CacheExpires time.Time

	Requested, Replied time.Time // Of the last reply.
	ModelChanged       bool      // Since the last reply.
	Rewound            bool      // Since the last reply.
	CompactedIdle      bool      // Since the last reply.
	Broken             bool      // Esc, an API error or a hook on a tool call ended the last turn.
	OpenSince          time.Time // The last sign of life of a turn that has not ended.

	Slept time.Duration // Since the last turn. The client's timer doesn't count it.
}

// Idle is the state of a session at one moment.
type Idle struct {
	State    IdleState
	Reason   string        // Why there is no countdown, as a phrase.
	Left     time.Duration // Until the deadline, when counting, due, pending, or held for less than that.
	Pending  bool          // The summary should have been written, and the next prompt will apply it.
	InFlight bool          // A turn is under way, and its end will restart the clock.
}

// At returns the state of the session at now.
func (r IdleRule) At(now time.Time, s Session) Idle {
	// Esc before the first word of a reply leaves no record, so such a turn would stay open for ever.
	idle := Idle{InFlight: !s.OpenSince.IsZero() && now.Sub(s.OpenSince) < catalog.LongCache}
	idle.State, idle.Reason = r.state(now, s)
	idle.Pending = idle.State == IdleCompacted && !s.CompactedIdle
	if idle.Timed() {
		idle.Left = s.deadline().Sub(now)
	}
	return idle
}

func (r IdleRule) state(now time.Time, s Session) (IdleState, string) {
	switch {
	case !r.Supported:
		return IdleUnsupported, "idle compaction needs Claude Code " + catalog.FirstIdleCompaction.String()
	case r.Manner == catalog.NeverCompacts:
		return IdleUnsupported, "this kind of session never compacts while idle"
	case s.CompactedIdle:
		return IdleCompacted, "it has already compacted while idle"
	case r.OffBy.IsSet():
		return IdleOff, r.OffBy.Name + " is " + r.OffBy.Value
	case s.CacheTTL == "":
		return IdleWaiting, "no turn has ended since the session started"
	case s.Rewound:
		return IdleWaiting, "no turn has ended since the conversation was rewound"
	case s.Tokens == 0:
		return IdleWaiting, "no turn has ended since the last compaction"
	case s.ModelChanged:
		return IdleWaiting, "the model has changed since the last reply"
	case s.Broken:
		return IdleWaiting, "the last turn did not end normally"
	case s.CacheTTL != catalog.LongCacheTTL:
		return IdleShortCache, "the prompt cache lasts " + s.CacheTTL + ", not " + catalog.LongCacheTTL
	case s.Slept > catalog.IdleLateness && now.Before(s.CacheExpires):
		return IdleWaiting, "the machine has slept since the last turn"
	case r.summaryWaits(now, s):
		return IdleCompacted, "the next prompt applies a summary that was written while idle"
	case !now.Before(s.CacheExpires):
		return IdleCold, cacheExpired
	case s.Tokens < r.Minimum:
		return IdleBelowMinimum, "the conversation is smaller than the minimum"
	case !now.Before(s.deadline()):
		return IdleDue, "the deadline has passed"
	}
	return IdleCounting, ""
}

// summaryWaits reports whether a client that leaves no record will apply the summary that it wrote at
// the deadline. It drops the summary if the next prompt finds the cache still warm.
func (r IdleRule) summaryWaits(now time.Time, s Session) bool {
	written := r.Manner == catalog.CompactsLater && s.Tokens >= r.Minimum && s.OpenSince.IsZero()
	return written && s.Slept <= catalog.IdleLateness && !now.Before(s.CacheExpires)
}

func (s Session) deadline() time.Time {
	const rounding = 2 * time.Second
	start := s.CacheExpires.Add(-catalog.LongCache)
	// A side request, such as a recap, moves the cache's expiry and not the timer.
	if !s.Replied.IsZero() && !s.Requested.IsZero() && start.Sub(s.Replied) > rounding {
		start = s.Requested
	}
	return start.Add(catalog.IdleDelay)
}
