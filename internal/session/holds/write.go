package holds

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/cc-ls/cc-ls/internal/base/lock"
	"github.com/cc-ls/cc-ls/internal/base/source"
)

const newSuffix = ".new"

// Update changes a session's entry. Nothing is written if the file can't be read or change fails.
func (s Store) Update(session Session, change func(*Entry) error) error {
	return s.locked(session, func() error {
		before, err := s.Read(session)
		if err != nil {
			return err
		}
		after := before
		after.Pins = slices.Clone(before.Pins)
		after.Transcript = cmp.Or(session.Transcript, before.Transcript)
		if err := change(&after); err != nil {
			return err
		}
		for _, branch := range s.branches(session) {
			if err := s.bequeath(before, session, branch); err != nil {
				return err
			}
		}
		return s.write(session.ID, after)
	})
}

// Copy gives a new session what another has now, unless it has a file already.
func (s Store) Copy(from, to Session) error {
	return s.locked(to, func() error {
		entry, err := s.Read(from)
		if err != nil {
			return err
		}
		return s.bequeath(entry, from, to)
	})
}

// Settle gives a session that has inherited a hold or pins a file of its own, which outlasts the trail.
func (s Store) Settle(session Session) error {
	if s.hasFile(session.ID) {
		return nil
	}
	return s.Update(session, func(*Entry) error { return nil })
}

func (s Store) locked(session Session, do func() error) error {
	if !s.Accepts(session.ID) {
		return errors.New("nothing can be stored for the session " + source.Quote(session.ID))
	}
	unlock, err := lock.Take(filepath.Join(s.Dir(), ".lock"))
	if err != nil {
		return err
	}
	defer unlock()
	return do()
}

func (s Store) bequeath(entry Entry, from, to Session) error {
	if s.hasFile(to.ID) {
		return nil
	}
	entry.Transcript = to.Transcript
	entry.From = from.ID
	return s.write(to.ID, entry)
}

// write keeps the empty entry of a copy, which would else inherit again.
func (s Store) write(sessionID string, entry Entry) error {
	path := s.path(sessionID, entrySuffix)
	if entry.IsEmpty() && entry.From == "" {
		return robustio.RemoveAll(path)
	}
	text, err := encode(entry)
	if err != nil {
		return err
	}
	return replace(path, text)
}

// replace needs the lock, since it always writes through the same second name.
func replace(path string, text []byte) error {
	file, err := os.OpenFile(path+newSuffix, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(text)
	err = errors.Join(err, file.Sync(), file.Close())
	if err == nil {
		err = robustio.Rename(file.Name(), path) // Windows refuses for as long as the file is being read.
	}
	if err != nil {
		_ = os.Remove(file.Name())
	}
	return err
}
