package sessions

import (
	"fmt"
	"strings"

	"github.com/cc-ls/cc-ls/internal/command/install"
	"github.com/cc-ls/cc-ls/internal/session/holds"
)

// Pin gives the session a note, in place of its others if replace is set. It returns lines for the user.
func (s *Session) Pin(text string, replace bool) ([]string, error) {
	if err := install.CheckHooks(s.host, s.layers); err != nil {
		return nil, fmt.Errorf("can't pin to %s: %w", s.label(), err)
	}
	err := s.update(func(entry *holds.Entry) error {
		if replace {
			entry.Pins = nil
		}
		return entry.AddPin(text)
	})
	if err != nil {
		return nil, err
	}
	return []string{
		fmt.Sprintf("Pinned to %s, which has %s.", s.label(), count(s.Pins, "pin")),
		"Claude reads a pin at each compaction. If it applies before then, say it in the chat too.",
	}, nil
}

// ClearPins removes the session's pins. It returns lines for the user.
func (s *Session) ClearPins() ([]string, error) {
	removed := 0
	err := s.update(func(entry *holds.Entry) error {
		removed, entry.Pins = len(entry.Pins), nil
		return nil
	})
	if err != nil {
		return nil, err
	}
	return []string{fmt.Sprintf("Removed %s from %s.", count(removed, "pin"), s.label())}, nil
}

// ListPins returns the session's pins as lines for the user.
func (s *Session) ListPins() ([]string, error) {
	entry, err := s.store().Read(s.SessionID)
	if err != nil {
		return nil, err
	}
	if len(entry.Pins) == 0 {
		return []string{s.label() + " has no pins."}, nil
	}
	lines := []string{fmt.Sprintf("%s has %s:", s.label(), count(len(entry.Pins), "pin"))}
	for _, pin := range entry.Pins {
		mark := "- "
		for line := range strings.SplitSeq(pin, "\n") {
			lines, mark = append(lines, mark+line), "  "
		}
	}
	if s.HoldProblem != nil {
		lines = append(lines, "They are not in force: "+s.HoldProblem.Error())
	}
	return lines, nil
}
