//go:build unix

package host

import (
	"io/fs"
	"os"

	"golang.org/x/sys/unix"
)

// openAtOnce opens a file without waiting for a FIFO's writer. os.OpenFile would also start the
// runtime's poller, which no regular file needs, and which slows a status line's refresh.
func openAtOnce(path string) (*os.File, error) {
	fd, err := unix.Open(path, unix.O_RDONLY|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	for err == unix.EINTR {
		fd, err = unix.Open(path, unix.O_RDONLY|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	}
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: path, Err: err}
	}
	_, _ = unix.FcntlInt(uintptr(fd), unix.F_SETFL, 0) // Else it is only slower.
	return os.NewFile(uintptr(fd), path), nil
}
