package compaction

import "time"

// Hold keeps a session from compacting while idle. The zero Hold is none.
type Hold struct {
	Since time.Time
	Until time.Time // Zero for no end.
}

// Active reports whether there is a hold that has not run out at that time.
func (h Hold) Active(at time.Time) bool {
	return !h.Since.IsZero() && (h.Until.IsZero() || at.Before(h.Until))
}

// Timed reports whether the client has set a timer for this turn, so that Left has a meaning.
func (i Idle) Timed() bool { return i.State == IdleCounting || i.State == IdleDue || i.Pending }

// Under returns the state of the same session under a hold. spared says that the hold is known
// to have stopped this turn's compaction, and cold that the prompt cache has expired.
func (i Idle) Under(hold Hold, now time.Time, spared, cold bool) Idle {
	if !i.Timed() {
		return i
	}
	deadline := now.Add(i.Left)
	tooLate := hold.Since.After(deadline) && !hold.Since.After(now)
	stopped := spared || (hold.Active(deadline) && !tooLate)
	held := Idle{State: IdleHeld, Reason: "the session is held", InFlight: i.InFlight}
	switch {
	case !stopped && i.State == IdleCounting && hold.Active(now):
		held.Reason = "the session is held, but the hold ends before the deadline"
		held.Left = i.Left
	case !stopped:
		return i
	case cold:
		held.State = IdleCold
		held.Reason = cacheExpired
	case !hold.Active(now):
		held.State = IdleWaiting
		held.Reason = "a hold stopped it, and no turn has ended since"
	}
	return held
}
