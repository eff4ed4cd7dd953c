package sessions

import (
	"time"

	"github.com/cc-ls/cc-ls/internal/session/status"
)

// Warnings remembers, for each session, the request whose countdown the user has been warned of.
type Warnings map[string]time.Time

// Due reports whether a countdown in the list has reached its last minutes, once for each countdown.
func (w Warnings) Due(l *List) bool {
	due := false
	for _, s := range l.Sessions {
		if s.inLastMinutes() && !w[s.SessionID].Equal(s.Tail.Requested) {
			w[s.SessionID] = s.Tail.Requested
			due = true
		}
	}
	return due
}

func (s *Session) inLastMinutes() bool {
	return s.countdown() > 0 && s.countdown() <= status.LastMinutes
}
