//go:build !linux

package userfile

import (
	"io/fs"
	"os"
)

// replace writes in place, since a new file would take its access list from the folder.
func replace(file *os.File, _ fs.FileInfo, before, after string) error {
	return overwrite(file, before, after)
}
