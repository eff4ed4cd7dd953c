//go:build unix

package host

import "golang.org/x/sys/unix"

// HasHardLinks reports whether the file at a path has another name, anywhere on its disk.
func HasHardLinks(path string) bool {
	var stat unix.Stat_t
	err := unix.Stat(path, &stat)
	return err == nil && stat.Nlink > 1
}
