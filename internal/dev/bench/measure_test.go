package bench

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// The sources of the two programs.
const (
	checker    = "../../../cmd/cc-ls"
	statusLine = "../../../cmd/cc-statusline"
)

// contender is a command to time, and text that shows that it did its job.
type contender struct {
	command func() *exec.Cmd
	prints  string
}

// cost is a median, in milliseconds.
type cost struct{ wall, cpu float64 }

// race runs the contenders in turns, so that other load weighs on all alike.
func race(b *testing.B, rounds int, contenders ...contender) []cost {
	walls := make([][]time.Duration, len(contenders))
	cpus := make([][]time.Duration, len(contenders))
	for b.Loop() {
		for range rounds {
			for i, c := range contenders {
				command := c.command()
				start := time.Now()
				output, err := command.Output()
				walls[i] = append(walls[i], time.Since(start))
				if command.ProcessState == nil || !strings.Contains(string(output), c.prints) {
					b.Fatalf("%v: %v\n%.500s", command.Args, err, output)
				}
				cpus[i] = append(cpus[i], command.ProcessState.UserTime()+command.ProcessState.SystemTime())
			}
		}
	}
	b.ReportMetric(0, "ns/op")
	costs := make([]cost, len(contenders))
	for i := range costs {
		costs[i] = cost{median(walls[i]), median(cpus[i])}
	}
	return costs
}

func median(times []time.Duration) float64 {
	slices.Sort(times)
	return float64(times[len(times)/2]) / float64(time.Millisecond)
}

// atHome gives a command a folder of its own as both its home and its working folder.
func atHome(command *exec.Cmd, home string) *exec.Cmd {
	command.Dir = home
	command.Env = []string{"HOME=" + home, "USERPROFILE=" + home, "COLUMNS=120"}
	return command
}

func emptyProgram(b *testing.B) contender {
	home := b.TempDir()
	program := build(b, write(b, home, "empty.go", "package main\n\nfunc main() {}\n"))
	return contender{command: func() *exec.Cmd { return atHome(exec.Command(program), home) }}
}

func build(b *testing.B, target string) string {
	program := filepath.Join(b.TempDir(), "program.exe")
	command := exec.Command("go", "build", "-o", program, target)
	command.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := command.CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, output)
	}
	return program
}

func write(b *testing.B, dir, name, text string) string {
	path := filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		b.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		b.Fatal(err)
	}
	return path
}

func read(b *testing.B, path string) string {
	text, err := os.ReadFile(path)
	if err != nil {
		b.Fatal(err)
	}
	return string(text)
}
