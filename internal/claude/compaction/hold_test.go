package compaction

import (
	"testing"
	"time"
)

func TestUnderAHold(t *testing.T) {
	now := time.Unix(1_000_000, 0)
	hold := func(since, until time.Duration) Hold {
		return Hold{Since: now.Add(since * time.Minute), Until: now.Add(until * time.Minute)}
	}
	counting := Idle{State: IdleCounting, Left: 30 * time.Minute}
	due := Idle{State: IdleDue, Left: -2 * time.Minute}
	pending := Idle{State: IdleCompacted, Pending: true, Left: -time.Hour}
	for name, c := range map[string]struct {
		idle         Idle
		hold         Hold
		spared, cold bool
		want         IdleState
		left         time.Duration
	}{
		"no hold":                    {idle: counting, want: IdleCounting, left: counting.Left},
		"no end":                     {idle: counting, hold: Hold{Since: now}, want: IdleHeld},
		"ends after the deadline":    {idle: counting, hold: hold(0, 31), want: IdleHeld},
		"ends before the deadline":   {idle: counting, hold: hold(0, 29), want: IdleHeld, left: counting.Left},
		"has run out":                {idle: counting, hold: hold(-9, 0), want: IdleCounting, left: counting.Left},
		"nothing to stop":            {idle: Idle{State: IdleBelowMinimum}, hold: hold(0, 99), want: IdleBelowMinimum},
		"in time":                    {idle: due, hold: hold(-3, 99), want: IdleHeld},
		"too late":                   {idle: due, hold: hold(-1, 99), want: IdleDue, left: due.Left},
		"lifted after it had worked": {idle: due, spared: true, want: IdleWaiting},
		"editor, in time":            {idle: pending, hold: hold(-61, 99), cold: true, want: IdleCold},
		"editor, too late":           {idle: pending, hold: hold(-59, 99), cold: true, want: IdleCompacted, left: pending.Left},
		"editor, lifted afterwards":  {idle: pending, spared: true, cold: true, want: IdleCold},
	} {
		if got := c.idle.Under(c.hold, now, c.spared, c.cold); got.State != c.want || got.Left != c.left {
			t.Errorf("%s: got %+v, want %s with %v left", name, got, c.want, c.left)
		}
	}
}
