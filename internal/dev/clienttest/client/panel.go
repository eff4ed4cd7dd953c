package client

import (
	"encoding/json"
	"io"
	"os/exec"
	"slices"
)

// Panel is a client as the VS Code extension runs it, with prompts as JSON on its stdin.
type Panel struct {
	cmd   *exec.Cmd
	stdin io.WriteCloser
}

// OpenPanel starts the client with its clock running speed times as fast.
func (s *Sandbox) OpenPanel(speed int) (*Panel, error) {
	command, err := s.fastClient(speed)
	if err != nil {
		return nil, err
	}
	p := &Panel{cmd: exec.Command(command[0], append(command[1:], "--verbose", "--input-format", "stream-json", "--output-format", "stream-json")...)}
	p.cmd.Dir, p.cmd.Env = s.Project, append(slices.Clip(s.Env), "CLAUDE_CODE_ENTRYPOINT=claude-vscode")
	if p.stdin, err = p.cmd.StdinPipe(); err != nil {
		return nil, err
	}
	return p, p.cmd.Start()
}

// Send sends a prompt.
func (p *Panel) Send(prompt string) error {
	return json.NewEncoder(p.stdin).Encode(object{"type": "user", "message": object{"role": "user", "content": prompt}})
}

// Close ends the client.
func (p *Panel) Close() {
	_, _ = p.cmd.Process.Kill(), p.cmd.Wait() // It may have ended already.
}
