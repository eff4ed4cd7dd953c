package client

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"time"
)

// The clients that a person would attend run under libfaketime, which reads from a file how far
// their clock is ahead. It runs at the usual speed and jumps when told to, so an idle hour takes no
// time, and yet a busy machine has a whole real minute before a timer counts as late.

// NowInShell gives the clients' time in epoch seconds, in a command that one of them runs.
// libfaketime does not reach into a Go program, so ours have to be told.
const NowInShell = `$(date +%s)`

func (s *Sandbox) clockFile() string { return filepath.Join(s.root, "clock") }

func (s *Sandbox) ahead() time.Duration {
	text, _ := os.ReadFile(s.clockFile()) // Until the first client opens, the clock is not ahead.
	seconds, _ := strconv.Atoi(string(text))
	return time.Duration(seconds) * time.Second
}

// Now returns the clients' time.
func (s *Sandbox) Now() time.Time { return time.Now().Add(s.ahead()) }

// Advance moves the clients' clock on, by whole seconds.
func (s *Sandbox) Advance(by time.Duration) error {
	next := s.clockFile() + ".new"
	text := fmt.Sprintf("+%d", int((s.ahead() + max(by, 0)).Seconds()))
	if err := os.WriteFile(next, []byte(text), 0o644); err != nil {
		return err
	}
	return os.Rename(next, s.clockFile())
}

// onClock returns the start of a command that runs a program on the clients' clock.
func (s *Sandbox) onClock() ([]string, error) {
	libraries, _ := filepath.Glob("/usr/lib/*/faketime/libfaketimeMT.so.1")
	if len(libraries) == 0 {
		return nil, errors.New("libfaketime is not installed")
	}
	command := []string{
		"env",
		"LD_PRELOAD=" + libraries[0],
		"FAKETIME_TIMESTAMP_FILE=" + s.clockFile(),
		"FAKETIME_NO_CACHE=1",
		// Else the client's allocator asks for the time while libfaketime reads its file, and both wait for ever.
		"MIMALLOC_PURGE_DELAY=-1",
	}
	return command, s.Advance(0)
}
