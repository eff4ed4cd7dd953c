package shell

import (
	"runtime"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/host"
)

// Native returns the dialect of this system.
func Native() Dialect {
	if runtime.GOOS == "windows" {
		return Windows
	}
	return POSIX
}

// Lacks reports whether this machine has no program for a call. It is false for a command that sets its own PATH.
func Lacks(h host.Host, command string, call Call) bool {
	setsPath := strings.Contains(command[:call.Program.Span.Start], "PATH=")
	return !setsPath && Resolve(h, command, call) == ""
}

// Resolve returns the file that a call in the command runs, or "" when there is none.
func Resolve(h host.Host, command string, call Call) string {
	path := call.Program.Value
	written := call.Program.Span.In(command)
	if Native() == Windows && strings.Contains(written, `:\`) {
		path = strings.Trim(written, `'"`) // As PowerShell reads it.
	}
	for _, home := range []string{"~/", "$HOME/", "${HOME}/"} {
		if rest, found := strings.CutPrefix(path, home); found {
			path = h.Home() + "/" + rest
		}
	}
	if !strings.ContainsAny(path, `/\`) {
		return h.LookPath(strings.TrimSuffix(path, ".exe"))
	}
	for _, ending := range []string{"", ".exe"} {
		if file, _, err := host.Open(h.Abs(path) + ending); err == nil {
			_ = file.Close()
			return h.Abs(path) + ending
		}
	}
	return ""
}
