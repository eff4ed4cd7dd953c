package holds

import (
	"math"
	"path/filepath"
	"slices"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/transcript"
)

// Read returns a session's entry, which is zero when nothing is stored or there is an error.
//
// A session without a file has the entry of the one that it was copied or moved from. For a copy that
// is still the entry of that moment, since Update gives each copy a file before it changes the original's.
func (s Store) Read(session Session) (Entry, error) {
	if !s.Accepts(session.ID) {
		return Entry{}, nil
	}
	entry, found, err := s.own(session.ID)
	if found || !host.Exists(s.Dir()) || s.marked(session.ID, tracedSuffix) {
		return entry, err
	}
	entry, err = s.inherited(session, nil)
	if err == nil && entry.IsEmpty() && transcript.ReadFirst(session.Transcript).UUID != "" {
		s.mark(session.ID, tracedSuffix)
	}
	return entry, err
}

// inherited returns the entry of the nearest ancestor that has a file. passed are the sessions on the way there.
func (s Store) inherited(session Session, passed []string) (Entry, error) {
	parent := s.parentOf(session)
	if !s.Accepts(parent) || slices.Contains(passed, parent) {
		return Entry{}, nil
	}
	entry, found, err := s.own(parent)
	if !found {
		path, _ := transcript.Find(s.ConfigDir, parent, "")
		entry, err = s.inherited(Session{parent, path}, append(passed, parent))
	}
	entry.Transcript = session.Transcript
	entry.From = parent
	return entry, err
}

// parentOf follows the trails that the client leaves. --fork-session leaves none, so there the hook calls Copy.
func (s Store) parentOf(session Session) string {
	// A move is known from the old transcript. It comes first, since a moved branch still names its original.
	if earlier := s.movedFrom(session.ID); earlier != "" {
		return earlier
	}
	return transcript.ReadFirst(session.Transcript).CopiedFrom
}

// movedFrom returns the latest of a conversation's earlier IDs that has a file, or "".
func (s Store) movedFrom(sessionID string) (latest string) {
	fewest := math.MaxInt
	for _, candidate := range s.Transcripts() {
		moves := slices.Index(s.successors(candidate), sessionID)
		if moves >= 0 && moves < fewest {
			latest = candidate.ID
			fewest = moves
		}
	}
	return latest
}

// successors returns the IDs that a session has moved to, one after another.
func (s Store) successors(session Session) []string {
	var ids []string
	for path := session.Transcript; ; {
		next := transcript.ReadTail(path).MovedTo
		if !s.Accepts(next) || slices.Contains(ids, next) {
			return ids
		}
		ids = append(ids, next)
		path = filepath.Join(filepath.Dir(path), next+transcript.Suffix)
	}
}

// branches returns the sessions that were copied from this one, and still inherit from it.
func (s Store) branches(session Session) []Session {
	if session.Transcript == "" {
		return nil
	}
	var branches []Session
	for _, path := range transcript.In(filepath.Dir(session.Transcript)) {
		id := transcript.SessionOf(path)
		if !s.Accepts(id) || id == session.ID || s.hasFile(id) {
			continue
		}
		if transcript.ReadFirst(path).CopiedFrom == session.ID && s.movedFrom(id) == "" {
			branches = append(branches, Session{id, path})
		}
	}
	return branches
}
