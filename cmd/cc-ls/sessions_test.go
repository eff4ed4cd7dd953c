package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

// openSessions is the script command "open-sessions".
func openSessions(ts *testscript.TestScript, _ bool, _ []string) {
	ts.Check(openExampleSessions(ts.Getenv("HOME"), ts.Defer))
}

// editRecord is the script command "edit-record NAME OLD NEW", which changes the record of an open session.
func editRecord(ts *testscript.TestScript, _ bool, args []string) {
	records, err := filepath.Glob(filepath.Join(ts.Getenv("HOME"), ".claude", "sessions", "*.json"))
	ts.Check(err)
	for _, path := range records {
		text := ts.ReadFile(path)
		if strings.Contains(text, args[0]) && strings.Contains(text, args[1]) {
			ts.Check(os.WriteFile(path, []byte(strings.Replace(text, args[1], args[2], 1)), 0o600))
			return
		}
	}
	ts.Fatalf("no record of %s has %s", args[0], args[1])
}

// openExampleSessions makes the sessions of examples/open-sessions.sh open in a home folder, until
// the cleanups run.
func openExampleSessions(home string, cleanup func(func())) error {
	var pids []string
	for range 4 {
		client := exec.Command("cat")
		input, err := client.StdinPipe()
		if err == nil {
			err = client.Start()
		}
		if err != nil {
			return err
		}
		cleanup(func() { _, _ = input.Close(), client.Wait() })
		pids = append(pids, strconv.Itoa(client.Process.Pid))
	}
	script := exec.Command("sh", "-c", "set -- "+strings.Join(pids, " ")+"; . ../../examples/open-sessions.sh")
	script.Env = []string{"HOME=" + filepath.ToSlash(home), "PATH=" + os.Getenv("PATH")}
	script.Stderr = os.Stderr
	return script.Run()
}
