//go:build unix

package statusline

import (
	"context"
	"os"
	"os/exec"
	"syscall"

	"github.com/cc-ls/cc-ls/internal/base/host"
)

// guarded runs its argument beside a job that waits for a line on descriptor 3. If the pipe closes
// without one, this program was killed, and the job ends the whole process group.
const guarded = `{ read -r _ <&3 || kill -s KILL 0; } >/dev/null & exec /bin/sh -c "$1" 3<&-`

// shellCommand prepares a command as the client would run it.
func shellCommand(ctx context.Context, h host.Host, command string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "/bin/sh", "-c", guarded, "sh", command)
	cmd.Env = h.Env
	return cmd
}

// runContained runs a shell command. All that it has started ends if it is cut short, even by this
// program's death. If it finishes, a job that it meant to leave running stays.
func runContained(cmd *exec.Cmd) error {
	guard, release, err := os.Pipe()
	if err != nil {
		return err
	}
	defer guard.Close()
	defer release.Close()
	cmd.ExtraFiles = []*os.File{guard}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	err = cmd.Run()
	_, _ = release.WriteString("\n")
	return err
}
