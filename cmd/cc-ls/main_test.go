package main

import (
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/cc-ls/cc-ls/internal/dev/programtest"
)

var update = flag.Bool("update", false, "rewrite the expected output in scripts")

// buildPrograms returns a PATH that has both programs and the few system tools that tests use,
// so that no test can reach an installed Claude Code.
func buildPrograms(t *testing.T) string {
	t.Helper()
	folders := []string{programtest.Build(t)}
	for _, tool := range []string{"sh", "git", "cat", "env", "sleep", "printf", "mkfifo", "stat", "ln", "head", "tr", "bash", "zsh", "fish"} {
		path, err := exec.LookPath(tool)
		switch {
		case err != nil:
		case runtime.GOOS == "windows": // There a tool needs the libraries beside it.
			folders = append(folders, filepath.Dir(path))
		default:
			if err := os.Symlink(path, filepath.Join(folders[0], tool)); err != nil {
				t.Fatal(err)
			}
		}
	}
	return strings.Join(folders, string(filepath.ListSeparator))
}

func TestScripts(t *testing.T) {
	bin := buildPrograms(t)
	testscript.Run(t, testscript.Params{
		Dir:           "testdata/script",
		UpdateScripts: *update,
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", bin)
			env.Setenv("HOME", filepath.Join(env.WorkDir, "home"))
			env.Setenv("USERPROFILE", env.Getenv("HOME"))
			if sh, err := exec.LookPath("sh"); err == nil && runtime.GOOS == "windows" {
				env.Setenv("CLAUDE_CODE_GIT_BASH_PATH", sh)
			}
			return os.MkdirAll(env.Getenv("HOME"), 0o755)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status":        expectStatus,
			"open-sessions": openSessions,
			"edit-record":   editRecord,
			"be-client":     beClient,
			"report":        sendReport,
		},
	})
}

// expectStatus is the script command "status N PROGRAM ARGS...".
func expectStatus(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}
