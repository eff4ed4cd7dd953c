package userfile

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/google/renameio/v2"
)

// replace renames a new file over the old one, so that no reader sees half of it. It writes in
// place where a new file would not be the same one to its users.
func replace(file *os.File, info fs.FileInfo, before, after string) error {
	path := file.Name()
	next, err := renameio.NewPendingFile(path, renameio.WithTempDir(filepath.Dir(path)))
	if err != nil { // The folder may be closed to us, though the file is not.
		return overwrite(file, before, after)
	}
	defer next.Cleanup() //nolint:errcheck // It does nothing after the rename.
	if !makeAlike(next.File, path, info) {
		return overwrite(file, before, after)
	}
	if err := put(next, after); err != nil {
		return err
	}
	if _, err := unchanged(path, before); err != nil { // Waiting for the disk is the longest step.
		return err
	}
	err = next.CloseAtomicallyReplace()
	if errors.Is(err, syscall.EBUSY) { // A file mounted into a container.
		return overwrite(file, before, after)
	}
	return err
}

// makeAlike gives a new file the owner and mode of an old one, and reports whether it can then stand for it.
func makeAlike(next *os.File, old string, info fs.FileInfo) bool {
	stat := info.Sys().(*syscall.Stat_t)
	if stat.Nlink > 1 || next.Chown(int(stat.Uid), int(stat.Gid)) != nil || next.Chmod(info.Mode()) != nil {
		return false
	}
	want, wantErr := attributes(old)
	got, gotErr := attributes(next.Name())
	return wantErr == nil && gotErr == nil && maps.Equal(want, got)
}

// attributes returns a file's extended attributes. Its access list is one of them.
func attributes(path string) (map[string]string, error) {
	buffer := make([]byte, 4096) // A file with more gives an error, and is written in place.
	size, err := syscall.Listxattr(path, buffer)
	if errors.Is(err, errors.ErrUnsupported) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	found := map[string]string{}
	for name := range strings.FieldsFuncSeq(string(buffer[:size]), func(r rune) bool { return r == 0 }) {
		size, err := syscall.Getxattr(path, name, buffer)
		if err != nil {
			return nil, err
		}
		found[name] = string(buffer[:size])
	}
	return found, nil
}
