package project

import (
	"errors"
	"os/exec"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/host"
)

// git runs git's reading commands in one repository.
type git struct {
	host.Host
	root string
}

var errNoGit = errors.New("git is not on the PATH")

// command returns a command that runs nothing which the repository's configuration names. A file
// monitor and a partial clone's fetch are the ways in; no command here reads the work tree, so no filter runs.
func (g git) command(args ...string) (*exec.Cmd, error) {
	program := g.LookPath("git")
	if program == "" {
		return nil, errNoGit
	}
	command := exec.Command(program, append([]string{"-c", "core.fsmonitor="}, args...)...)
	command.Dir = g.root
	command.Env = slices.Concat(g.Env, []string{"GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=none"})
	return command, nil
}

// output returns what a command prints. Its error is git's own message.
func (g git) output(args ...string) (string, error) {
	command, err := g.command(args...)
	if err != nil {
		return "", err
	}
	var output, complaint strings.Builder
	command.Stdout = &output
	command.Stderr = &complaint
	err = command.Run()
	if err != nil && complaint.Len() > 0 {
		err = errors.New(strings.TrimSpace(complaint.String()))
	}
	return output.String(), err
}
