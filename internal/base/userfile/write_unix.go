//go:build unix

package userfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/google/renameio/v2"
)

// replace renames a new file over the old one, so that no reader sees half of it. It writes in
// place where a new file would not be the same one to its users.
func replace(file *os.File, info fs.FileInfo, before, after string) error {
	stat := info.Sys().(*syscall.Stat_t)
	if stat.Nlink > 1 {
		return overwrite(file, before, after)
	}
	path := file.Name()
	next, err := renameio.NewPendingFile(path, renameio.WithTempDir(filepath.Dir(path)))
	if err != nil { // The folder may be closed to us, though the file is not.
		return overwrite(file, before, after)
	}
	defer next.Cleanup() //nolint:errcheck // It does nothing after the rename.
	if next.Chown(int(stat.Uid), int(stat.Gid)) != nil || next.Chmod(info.Mode()) != nil {
		return overwrite(file, before, after)
	}
	if err := put(next, after); err != nil {
		return err
	}
	if _, err := unchanged(path, before); err != nil { // Waiting for the disk is the longest step.
		return err
	}
	if err = next.CloseAtomicallyReplace(); errors.Is(err, syscall.EBUSY) { // A file mounted into a container.
		return overwrite(file, before, after)
	}
	return err
}
