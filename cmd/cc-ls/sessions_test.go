package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"

	"github.com/rogpeppe/go-internal/testscript"
)

// openSessions is the script command "open-sessions".
func openSessions(ts *testscript.TestScript, _ bool, _ []string) {
	ts.Check(openExampleSessions(ts.Getenv("HOME"), ts.Defer))
}

// openExampleSessions makes the sessions of examples/open-sessions.sh open in a home folder, until
// the cleanups run.
func openExampleSessions(home string, cleanup func(func())) error {
	command := "set --"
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
		command += " " + strconv.Itoa(client.Process.Pid)
	}
	script := exec.Command("sh", "-c", command+"; . ../../examples/open-sessions.sh")
	script.Env, script.Stderr = []string{"HOME=" + filepath.ToSlash(home), "PATH=" + os.Getenv("PATH")}, os.Stderr
	return script.Run()
}
