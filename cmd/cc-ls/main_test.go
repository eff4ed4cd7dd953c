package main

import (
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

var update = flag.Bool("update", false, "rewrite the expected output in scripts")

// buildPrograms returns a folder that holds both programs and the few system tools that tests use,
// so that no test can reach an installed Claude Code.
func buildPrograms(t *testing.T) string {
	t.Helper()
	bin := t.TempDir()
	dependOnSources(t)
	if output, err := exec.Command("go", "build", "-buildvcs=false", "-o", bin, "../...").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	for _, tool := range []string{"sh", "git", "cat", "env", "sleep", "printf", "mkfifo", "stat", "ln", "head", "tr", "bash", "zsh", "fish"} {
		if path, err := exec.LookPath(tool); err == nil {
			if err := os.Symlink(path, filepath.Join(bin, tool)); err != nil {
				t.Fatal(err)
			}
		}
	}
	return bin
}

// dependOnSources looks at each folder and file that the programs are built from. The test cache
// notes what a test looks at, but not what a process that it starts does.
func dependOnSources(t *testing.T) {
	t.Helper()
	folders, err := exec.Command("go", "list", "-deps", "-f", "{{if and .Module .Module.Main}}{{.Dir}}{{end}}", "../...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for folder := range strings.Lines(string(folders)) {
		if _, err := os.ReadDir(strings.TrimSpace(folder)); err != nil { // It notes the size and time of each file.
			t.Fatal(err)
		}
	}
}

func TestScripts(t *testing.T) {
	bin := buildPrograms(t)
	testscript.Run(t, testscript.Params{
		Dir:           "testdata/script",
		UpdateScripts: *update,
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", bin)
			env.Setenv("HOME", filepath.Join(env.WorkDir, "home"))
			return os.MkdirAll(env.Getenv("HOME"), 0o755)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": expectStatus, "open-sessions": openSessions},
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
