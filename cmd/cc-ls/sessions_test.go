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
	script.Env, script.Stderr = []string{"HOME=" + filepath.ToSlash(home), "PATH=" + os.Getenv("PATH")}, os.Stderr
	return script.Run()
}
