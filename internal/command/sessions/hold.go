package sessions

import (
	"errors"
	"fmt"
	"time"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/compaction"
	"github.com/cc-ls/cc-ls/internal/claude/settings"
	"github.com/cc-ls/cc-ls/internal/command/install"
	"github.com/cc-ls/cc-ls/internal/session/holds"
)

// update changes what is stored for the session, and then its state.
func (s *Session) update(change func(*holds.Entry) error) error {
	err := storeOf(s.host).Update(s.key(), change)
	s.observe()
	if err != nil {
		return err
	}
	return s.updateOldID()
}

// ForEach does something to every session, whatever fails, and gathers the lines for the user.
func (l *List) ForEach(do func(*Session) ([]string, error)) ([]string, error) {
	if len(l.Sessions) == 0 {
		return nil, errors.New("no Claude Code session is open")
	}
	var all []string
	var problems []error
	for _, s := range l.Sessions {
		lines, err := do(s)
		all = append(all, lines...)
		problems = append(problems, err)
	}
	if l.elsewhere > 0 {
		all = append(all, "Left out: "+l.elsewhereText())
	}
	return all, errors.Join(problems...)
}

// StartHold holds the session until that time, or with no end for zero. It returns lines for the user.
func (s *Session) StartHold(until time.Time) ([]string, error) {
	if err := s.hold(until); err != nil {
		return nil, err
	}
	return s.describeHold(), nil
}

// StartWarmHold is StartHold that also keeps the prompt cache warm.
func (s *Session) StartWarmHold(until time.Time) ([]string, error) {
	if err := s.checkWarm(until); err != nil {
		return nil, fmt.Errorf("can't keep %s warm, and changed nothing: %w", s.label(), err)
	}
	if err := s.hold(until); err != nil {
		return nil, err
	}
	if err := s.allowWarm(); err != nil {
		return nil, fmt.Errorf("%s is held, but not kept warm: %w", s.label(), err)
	}
	return s.describeHold(), nil
}

func (s *Session) hold(until time.Time) error {
	if err := install.CheckHooks(s.host, s.Layers); err != nil {
		return fmt.Errorf("can't hold %s: %w", s.label(), err)
	}
	if err := s.forbidWarm(); err != nil {
		return err
	}
	return s.update(func(entry *holds.Entry) error {
		s.noteIfShortened(entry.Hold, until)
		if !entry.Hold.Active(s.now) {
			entry.Hold.Since = s.now
		}
		entry.Hold.Until = until
		return nil
	})
}

// noteIfShortened is for hold --all, which can cut short a hold that the user has forgotten.
func (s *Session) noteIfShortened(old compaction.Hold, until time.Time) {
	switch {
	case until.IsZero() || !old.Active(until):
	case old.Until.IsZero():
		s.longerHold = "with no end"
	default:
		s.longerHold = "until " + s.clock(old.Until)
	}
}

func (s *Session) describeHold() []string {
	holding := "Holding " + s.label() + s.holdEnd() + ". "
	shortfall := s.holdShortfall()
	lines := []string{holding + shortfall}
	if shortfall == "" {
		lines[0] += "It won't compact while idle, but still will when it is full."
	}
	if s.longerHold != "" {
		lines = append(lines, "That replaces a hold "+s.longerHold+".")
	}
	switch {
	case s.Warmth.Asked:
		lines = append(lines, s.describeWarmth()...)
	case shortfall == "" && s.Tokens > 0:
		lines = append(lines, "The cost: "+s.sizeText()+" to resend once the cache is cold.")
	}
	if s.offersUndo() {
		lines = append(lines, "To go on from before the compaction, run: "+s.undoCommand())
	}
	if s.Rule.Supported && s.Layers.Version < catalog.HookNamesSubagent && s.Report() == nil {
		before := "Before Claude Code " + catalog.HookNamesSubagent.String()
		lines = append(lines, before+", a hold gives way while a background subagent is running.")
	}
	return append(lines, s.hookAdvice()...)
}

// holdShortfall says why the hold changes nothing about this turn, or is empty.
func (s *Session) holdShortfall() string {
	state := s.Idle.State
	coming := "the idle compaction at " + s.clock(s.deadline())
	switch {
	case s.due() && s.defers():
		return "The summary is already written: to have it dropped, reply by " + s.clock(s.now.Add(s.Cache.Left)) + "."
	case s.Idle.Pending || s.due():
		return "That is too late for the idle compaction of " + s.clock(s.deadline()) + ", but stops later ones."
	case s.offersUndo() && s.countdown() == 0:
		return "It has already compacted while idle" + s.compactionDetails() + ". The hold stops later ones."
	case s.countdown() > 0 && state != compaction.IdleHeld:
		const cause = "The last turn did not end with a finished reply, so "
		return cause + coming + " may still come, unless you send a prompt."
	case s.countdown() > 0:
		return "That ends before " + coming + ", which will still come."
	case state == compaction.IdleUnsupported || state == compaction.IdleOff || state == compaction.IdleShortCache:
		return "It would not compact while idle anyway: " + s.Idle.Reason + "."
	}
	return ""
}

// hookAdvice is for a user who has only the two hooks that a hold can't do without.
func (s *Session) hookAdvice() []string {
	if s.Layers.HooksFor(s.host, settings.NewIDEvents) == nil {
		return nil
	}
	return []string{"For a copy made by --fork-session to keep its hold and pins, run: cc-ls hooks install"}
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
