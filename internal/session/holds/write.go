package holds

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/cc-ls/cc-ls/internal/base/lock"
)

const newSuffix = ".new"

// Update changes a session's entry. Nothing is written if the file can't be read or change fails.
func (s Store) Update(sessionID string, change func(*Entry) error) error {
	path, err := s.path(sessionID, entrySuffix)
	if err != nil {
		return err
	}
	unlock, err := lock.Take(filepath.Join(s.Dir(), ".lock"))
	if err != nil {
		return err
	}
	defer unlock()
	entry, err := s.Read(sessionID)
	if err != nil {
		return err
	}
	if err := change(&entry); err != nil {
		return err
	}
	if entry.Hold.Since.IsZero() && len(entry.Pins) == 0 {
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
	if err = errors.Join(err, file.Sync(), file.Close()); err == nil {
		err = robustio.Rename(file.Name(), path) // Windows refuses for as long as the file is being read.
	}
	if err != nil {
		_ = os.Remove(file.Name())
	}
	return err
}
