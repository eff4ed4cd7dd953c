package statusline

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/cc-ls/cc-ls/internal/base/host"
)

func TestTheShellIsTheClients(t *testing.T) {
	if findGitBash(host.Host{}) != "" {
		t.Skip("the Git Bash in Program Files always wins")
	}
	dir := t.TempDir()
	at := func(path string) string { return filepath.Join(dir, path) }
	for _, program := range []string{`git\cmd\git.exe`, `git\bin\bash.exe`, `wsl\bash.exe`, `5\powershell.exe`, `7\pwsh.exe`} {
		_ = os.MkdirAll(filepath.Dir(at(program)), 0o755)
		if err := os.WriteFile(at(program), nil, 0o755); err != nil {
			t.Fatal(err)
		}
	}
	const command = "${CLAUDE_PROJECT_DIR}/line.sh"
	flags := []string{"-NoProfile", "-NonInteractive", "-ExecutionPolicy", "Bypass", "-Command", "${env:CLAUDE_PROJECT_DIR}/line.sh"}
	for variable, want := range map[string][]string{
		"PATH=" + at("wsl") + ";" + at(`git\cmd`):         {at(`git\bin\bash.exe`), "-c", "bash " + command},
		"CLAUDE_CODE_GIT_BASH_PATH=" + at(`wsl\bash.exe`): {at(`wsl\bash.exe`), "-c", "bash " + command},
		"PATH=" + at("wsl") + ";" + at("5"):               append([]string{at(`5\powershell.exe`)}, flags...),
		"PATH=" + at("5") + ";" + at("7"):                 append([]string{at(`7\pwsh.exe`)}, flags...),
	} {
		if got := shellCommand(t.Context(), host.Host{Env: []string{variable}}, command).Args; !slices.Equal(got, want) {
			t.Errorf("with %s: got %q", variable, got)
		}
	}
}
