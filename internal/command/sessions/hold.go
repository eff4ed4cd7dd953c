package sessions

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/compaction"
	"github.com/cc-ls/cc-ls/internal/command/install"
	"github.com/cc-ls/cc-ls/internal/session/holds"
	"github.com/cc-ls/cc-ls/internal/session/status"
)

// ParseLength reads how long a hold is to last, such as 90m, 8h or 2d.
func ParseLength(text string) (time.Duration, error) {
	length, err := time.ParseDuration(text)
	if digits, inDays := strings.CutSuffix(text, "d"); inDays {
		var days uint64
		days, err = strconv.ParseUint(digits, 10, 16)
		length = time.Duration(days) * 24 * time.Hour
	}
	if err != nil || length < time.Second {
		return 0, fmt.Errorf("can't read %s as a length of time; write it as 90m, 8h or 2d", source.Quote(text))
	}
	return length, nil
}

func (s *Session) store() holds.Store { return holds.Store{ConfigDir: s.host.ConfigDir()} }

// update changes what is stored for the session, and then its state.
func (s *Session) update(change func(*holds.Entry) error) error {
	err := s.store().Update(s.SessionID, func(entry *holds.Entry) error {
		entry.Transcript = s.transcript
		return change(entry)
	})
	s.observe()
	return err
}

// StartHold holds the session for that long, or with no end for zero. It returns lines for the user.
func (s *Session) StartHold(length time.Duration) ([]string, error) {
	if err := install.CheckHooks(s.host, s.layers); err != nil {
		return nil, fmt.Errorf("can't hold %s: %w", s.label(), err)
	}
	err := s.update(func(entry *holds.Entry) error {
		if !entry.Hold.Active(s.now) {
			entry.Hold.Since = s.now
		}
		if entry.Hold.Until = (time.Time{}); length > 0 {
			entry.Hold.Until = s.now.Add(length)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	shortfall := s.holdShortfall()
	lines := []string{"Holding " + s.label() + s.holdEnd() + ". " + cmp.Or(shortfall, "It won't compact while idle, but still will when it is full.")}
	if s.Tokens > 0 && shortfall == "" {
		lines = append(lines, "The cost: "+status.Size(s.Tokens)+" to resend once the cache is cold.")
	}
	if s.Rule.Supported && s.layers.Version < catalog.HookNamesSubagent {
		lines = append(lines, "Before Claude Code "+catalog.HookNamesSubagent.String()+", a hold gives way while a background subagent is running.")
	}
	return lines, nil
}

// holdShortfall says why the hold changes nothing about this turn, or is empty.
func (s *Session) holdShortfall() string {
	switch state := s.Idle.State; {
	case s.due() && s.defers():
		return "The summary is already written: to have it dropped, reply by " + s.clock(s.now.Add(s.Cache.Left)) + "."
	case s.Idle.Pending || s.due():
		return "That is too late for the idle compaction of " + s.clock(s.deadline()) + ", but stops later ones."
	case s.countdown() > 0 && state != compaction.IdleHeld:
		return "The last turn did not end with a finished reply, so the idle compaction at " + s.clock(s.deadline()) + " may still come, unless you send a prompt."
	case s.countdown() > 0:
		return "That ends before the idle compaction at " + s.clock(s.deadline()) + ", which will still come."
	case state == compaction.IdleUnsupported || state == compaction.IdleOff || state == compaction.IdleShortCache:
		return "It would not compact while idle anyway: " + s.Idle.Reason + "."
	}
	return ""
}

// EndHold lifts the session's hold. It returns lines for the user.
func (s *Session) EndHold() ([]string, error) {
	outcome := " was not held."
	err := s.update(func(entry *holds.Entry) error {
		if entry.Hold.Active(s.now) {
			outcome = " is no longer held."
		}
		entry.Hold = compaction.Hold{}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return []string{s.label() + outcome, "Idle compaction: " + s.idleText() + "."}, nil
}
