// Package fix applies fixes to files.
package fix

import (
	"errors"
	"io/fs"
	"path/filepath"

	"github.com/aymanbagabas/go-udiff"
	"github.com/google/renameio/v2/maybe"
)

// Write replaces the file's text atomically. It keeps the file's mode and writes through a symlink.
func Write(path, text string) error {
	target, err := filepath.EvalSymlinks(path)
	if errors.Is(err, fs.ErrNotExist) {
		target = path
	} else if err != nil {
		return err
	}
	return maybe.WriteFile(target, []byte(text), 0o644)
}

// Diff returns the change as a unified diff that git can apply, or "" when there is none.
func Diff(name, before, after string) string {
	return udiff.Unified("a/"+name, "b/"+name, before, after)
}
