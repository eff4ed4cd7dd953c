//go:build e2e

// Package e2e drives the built programs with real editors and installers. The Makefile builds and
// installs what each test needs: run `make test-editors` or `make test-install`.
package e2e

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

// patience is how long a test waits for a screen. It is long, since a busy machine is no failure.
const patience = 2 * time.Minute

func TestEditors(t *testing.T) { run(t, "editors", "VSIX") }

func TestInstall(t *testing.T) { run(t, "install", "VERSION", "PLATFORM") }

// run runs the scripts in one folder of testdata, and hands them variables that make has set.
func run(t *testing.T, folder string, variables ...string) {
	repo := repository(t)
	shared := goSettings(t)
	shared["REPO"] = repo
	for _, name := range variables {
		shared[name] = os.Getenv(name)
		if shared[name] == "" {
			t.Fatalf("%s is not set; run make test-%s", name, folder)
		}
	}
	shared["PATH"] = standIns(repo) + ":" + os.Getenv("PATH")
	shared["LANG"] = "C.UTF-8"

	testscript.Run(t, testscript.Params{
		Dir: filepath.Join("testdata", folder),
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"terminal": terminal,
			"screen":   screen,
			"snippet":  snippet,
			"action":   runAction,
			"set-from": setFrom,
		},
		Setup: func(env *testscript.Env) error {
			for name, value := range shared {
				env.Setenv(name, value)
			}
			env.Setenv("TMUX_TMPDIR", env.WorkDir)
			env.Setenv("HOME", filepath.Join(env.WorkDir, "home"))
			return os.MkdirAll(env.Getenv("HOME"), 0o777)
		},
	})
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func repository(t *testing.T) string {
	repo, err := filepath.Abs("../../..")
	check(t, err)
	return repo
}

// standIns is a folder for the front of the PATH, so that the developer's own claude never runs.
func standIns(repo string) string { return filepath.Join(repo, "internal/dev/e2e/testdata/bin") }

// goSettings returns what lets a script with another home folder reuse Go's caches.
func goSettings(t *testing.T) (settings map[string]string) {
	output, err := exec.Command("go", "env", "-json", "GOCACHE", "GOMODCACHE", "GOPROXY", "GOSUMDB").Output()
	check(t, err)
	check(t, json.Unmarshal(output, &settings))
	return settings
}

// terminal COMMAND... starts a program in a tmux server that ends with the script.
func terminal(ts *testscript.TestScript, _ bool, command []string) {
	ts.Check(ts.Exec("tmux", append([]string{"new-session", "-d", "-x", "160", "-y", "40"}, command...)...))
	ts.Defer(func() { _ = ts.Exec("tmux", "kill-server") })
}

// screen PATTERN waits until the terminal shows a match or, after "!", until it shows none.
func screen(ts *testscript.TestScript, absent bool, args []string) {
	pattern := regexp.MustCompile(args[0])
	for deadline := time.Now().Add(patience); ; time.Sleep(250 * time.Millisecond) {
		// Not ts.Exec, which would log every poll.
		capture := exec.Command(filepath.Join(ts.Getenv("REPO"), ".cache/env/editors/bin/tmux"), "capture-pane", "-p")
		capture.Env = []string{"TMUX_TMPDIR=" + ts.Getenv("TMUX_TMPDIR"), "LANG=" + ts.Getenv("LANG")}
		text, err := capture.Output()
		ts.Check(err)
		if pattern.Match(text) != absent {
			return
		}
		if time.Now().After(deadline) {
			ts.Fatalf("gave up waiting; the screen is:\n%s", text)
		}
	}
}

// snippet PAGE LANGUAGE FILE saves the first code block of that language in a page of the manual.
func snippet(ts *testscript.TestScript, _ bool, args []string) {
	page := ts.ReadFile(filepath.Join(ts.Getenv("REPO"), "docs", args[0]))
	_, rest, found := strings.Cut(page, "```"+args[1]+"\n")
	if !found {
		ts.Fatalf("%s has no %s block", args[0], args[1])
	}
	block, _, _ := strings.Cut(rest, "```")
	ts.Check(os.WriteFile(ts.MkAbs(args[2]), []byte(block), 0o777))
}
