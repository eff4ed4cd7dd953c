//go:build unix

package statusline

import (
	"context"
	"os/exec"
	"syscall"

	"github.com/cc-ls/cc-ls/internal/host"
)

// shell prepares a command as the client would run it. Ending ctx kills all that it has started.
func shell(ctx context.Context, _ host.Host, command string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "/bin/sh", "-c", command)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	return cmd
}
