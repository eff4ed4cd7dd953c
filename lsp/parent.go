package lsp

import (
	"context"
	"errors"
	"os"
	"syscall"
	"time"
)

const editorPollInterval = 3 * time.Second

// awaitExit reports whether the process ended before ctx did. Closed input is the usual sign that
// an editor has gone, but one of its other children may hold the pipe open.
func awaitExit(ctx context.Context, pid int) bool {
	process, err := os.FindProcess(pid)
	if err != nil {
		return false
	}
	defer func() { _ = process.Release() }()
	gone := func() bool { return errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone) }
	if gone() {
		return false // The editor runs on another machine, or outside our container.
	}
	for tick := time.Tick(editorPollInterval); !gone(); {
		select {
		case <-tick:
		case <-ctx.Done():
			return false
		}
	}
	return true
}
