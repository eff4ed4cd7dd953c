package project

import (
	"io/fs"
	"os"
	"path/filepath"

	"github.com/cc-ls/cc-ls/internal/base/host"
)

// store is where a project's files are. Its methods may be called concurrently.
type store interface {
	list(dir string) ([]entry, error)
	read(path string) (string, error)
	// resolve follows links to the path's real place.
	resolve(path string) (real string, isDir bool, err error)
	isLink(path string) bool
}

type entry struct {
	name          string
	isDir, isLink bool
}

type disk struct{}

func (disk) list(dir string) ([]entry, error) {
	found, err := os.ReadDir(dir)
	entries := make([]entry, len(found))
	for i, e := range found {
		entries[i] = entry{e.Name(), e.IsDir(), e.Type()&fs.ModeSymlink != 0}
	}
	return entries, err
}

func (disk) read(path string) (string, error) { return host.ReadFile(path, MaxFileBytes) }

func (disk) resolve(path string) (string, bool, error) {
	info, err := os.Stat(path)
	if err != nil {
		return "", false, err
	}
	real, err := filepath.EvalSymlinks(path)
	return real, info.IsDir(), err
}

func (disk) isLink(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.Mode()&fs.ModeSymlink != 0
}
