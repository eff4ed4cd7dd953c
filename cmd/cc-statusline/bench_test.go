package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// BenchmarkRefreshAgainstEmptyProgram reports the median CPU time of one refresh as a multiple
// of an empty Go program's. The programs take turns, so that other load weighs on all alike.
func BenchmarkRefreshAgainstEmptyProgram(b *testing.B) {
	home := b.TempDir()
	write := func(name string, content []byte) string {
		path := filepath.Join(home, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			b.Fatal(err)
		}
		if err := os.WriteFile(path, content, 0o644); err != nil {
			b.Fatal(err)
		}
		return path
	}
	empty := build(b, write("empty.go", []byte("package main\n\nfunc main() {}\n")))
	program := build(b, ".")
	write(".claude/settings.json", []byte(`{"statusLine": {"type": "command", "command": "cc-statusline", "refreshInterval": 10}}`))
	write(".claude.json", []byte(`{"tips": [`+strings.Repeat(`"a tip that was shown", `, 2000)+`""]}`))

	session := read(b, "../../internal/transcript/testdata/idle-after-recap-2.1.358.jsonl")
	session = session[:bytes.Index(session, []byte(`{"parentUuid":null,"logicalParentUuid"`))] // Before it compacts.
	payload := func(name string, size int) string {
		transcript := filepath.ToSlash(write(name+".jsonl", bytes.Repeat(session, size/len(session))))
		before, rest, _ := strings.Cut(string(read(b, "../../examples/payload.json")), `"transcript_path": "`)
		return write(name+".json", []byte(before+`"transcript_path": "`+transcript+rest[strings.Index(rest, `"`):]))
	}
	small, large := payload("small", 1<<20), payload("large", 100<<20)

	var base, withSmall, withLarge []time.Duration
	for b.Loop() {
		base = append(base, cpuTime(b, empty, small, home, ""))
		withSmall = append(withSmall, cpuTime(b, program, small, home, "idle compact in"))
		withLarge = append(withLarge, cpuTime(b, program, large, home, "idle compact in"))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(withSmall)/median(base), "x-empty-1MB")
	b.ReportMetric(median(withLarge)/median(base), "x-empty-100MB")
	b.ReportMetric(median(withLarge)/float64(time.Millisecond), "cpu-ms")
}

func build(b *testing.B, target string) string {
	program := filepath.Join(b.TempDir(), "program.exe")
	cmd := exec.Command("go", "build", "-o", program, target)
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := cmd.CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	return program
}

func read(b *testing.B, path string) []byte {
	content, err := os.ReadFile(path)
	if err != nil {
		b.Fatal(err)
	}
	return content
}

func cpuTime(b *testing.B, program, payload, home, want string) time.Duration {
	cmd := exec.Command(program, "--now", "1798228294")
	cmd.Stdin, cmd.Env = bytes.NewReader(read(b, payload)), []string{"HOME=" + home, "USERPROFILE=" + home, "COLUMNS=120"}
	if out, err := cmd.Output(); err != nil || !strings.Contains(string(out), want) {
		b.Fatalf("got %q, %v", out, err)
	}
	return cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
}

func median(times []time.Duration) float64 {
	slices.Sort(times)
	return float64(times[len(times)/2])
}
