// Package holds stores what a user has asked for one session: a hold, and pins.
//
// A session has one file, which is replaced whole, so that readers need no lock. Writers take
// turns. docs/sessions.md gives the format, which every later release must read.
package holds

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"unicode/utf8"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/compaction"
	"github.com/cc-ls/cc-ls/internal/session/registry"
)

// The limits on a session's pins. Together they keep a hook's output under the 10,000 characters
// that the client passes on whole.
const (
	MaxPins     = 20
	MaxPinBytes = 8000 // Of all its pins together.
)

// Entry is what is stored for one session.
type Entry struct {
	Transcript string // Where it was last seen, if it had one.
	Hold       compaction.Hold
	Pins       []string
}

// AddPin adds a pin, unless the entry has it already.
func (e *Entry) AddPin(text string) error {
	size := len(strings.Join(e.Pins, "")) + len(text)
	switch {
	case strings.TrimSpace(text) == "":
		return errors.New("the pin has no text")
	case !utf8.ValidString(text):
		return errors.New("the pin is not UTF-8 text")
	case slices.Contains(e.Pins, text):
		return nil
	case size > MaxPinBytes:
		return fmt.Errorf("the session's pins would take %s bytes, and the limit is %s; shorten the text, or make room with cc-ls pin --clear",
			source.Thousands(size), source.Thousands(MaxPinBytes))
	case len(e.Pins) >= MaxPins:
		return fmt.Errorf("the session has %d pins, which is the limit; make room with cc-ls pin --clear", MaxPins)
	}
	e.Pins = append(e.Pins, text)
	return nil
}

// Store holds the entries for one of the client's configuration folders.
type Store struct{ ConfigDir string }

// Dir returns the folder of the entries.
func (s Store) Dir() string { return filepath.Join(s.ConfigDir, "cc-ls", "sessions") }

const entrySuffix = ".json"

// Accepts reports whether an entry can be stored under that ID.
func (s Store) Accepts(sessionID string) bool {
	return s.ConfigDir != "" && registry.IsSessionID(sessionID)
}

func (s Store) path(sessionID, suffix string) (string, error) {
	if !s.Accepts(sessionID) {
		return "", errors.New("nothing can be stored for the session " + source.Quote(sessionID))
	}
	return filepath.Join(s.Dir(), sessionID+suffix), nil
}

// Read returns a session's entry, which is zero when nothing is stored or there is an error.
func (s Store) Read(sessionID string) (Entry, error) {
	const limit = 1 << 20
	path, err := s.path(sessionID, entrySuffix)
	if err != nil {
		return Entry{}, err
	}
	text, err := host.ReadFile(path, limit)
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR):
		return Entry{}, nil
	case err != nil:
		return Entry{}, err
	}
	entry, err := decode(text)
	if err != nil {
		return Entry{}, fmt.Errorf("%s %w", path, err)
	}
	return entry, nil
}
