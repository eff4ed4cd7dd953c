package client

import (
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"slices"
)

// Panel is a client as the VS Code extension runs it, with prompts as JSON on its stdin.
type Panel struct {
	cmd   *exec.Cmd
	stdin io.WriteCloser
	log   string
}

// OpenPanel starts the client.
func (s *Sandbox) OpenPanel(args ...string) (*Panel, error) {
	stream := []string{"--verbose", "--input-format", "stream-json", "--output-format", "stream-json"}
	command, err := s.attendedClient(append(stream, args...))
	if err != nil {
		return nil, err
	}
	p := &Panel{cmd: exec.Command(command[0], command[1:]...)}
	p.cmd.Dir = s.Project
	p.cmd.Env = append(slices.Clip(s.Env), "CLAUDE_CODE_ENTRYPOINT=claude-vscode")
	if p.stdin, err = p.cmd.StdinPipe(); err != nil {
		return nil, err
	}
	log, err := os.CreateTemp(s.root, "panel-")
	if err != nil {
		return nil, err
	}
	defer log.Close()
	p.log = log.Name()
	p.cmd.Stdout = log
	return p, p.cmd.Start()
}

// Output returns the lines of JSON that the client has written so far.
func (p *Panel) Output() (string, error) {
	text, err := os.ReadFile(p.log)
	return string(text), err
}

// Send sends a prompt.
func (p *Panel) Send(prompt string) error {
	message := object{"role": "user", "content": prompt}
	return json.NewEncoder(p.stdin).Encode(object{"type": "user", "message": message})
}

// Wake makes the client look at its clock.
func (p *Panel) Wake() error { return json.NewEncoder(p.stdin).Encode(object{"type": "keep_alive"}) }

// Close ends the client, which may have ended already.
func (p *Panel) Close() {
	_ = p.cmd.Process.Kill()
	_ = p.cmd.Wait()
}
