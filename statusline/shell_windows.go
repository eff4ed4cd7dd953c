package statusline

import (
	"context"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/shell"
)

// shellCommand prepares a command as the client would run it: in Git Bash, or else in PowerShell.
func shellCommand(ctx context.Context, h host.Host, command string) *exec.Cmd {
	bash := findGitBash(h)
	if bash != "" {
		calls := shell.Calls(command)
		if len(calls) > 0 && isScript(command, calls[0].Program) {
			command = "bash " + command
		}
		cmd := exec.CommandContext(ctx, bash, "-c", command)
		cmd.Env = append(slices.Clip(h.Env), "PATH="+filepath.Dir(bash)+";"+h.Getenv("PATH"))
		return cmd
	}
	args := []string{"-NoProfile", "-NonInteractive"}
	if h.Getenv("CLAUDE_CODE_POWERSHELL_RESPECT_EXECUTION_POLICY") == "" {
		args = append(args, "-ExecutionPolicy", "Bypass")
	}
	command = strings.ReplaceAll(command, "${CLAUDE_PROJECT_DIR}", "${env:CLAUDE_PROJECT_DIR}")
	cmd := exec.CommandContext(ctx, findPowerShell(h), append(args, "-Command", command)...)
	cmd.Env = h.Env
	return cmd
}

// isScript reports whether the command starts with the path of a shell script.
func isScript(command string, program shell.Word) bool {
	return strings.HasSuffix(program.Value, ".sh") && strings.TrimSpace(command[:program.Span.Start]) == ""
}

// findGitBash never takes the bash on the PATH, which may be WSL's.
func findGitBash(h host.Host) string {
	var places []string
	named := h.Getenv("CLAUDE_CODE_GIT_BASH_PATH")
	if slices.Contains([]string{"bash.exe", "sh.exe", "bash", "sh"}, strings.ToLower(filepath.Base(named))) {
		places = append(places, named)
	}
	places = append(places, `C:\Program Files\Git\bin\bash.exe`, `C:\Program Files (x86)\Git\bin\bash.exe`)
	git := h.LookPath("git")
	if git != "" {
		// Inside Git Bash, the git on the PATH is one folder deeper than the one that the client found.
		places = append(places, filepath.Join(git, `..\..\bin\bash.exe`))
		places = append(places, filepath.Join(git, `..\..\..\bin\bash.exe`))
	}
	return firstFile(places...)
}

func findPowerShell(h host.Host) string {
	return firstFile(
		h.LookPath("pwsh"),
		filepath.Join(h.Getenv("ProgramFiles"), `PowerShell\7\pwsh.exe`),
		filepath.Join(h.Getenv("LOCALAPPDATA"), `Microsoft\WindowsApps\pwsh.exe`),
		filepath.Join(h.Home(), `.dotnet\tools\pwsh.exe`),
		h.LookPath("powershell"),
		filepath.Join(h.Getenv("SYSTEMROOT"), `System32\WindowsPowerShell\v1.0\powershell.exe`),
	)
}

// firstFile passes over a relative path, by which a project could supply the program.
func firstFile(paths ...string) string {
	for _, path := range paths {
		if filepath.IsAbs(path) && host.Exists(path) {
			return path
		}
	}
	return ""
}

// runContained runs a shell command. All that it has started ends if it is cut short, even by this
// program's death. If it finishes, a job that it meant to leave running stays.
func runContained(cmd *exec.Cmd) error {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return err
	}
	defer windows.CloseHandle(job) //nolint:errcheck // Nothing could be done about it.
	setLimits(job, windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE)
	cmd.Cancel = func() error { return windows.TerminateJobObject(job, 1) }
	if err := cmd.Start(); err != nil {
		return err
	}
	_ = cmd.Process.WithHandle(func(process uintptr) {
		_ = windows.AssignProcessToJobObject(job, windows.Handle(process))
	})
	defer setLimits(job, 0)
	return cmd.Wait()
}

func setLimits(job windows.Handle, flags uint32) {
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = flags
	_, _ = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
}
