package client

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const (
	screenTimeout = time.Minute
	pollInterval  = 50 * time.Millisecond
	// keyPause keeps the client from taking a key for part of a paste, or of the key before.
	keyPause = 150 * time.Millisecond
)

// Terminal is an interactive client in a tmux server of its own.
type Terminal struct {
	box    *Sandbox
	socket string
}

// OpenTerminal starts the client, in the pane that tmux shows as work:0.0.
func (s *Sandbox) OpenTerminal(args ...string) (*Terminal, error) {
	command, err := s.attendedClient(args)
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp(s.root, "tmux-")
	if err != nil {
		return nil, err
	}
	t := &Terminal{s, filepath.Join(dir, "socket")}
	server := []string{"-u", "-f", "/dev/null"}
	session := []string{"new-session", "-d", "-s", "work", "-x", "160", "-y", "50", "-c", s.Project}
	_, err = t.tmux(slices.Concat(server, session, command)...)
	return t, err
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

// Send types a prompt, and presses Enter once the client shows it.
func (t *Terminal) Send(prompt string) error {
	if _, err := t.tmux("send-keys", "-l", "--", prompt); err != nil {
		return err
	}
	typed := strings.TrimLeft(prompt, "! ") // The client takes a first ! for a mode.
	isTyped := func(screen string) bool { return strings.Contains(InputOn(screen), typed) }
	if err := t.WaitUntil("the prompt "+prompt, isTyped); err != nil {
		return err
	}
	return t.Press("Enter")
}

// InputOn returns the text of the box that the user types in, which lies between the last two rules.
func InputOn(screen string) string {
	var parts []string
	for line := range strings.Lines(screen) {
		if strings.HasPrefix(line, "───") || len(parts) == 0 {
			parts = append(parts, "")
		} else {
			parts[len(parts)-1] += line
		}
	}
	if len(parts) < 3 {
		return ""
	}
	return strings.TrimSpace(parts[len(parts)-2])
}

// Press presses keys, by tmux's names for them.
func (t *Terminal) Press(keys ...string) error {
	for _, key := range keys {
		time.Sleep(keyPause)
		if _, err := t.tmux("send-keys", key); err != nil {
			return err
		}
	}
	return nil
}

// Screen returns the text that the terminal shows.
func (t *Terminal) Screen() (string, error) { return t.tmux("capture-pane", "-p") }

// WaitFor waits until the screen shows text.
func (t *Terminal) WaitFor(text string) error {
	return t.WaitUntil(fmt.Sprintf("%q", text), func(screen string) bool { return strings.Contains(screen, text) })
}

// WaitUntil waits until the screen passes a test.
func (t *Terminal) WaitUntil(what string, shows func(screen string) bool) error {
	for deadline := time.Now().Add(screenTimeout); ; time.Sleep(pollInterval) {
		screen, err := t.Screen()
		if err != nil || shows(screen) {
			return err
		}
		if time.Now().After(deadline) {
			return fmt.Errorf("the screen never showed %s:\n%s", what, strings.TrimSpace(screen))
		}
	}
}
