// Package userfile changes files that belong to the user, without losing an edit, a link or an owner.
package userfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/cc-ls/cc-ls/internal/base/host"
)

// Why a file is left alone.
var (
	ErrEdited   = errors.New("it was changed after cc-ls read it; run this again")
	ErrDeleted  = errors.New("it was deleted after cc-ls read it")
	ErrReadOnly = errors.New("it is read-only")
)

// Write replaces the text before, which the caller read from the file, with after. It writes
// through a symlink, and keeps the file's owner, group, mode, access lists, extended attributes and
// hard links. After an error the file is as it was, and the error names it.
func Write(path, before, after string) error {
	path = behindLink(path)
	info, err := unchanged(path, before)
	if err != nil {
		return leftAlone(path, err)
	}
	// A rename replaces a file that the user may not write, so ask the system first.
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return leftAlone(path, err)
	}
	defer file.Close()
	if err := replace(file, info, before, after); err != nil {
		return leftAlone(path, err)
	}
	return nil
}

// Create writes a file that did not exist when the caller looked, and the folders above it.
func Create(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if errors.Is(err, fs.ErrExist) {
		return leftAlone(path, ErrEdited)
	} else if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	if err = errors.Join(err, file.Close()); err != nil {
		_ = os.Remove(path)
	}
	return err
}

// Remove deletes a file, if it still holds the text that the caller read.
func Remove(path, before string) error {
	if _, err := unchanged(path, before); err != nil {
		return leftAlone(path, err)
	}
	return os.Remove(path)
}

// behindLink returns the file that a symlink leads to, or else path.
func behindLink(path string) string {
	if info, err := os.Lstat(path); err == nil && info.Mode()&fs.ModeSymlink != 0 {
		if target, err := filepath.EvalSymlinks(path); err == nil {
			return target
		}
	}
	return path
}

// unchanged describes the file, if it holds that text and may be written.
func unchanged(path, text string) (fs.FileInfo, error) {
	saved, err := host.ReadFile(path, int64(len(text)))
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, ErrDeleted
	case errors.Is(err, host.ErrTooLarge), err == nil && saved != text:
		return nil, ErrEdited
	case err != nil:
		return nil, err
	}
	info, err := os.Stat(path)
	if err == nil && info.Mode()&0o200 == 0 { // The system would let root write it.
		return nil, ErrReadOnly
	}
	return info, err
}

// leftAlone names the file once, and never the temporary one beside it.
func leftAlone(path string, err error) error {
	switch cause := err.(type) { //nolint:errorlint // A wrapped one has more to say.
	case *fs.PathError:
		err = cause.Err
	case *os.LinkError:
		err = cause.Err
	}
	return fmt.Errorf("left %s alone: %w", path, err)
}

// rewritable is the part of a file that overwrite needs.
type rewritable interface {
	io.WriterAt
	Truncate(size int64) error
	Sync() error
}

// overwrite changes a file in place. It writes the part that makes the file longer first, so that
// a full disk shows before an old byte is gone, and it puts the old text back after an error.
func overwrite(file rewritable, before, after string) error {
	shared := min(len(before), len(after))
	if _, err := file.WriteAt([]byte(after[shared:]), int64(shared)); err != nil {
		_ = file.Truncate(int64(len(before)))
		return err
	}
	err := put(file, after)
	if err != nil {
		_ = put(file, before)
	}
	return err
}

func put(file rewritable, text string) error {
	if _, err := file.WriteAt([]byte(text), 0); err != nil {
		return err
	}
	if err := file.Truncate(int64(len(text))); err != nil {
		return err
	}
	return file.Sync()
}
