package status

import (
	"time"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/settings"
	"github.com/cc-ls/cc-ls/internal/claude/transcript"
	"github.com/cc-ls/cc-ls/internal/session/holds"
)

// AddHoldAndPins adds what the user has stored for the session, provided that it will work.
func (s *State) AddHoldAndPins(h host.Host, layers *settings.Layers, sessionID string, tail transcript.Tail, now time.Time) {
	store := holds.Store{ConfigDir: h.ConfigDir()}
	if !store.Accepts(sessionID) {
		return
	}
	entry, err := store.Read(sessionID)
	if err == nil && (entry.Hold.Active(now) || len(entry.Pins) > 0) {
		err = layers.OwnHooks(h)
	}
	if s.HoldProblem = err; err != nil {
		entry = holds.Entry{}
	}
	if s.Pins = len(entry.Pins); entry.Hold.Active(now) {
		s.Hold = entry.Hold
	}
	spared := s.Idle.Timed() && s.Idle.Left <= 0 && store.Spared(sessionID, tail.Reply.Time)
	if !spared && !s.Idle.InFlight && tail.Reply.Kind == transcript.Reply && !tail.AtRest {
		return // Without proof that the turn has ended, the hook lets its compaction go.
	}
	s.Idle = s.Idle.Under(entry.Hold, now, spared, s.Cache.Left == 0)
}

// Held reports whether a hold is in force, whether or not there is a countdown for it to stop.
func (s *State) Held() bool { return !s.Hold.Since.IsZero() }
