//go:build unix

package statusline

import (
	"io"
	"os"

	"golang.org/x/sys/unix"
)

// hasInput reports whether a Read is sure not to wait.
func hasInput(in io.Reader) bool {
	file, ok := in.(*os.File)
	if !ok {
		return false
	}
	descriptor, err := file.SyscallConn()
	if err != nil {
		return false
	}
	ready := false
	_ = descriptor.Control(func(fd uintptr) { // It fails only for a closed file.
		polled := []unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN}}
		_, err := unix.Poll(polled, 0)
		ready = err == nil && polled[0].Revents&unix.POLLIN != 0
	})
	return ready
}
