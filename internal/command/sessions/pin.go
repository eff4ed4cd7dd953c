package sessions

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/secret"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/command/install"
	"github.com/cc-ls/cc-ls/internal/session/holds"
	"github.com/cc-ls/cc-ls/internal/session/registry"
)

// CheckIsNote refuses a note that names an open session, as the argument of hold does. rest is what
// the user wrote after it.
func CheckIsNote(h host.Host, note string, rest []string) error {
	records, _ := registry.Read(h.ConfigDir()) // What is wrong with it is said when the session is looked for.
	found := named(note, records.Open)
	isOnlyStartOfID := len(note) < shortIDLength && !slices.ContainsFunc(found, hasName(note))
	if len(found) == 0 || isOnlyStartOfID {
		return nil
	}
	text := asArgument(cmp.Or(strings.Join(rest, " "), "NOTE"))
	return fmt.Errorf(
		"%s is a session, so nothing was changed. To pin a note to it, run: cc-ls pin --session %s %s",
		source.Quote(note), asArgument(note), text)
}

func hasName(name string) test {
	return func(r registry.Record) bool {
		return strings.EqualFold(r.Name, name) || (r.MovedFrom != nil && strings.EqualFold(r.MovedFrom.Name, name))
	}
}

// Pin gives the session a note, in place of its others if replace is set. It returns lines for the user.
func (s *Session) Pin(text string, replace bool) ([]string, error) {
	if err := install.CheckHooks(s.host, s.Layers); err != nil {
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
	lines := []string{
		fmt.Sprintf("Pinned to %s, which has %s.", s.label(), source.Count(s.Pins, "pin")),
		"Claude reads a pin at each compaction, until /clear. If it applies before then, say it in the chat too.",
	}
	return append(lines, s.hookAdvice()...), nil
}

// RemovePins takes away the pins that ListPins gives those numbers. It returns lines for the user.
func (s *Session) RemovePins(numbers []int) ([]string, error) {
	var removed []string
	err := s.update(func(entry *holds.Entry) error {
		for _, number := range numbers {
			if number < 1 || number > len(entry.Pins) {
				pins := source.Count(len(entry.Pins), "pin")
				return fmt.Errorf("%s has %s, so there is no pin %d", s.label(), pins, number)
			}
		}
		var kept []string
		for i, pin := range entry.Pins {
			if slices.Contains(numbers, i+1) {
				removed = append(removed, source.Quote(secret.Hide(pin)))
			} else {
				kept = append(kept, pin)
			}
		}
		entry.Pins = kept
		return nil
	})
	if err != nil {
		return nil, err
	}
	left := source.Count(len(s.Stored().Pins), "pin")
	return []string{fmt.Sprintf("Removed %s from %s, which has %s.", source.All(removed), s.label(), left)}, nil
}

// ClearPins removes the session's pins. It returns lines for the user.
func (s *Session) ClearPins() ([]string, error) {
	removed := 0
	err := s.update(func(entry *holds.Entry) error {
		removed = len(entry.Pins)
		entry.Pins = nil
		return nil
	})
	if err != nil {
		return nil, err
	}
	return []string{fmt.Sprintf("Removed %s from %s.", source.Count(removed, "pin"), s.label())}, nil
}

// ListPins returns the session's pins as lines for the user.
func (s *Session) ListPins() ([]string, error) {
	entry, err := storeOf(s.host).Read(s.key())
	if err != nil {
		return nil, err
	}
	if len(entry.Pins) == 0 {
		return []string{s.label() + " has no pins."}, nil
	}
	lines := []string{fmt.Sprintf("%s has %s:", s.label(), source.Count(len(entry.Pins), "pin"))}
	for i, pin := range entry.Pins {
		margin := strconv.Itoa(i+1) + ". "
		for line := range strings.SplitSeq(secret.Hide(pin), "\n") {
			lines = append(lines, margin+line)
			margin = strings.Repeat(" ", len(margin))
		}
	}
	if s.HoldProblem != nil {
		lines = append(lines, "They are not in force: "+s.HoldProblem.Error())
	}
	return lines, nil
}
