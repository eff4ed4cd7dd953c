package install

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/shell"
)

// TestMain lets a copy of this program stand in for cc-ls or cc-statusline.
func TestMain(m *testing.M) {
	switch os.Getenv("STAND_IN") {
	case "":
		os.Exit(m.Run())
	case "echoes":
		_, _ = io.Copy(os.Stdout, os.Stdin)
		fmt.Print(strings.Join(os.Args[1:], "|"))
	case "panics":
		fmt.Println(`{"decision": "block"}`)
		panic("broken")
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// standIn returns the path of a new copy, in a folder whose name needs every kind of quoting.
func standIn(t *testing.T, name string) string {
	t.Helper()
	self, err := os.ReadFile(os.Args[0])
	must(t, err)
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	path := filepath.Join(t.TempDir(), "José O'Brien’s $HOME (x86); `a` & “b”", name)
	must(t, os.Mkdir(filepath.Dir(path), 0o755))
	must(t, os.WriteFile(path, self, 0o755))
	return path
}

// inEachShell calls test for each shell of this machine, with each dialect that should suit it.
// make test-windows supplies PowerShell.
func inEachShell(t *testing.T, test func(t *testing.T, dialect shell.Dialect, run func(command, role, input string) string)) {
	for _, c := range []struct {
		dialect shell.Dialect
		args    []string
	}{
		{shell.POSIX, []string{"sh", "-c"}},
		{shell.POSIX, []string{"bash", "-c"}},
		{shell.Windows, []string{"sh", "-c"}},
		{shell.Windows, []string{"bash", "-c"}},
		{shell.Windows, []string{"pwsh", "-NoProfile", "-NonInteractive", "-Command"}},
		{shell.Windows, []string{"powershell", "-NoProfile", "-NonInteractive", "-Command"}},
	} {
		if c.dialect == shell.POSIX && runtime.GOOS == "windows" {
			continue // Git Bash rewrites an argument such as /c/a.sh, which only the other dialect allows for.
		}
		t.Run(c.args[0], func(t *testing.T) {
			if _, err := exec.LookPath(c.args[0]); err != nil {
				t.Skip(err)
			}
			test(t, c.dialect, func(command, role, input string) string {
				cmd := exec.Command(c.args[0], append(c.args[1:], command)...)
				cmd.Env, cmd.Stdin = append(os.Environ(), "STAND_IN="+role, "HOME="+t.TempDir()), strings.NewReader(input)
				out, err := cmd.Output()
				if err != nil {
					t.Errorf("%s: %v", command, err)
				}
				return strings.TrimRight(string(out), "\r\n")
			})
		})
	}
}

func TestShellsRunTheHookHarmlessly(t *testing.T) {
	program := filepath.ToSlash(standIn(t, "cc-ls"))
	inEachShell(t, func(t *testing.T, dialect shell.Dialect, run func(command, role, input string) string) {
		const pin = "100%s \\n 日本 \"$x\" *\n  second line "
		command := hookCommand(dialect, dialect.Program(program)) + keepMap
		if got := run(command, "echoes", pin); got != pin+"hook" {
			t.Errorf("from a cc-ls that works: got %q", got)
		}
		if got := run(command, "panics", ""); got != "" {
			t.Errorf("from one that exits with 2: got %q", got)
		}
		if got := run(hookCommand(dialect, dialect.Program(program+"/gone/cc-ls")), "", ""); got != "" {
			t.Errorf("from one that is missing: got %q", got)
		}
	})
}

func TestShellsRunTheStatusLine(t *testing.T) {
	program := filepath.ToSlash(standIn(t, Program))
	inEachShell(t, func(t *testing.T, dialect shell.Dialect, run func(command, role, input string) string) {
		command, want := dialect.Program(program), []string{}
		for _, other := range []string{"a.sh", "~/a b.sh | cat; $x `y` 日本 *", `jq -r '"\(.a)"'`, `C:\a b\`, "/c/a.sh", "‘a’", "a\nb"} {
			flag := entry{dialect: dialect}.after(other)
			if command += flag; strings.Contains(flag, encodedAfterFlag) {
				want = append(want, encodedAfterFlag, encode(other))
			} else {
				want = append(want, afterFlag, other)
			}
			if after, _ := chained(shell.Calls(Program + flag)[0]); after.Value != other {
				t.Errorf("we read %s as %q", flag, after.Value)
			}
		}
		if got := run(command, "echoes", ""); got != strings.Join(want, "|") {
			t.Errorf("%s\ngot  %q\nwant %q", command, got, strings.Join(want, "|"))
		}
	})
}

func TestCheckHooksGivesTheCure(t *testing.T) {
	program, config := standIn(t, "cc-ls"), t.TempDir()
	installed, err := withHooks("{}", hookCommand(shell.Native(), programWord(program)))
	must(t, err)
	for _, c := range []struct{ text, role, want string }{
		{installed, "echoes", "<nil>"},
		{installed, "panics", "older or broken"},
		{"{}", "echoes", "not installed; run: cc-ls hooks install"},
		{strings.Replace(installed, `"compact"`, `"startup"`, 1), "echoes", "not installed"},
		{strings.Replace(installed, `"timeout"`, `"async": true, "timeout"`, 1), "echoes", "not installed"},
		{strings.ReplaceAll(installed, "Brien", "Neill"), "echoes", "which is not there"},
		{setAt(installed, "true", "disableAllHooks"), "echoes", "settings.json:33 turns your hooks off"},
		{installed + ",", "echoes", "is skipped"},
	} {
		h := host.Host{Dir: t.TempDir(), Env: []string{"CLAUDE_CONFIG_DIR=" + config, "STAND_IN=" + c.role}}
		must(t, os.WriteFile(userFile(h), []byte(c.text), 0o600))
		if got := fmt.Sprint(CheckHooks(h, settingsAfter(h, Change{}))); !strings.Contains(got, c.want) {
			t.Errorf("got %s, want %q", got, c.want)
		}
	}
}
