package statusline

import (
	"context"
	"os/exec"
	"path/filepath"

	"github.com/cc-ls/cc-ls/internal/host"
)

// shell prepares a command as the client would run it: in Git Bash, or else in PowerShell.
func shell(ctx context.Context, h host.Host, command string) *exec.Cmd {
	bash := h.Getenv("CLAUDE_CODE_GIT_BASH_PATH")
	// The bash on the PATH may be WSL's. Git's lies beside git.exe, which is one or two folders deep.
	for _, up := range []string{"../..", "../../.."} {
		if git := h.LookPath("git"); git != "" && !host.Exists(bash) {
			bash = filepath.Join(git, up, "bin", "bash.exe")
		}
	}
	if host.Exists(bash) {
		return exec.CommandContext(ctx, bash, "-c", command)
	}
	return exec.CommandContext(ctx, "powershell", "-NoProfile", "-NonInteractive", "-Command", command)
}
