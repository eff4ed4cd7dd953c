package client

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

const (
	screenTimeout = time.Minute
	pollInterval  = 200 * time.Millisecond
	// pastePause keeps the client from taking Enter for part of a paste.
	pastePause = 700 * time.Millisecond
)

const startFast = `library=$1 speed=$2; shift 2
CLOCK_START=$(date +%s%3N) CLOCK_SPEED=$speed LD_PRELOAD=$library FAKETIME="+0 x$speed" exec "$@"`

// NowInShell gives the client's time in epoch seconds, in a command that a Terminal's client runs.
const NowInShell = `$(( (CLOCK_START + CLOCK_SPEED * ($(LD_PRELOAD= date +%s%3N) - CLOCK_START)) / 1000 ))`

// Terminal is an interactive client in a tmux server of its own.
type Terminal struct {
	box    *Sandbox
	socket string
}

// OpenTerminal starts the client, past its first-run questions, with its clock
// running speed times as fast.
func (s *Sandbox) OpenTerminal(speed int) (*Terminal, error) {
	command, err := s.fastClient(speed)
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp(s.root, "tmux-")
	if err != nil {
		return nil, err
	}
	t := &Terminal{s, filepath.Join(dir, "socket")}
	_, err = t.tmux(append([]string{"-u", "-f", "/dev/null", "new-session", "-d", "-x", "160", "-y", "40", "-c", s.Project}, command...)...)
	return t, err
}

// fastClient answers the first-run questions, and returns the command that starts a client.
func (s *Sandbox) fastClient(speed int) ([]string, error) {
	libraries, _ := filepath.Glob("/usr/lib/*/faketime/libfaketimeMT.so.1")
	if len(libraries) == 0 {
		return nil, errors.New("libfaketime is not installed")
	}
	command := []string{"sh", "-c", startFast, "sh", libraries[0], strconv.Itoa(speed), s.release.Executable(), "--permission-mode", "default"}
	if s.answered {
		return command, nil
	}
	s.answered = true
	state, _ := json.Marshal(object{ // A map of plain values.
		"hasCompletedOnboarding": true,
		"projects":               object{s.Project: object{"hasTrustDialogAccepted": true}},
		"customApiKeyResponses":  object{"approved": []string{dummyKey[len(dummyKey)-20:]}},
	})
	return command, s.Write(map[string]string{"~/.claude.json": string(state)})
}

func (t *Terminal) tmux(args ...string) (string, error) {
	cmd := exec.Command("tmux", append([]string{"-S", t.socket}, args...)...)
	cmd.Env = t.box.Env
	return Output(cmd)
}

// Close ends the client.
func (t *Terminal) Close() {
	_, _ = t.tmux("kill-server") // It is gone already if the client has exited.
}

// Send types a prompt and presses Enter.
func (t *Terminal) Send(prompt string) error {
	if _, err := t.tmux("send-keys", "-l", prompt); err != nil {
		return err
	}
	time.Sleep(pastePause)
	_, err := t.tmux("send-keys", "Enter")
	return err
}

// Screen returns the text that the terminal shows.
func (t *Terminal) Screen() (string, error) { return t.tmux("capture-pane", "-p") }

// WaitFor waits until the screen shows text.
func (t *Terminal) WaitFor(text string) error {
	for deadline := time.Now().Add(screenTimeout); ; time.Sleep(pollInterval) {
		screen, err := t.Screen()
		if err != nil || strings.Contains(screen, text) {
			return err
		}
		if time.Now().After(deadline) {
			return fmt.Errorf("the screen never showed %q:\n%s", text, strings.TrimSpace(screen))
		}
	}
}
