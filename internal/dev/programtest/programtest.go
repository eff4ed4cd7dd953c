// Package programtest gives tests the two programs, built from the sources.
package programtest

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

const programs = "github.com/cc-ls/cc-ls/cmd/..."

// Build returns a new folder that holds both programs. Where there is no go command, as under Wine,
// TEST_PROGRAMS names a folder to copy them from.
func Build(t testing.TB) string {
	t.Helper()
	bin := t.TempDir()
	built := os.Getenv("TEST_PROGRAMS")
	if built != "" {
		if err := os.CopyFS(bin, os.DirFS(built)); err != nil {
			t.Fatal(err)
		}
		return bin
	}
	dependOnSources(t)
	if output, err := exec.Command("go", "build", "-buildvcs=false", "-o", bin, programs).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return bin
}

// dependOnSources looks at each folder and file that the programs are built from. The test cache
// notes what a test looks at, but not what a process that it starts does.
func dependOnSources(t testing.TB) {
	t.Helper()
	const ownFolder = "{{if and .Module .Module.Main}}{{.Dir}}{{end}}"
	folders, err := exec.Command("go", "list", "-deps", "-f", ownFolder, programs).Output()
	if err != nil {
		t.Fatal(err)
	}
	for folder := range strings.Lines(string(folders)) {
		if _, err := os.ReadDir(strings.TrimSpace(folder)); err != nil { // It notes the size and time of each file.
			t.Fatal(err)
		}
	}
}
