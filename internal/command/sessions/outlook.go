package sessions

import (
	"strings"
	"time"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/compaction"
	"github.com/cc-ls/cc-ls/internal/claude/transcript"
	"github.com/cc-ls/cc-ls/internal/session/status"
)

// idleText says what will become of the session if it is left alone.
func (s *Session) idleText() string {
	outlook := s.outlook()
	if !s.Held() {
		return outlook
	}
	held := "held" + s.holdEnd()
	if s.Warmth.Asked && !s.Warmth.Kept() {
		held += ", not warm"
	}
	switch {
	case s.Idle.State == compaction.IdleCounting && s.countdown() > 0:
		return held + ", but not this turn: " + outlook
	case s.Idle.State != compaction.IdleHeld:
		return held + "; " + strings.TrimPrefix(outlook, "no: ")
	case s.countdown() > 0:
		return held + "; then compacts at " + s.clock(s.deadline())
	}
	return held
}

func (s *Session) holdEnd() string {
	switch {
	case s.Hold.Until.IsZero():
		return ""
	case s.Warmth.Kept():
		return ", warm until " + s.clock(s.Hold.Until)
	}
	return " until " + s.clock(s.Hold.Until)
}

func (s *Session) outlook() string {
	state := s.Idle.State
	switch {
	case s.Idle.Pending:
		return "summarised at ~" + s.clock(s.deadline()) + "; the next prompt applies it"
	case state == compaction.IdleCompacted:
		return "compacted" + s.compactionDetails()
	case state == compaction.IdleUnsupported && !s.Rule.Supported:
		return "no: not before " + catalog.FirstIdleCompaction.String()
	case state == compaction.IdleUnsupported:
		return "no: not in this kind of session"
	case state == compaction.IdleOff:
		return "no: " + s.Idle.Reason
	case state == compaction.IdleBelowMinimum:
		return "no: under " + status.Size(s.Rule.Minimum)
	case state == compaction.IdleShortCache:
		return "no: the cache lasts " + catalog.ShortCacheTTL
	case s.Idle.InFlight && s.wentIdleSince(s.Tail.OpenSince): // Esc before any reply leaves no record.
		return "not until the next turn ends"
	case s.Idle.InFlight:
		return "not until this turn ends"
	case s.countdown() > 0 || s.due():
		return s.countdownText()
	case state == compaction.IdleDue:
		return "no: skipped at " + s.clock(s.deadline())
	case state == compaction.IdleCold:
		return "no: the cache is cold, " + s.sizeText() + " to resend"
	case s.transcript != "" && s.Tail.Reply.Kind != transcript.Reply:
		return "no countdown: found no reply"
	}
	return "not until the next turn ends"
}

func (s *Session) wentIdleSince(then time.Time) bool {
	return s.Status == "idle" && s.StatusSince.After(then)
}

func (s *Session) countdownText() string {
	text := "in " + status.Minutes(s.countdown()) + ", at " + s.clock(s.deadline())
	switch {
	case s.due() && s.defers():
		text = "now, unless you reply by ~" + s.clock(s.now.Add(s.Cache.Left))
	case s.due():
		text = "now"
	case s.WaitingFor == "dialog open": // The client skips the compaction while one is.
		text += ", if its dialog is closed"
	}
	if s.Unsure() {
		return "maybe " + text
	}
	return text
}

// compactionDetails follows the word "compacted".
func (s *Session) compactionDetails() string {
	if s.Compacted.Before == 0 {
		return ""
	}
	return " at " + s.clock(s.Compacted.Time) + ", from " + status.Size(s.Compacted.Before)
}

func (s *Session) clock(at time.Time) string { return status.Clock(at, s.now) }
