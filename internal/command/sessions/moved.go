package sessions

import (
	"path/filepath"

	"github.com/cc-ls/cc-ls/internal/claude/transcript"
	"github.com/cc-ls/cc-ls/internal/session/holds"
	"github.com/cc-ls/cc-ls/internal/session/registry"
)

// A conversation that has gone to the background has a new ID, but no transcript until its next turn.

// traceMove finds the old ID when no parked client tells it, as after /background or closing the terminal.
func (s *Session) traceMove() {
	if !s.Background || s.MovedFrom != nil || transcript.ReadFirst(s.transcript).UUID != "" {
		return
	}
	project := filepath.Join(transcript.ProjectsDir(s.host.ConfigDir()), transcript.FolderName(s.Folder))
	for _, path := range transcript.In(project) {
		if transcript.ReadTail(path).MovedTo == s.SessionID {
			s.MovedFrom = &registry.Record{SessionID: transcript.SessionOf(path), Folder: s.Folder}
			return
		}
	}
}

// beforeMove returns the old ID for as long as only that one has a transcript.
func (s *Session) beforeMove() (holds.Session, bool) {
	if s.MovedFrom == nil || transcript.ReadFirst(s.transcript).UUID != "" {
		return holds.Session{}, false
	}
	path, _ := transcript.Find(s.host.ConfigDir(), s.MovedFrom.SessionID, s.Folder)
	return holds.Session{ID: s.MovedFrom.SessionID, Transcript: path}, path != ""
}

// updateOldID gives the old ID the same hold and pins, since it is the one that --resume would open.
func (s *Session) updateOldID() error {
	old, found := s.beforeMove()
	if !found {
		return nil
	}
	return storeOf(s.host).Update(old, func(entry *holds.Entry) error {
		entry.Hold = s.Stored().Hold
		entry.Pins = s.Stored().Pins
		return nil
	})
}
