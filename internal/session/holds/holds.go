// Package holds stores what a user has asked for one conversation: a hold, and pins.
//
// A session has one file, which is replaced whole, so that readers need no lock. Writers take
// turns. A session that began as a copy of another, and has no file yet, has what that one has.
// docs/dev/formats.md gives the format, which every later release must read.
package holds

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"
	"unicode/utf8"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/compaction"
	"github.com/cc-ls/cc-ls/internal/claude/transcript"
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
	From       string // The session that it began as a copy of.
	Hold       compaction.Hold
	Pins       []string
}

// IsEmpty reports whether the entry has neither a hold, even one that has run out, nor a pin.
func (e Entry) IsEmpty() bool { return e.Hold.Since.IsZero() && len(e.Pins) == 0 }

// Describe names what the entry has at now, as "hold and 2 pins", or is empty.
func (e Entry) Describe(now time.Time) string {
	var parts []string
	if e.Hold.Active(now) {
		parts = append(parts, "hold")
	}
	if len(e.Pins) > 0 {
		parts = append(parts, source.Count(len(e.Pins), "pin"))
	}
	return source.All(parts)
}

// Session is one ID of a conversation, and where its transcript is, if it has one.
type Session struct{ ID, Transcript string }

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
		return fmt.Errorf(
			"the session's pins would take %s bytes, and the limit is %s; shorten the text, or make room with cc-ls pin --remove",
			source.Thousands(size), source.Thousands(MaxPinBytes))
	case len(e.Pins) >= MaxPins:
		return fmt.Errorf("the session has %d pins, which is the limit; make room with cc-ls pin --remove", MaxPins)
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

// path needs an ID that the store accepts.
func (s Store) path(sessionID, suffix string) string { return filepath.Join(s.Dir(), sessionID+suffix) }

func (s Store) hasFile(sessionID string) bool { return host.Exists(s.path(sessionID, entrySuffix)) }

// own returns the entry in the session's own file, and whether there is such a file.
func (s Store) own(sessionID string) (entry Entry, found bool, err error) {
	const limit = 1 << 20
	path := s.path(sessionID, entrySuffix)
	text, err := host.ReadFile(path, limit)
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR):
		return Entry{}, false, nil
	case err != nil:
		return Entry{}, true, err
	}
	entry, err = decode(text)
	if err != nil {
		return Entry{}, true, fmt.Errorf("%s %w", path, err)
	}
	return entry, true, nil
}

// withSuffix returns the IDs of the sessions that have such a file.
func (s Store) withSuffix(suffix string) []string {
	files, _ := os.ReadDir(s.Dir()) // Most users have no such folder.
	var ids []string
	for _, file := range files {
		id, has := strings.CutSuffix(file.Name(), suffix)
		if has && s.Accepts(id) {
			ids = append(ids, id)
		}
	}
	return ids
}

// Transcripts returns where the sessions that have a file were last seen.
func (s Store) Transcripts() []Session {
	var sessions []Session
	for _, id := range s.withSuffix(entrySuffix) {
		entry, _, _ := s.own(id)
		if !host.Exists(entry.Transcript) {
			entry.Transcript, _ = transcript.Find(s.ConfigDir, id, "")
		}
		sessions = append(sessions, Session{id, entry.Transcript})
	}
	return sessions
}
