package lsp

import (
	"errors"
	"os"
	"syscall"
	"time"
)

const editorPollInterval = 3 * time.Second

// endWith ends the server when the editor's process ends. Closed input is the usual sign of that,
// but one of the editor's other children may hold the pipes open.
func (s *server) endWith(pid int) {
	process, err := os.FindProcess(pid)
	if err != nil {
		return
	}
	gone := func() bool { return errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone) }
	if gone() {
		return // The editor runs on another machine, or outside our container.
	}
	go func() {
		defer func() { _ = process.Release() }()
		for tick := time.Tick(editorPollInterval); !gone(); {
			select {
			case <-tick:
			case <-s.ctx.Done():
				return
			}
		}
		s.end(nil)
	}()
}
