package holds

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

const newSuffix = ".new"

// Update changes a session's entry. Nothing is written if the file can't be read or change fails.
func (s Store) Update(sessionID string, change func(*Entry) error) error {
	path, err := s.path(sessionID, entrySuffix)
	if err != nil {
		return err
	}
	unlock, err := s.lock()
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
		return despiteReaders(func() error { return removeIfThere(path) })
	}
	text, err := encode(entry)
	if err != nil {
		return err
	}
	return replace(path, text)
}

// lock waits for the other writers. The system lifts the lock of one that dies.
func (s Store) lock() (unlock func(), err error) {
	const patience, pause = 20 * time.Second, 2 * time.Millisecond
	if err := os.MkdirAll(s.Dir(), 0o700); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(filepath.Join(s.Dir(), ".lock"), os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	}
	for deadline := time.Now().Add(patience); ; time.Sleep(pause) {
		if err = tryLock(file); err == nil {
			return func() { _ = file.Close() }, nil
		}
		if !errors.Is(err, errLocked) || time.Now().After(deadline) {
			_ = file.Close()
			return nil, fmt.Errorf("can't lock %s: %w", file.Name(), err)
		}
	}
}

// replace needs the lock, since it always writes through the same second name.
func replace(path string, text []byte) error {
	file, err := os.OpenFile(path+newSuffix, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(text)
	if err = errors.Join(err, file.Sync(), file.Close()); err == nil {
		err = despiteReaders(func() error { return os.Rename(file.Name(), path) })
	}
	if err != nil {
		_ = os.Remove(file.Name())
	}
	return err
}

func removeIfThere(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
