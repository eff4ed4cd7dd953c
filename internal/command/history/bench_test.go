//go:build linux

package history

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// BenchmarkHistoryAgainstGrep reads 1 GB of transcripts, one of them with a 50 MB line. It reports
// the wall time as a multiple of grep's, and the peak resident memory. The rest is the sample
// session over and over: its short lines are the slowest kind to read.
func BenchmarkHistoryAgainstGrep(b *testing.B) {
	const files, fileSize, longLine = 19, 50e6, 50e6
	config := b.TempDir()
	program := filepath.Join(config, "cc-ls")
	if out, err := exec.Command("go", "build", "-o", program, "../../../cmd/cc-ls").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	session, err := os.ReadFile(samples + "/projects/-home-user-project/11111111-1111-4111-8111-111111111111.jsonl")
	if err != nil {
		b.Fatal(err)
	}
	var ordinary []byte // A real session compacts once in megabytes, not twice in 60 KB.
	for line := range bytes.Lines(session) {
		if !bytes.Contains(line, []byte("compact_boundary")) {
			ordinary = append(ordinary, line...)
		}
	}
	folder := filepath.Join(config, "projects", "any")
	if err := os.MkdirAll(folder, 0o755); err != nil {
		b.Fatal(err)
	}
	for i := range files {
		writeRepeated(b, filepath.Join(folder, strconv.Itoa(i)+".jsonl"), "", ordinary, fileSize, string(session))
	}
	writeRepeated(b, filepath.Join(folder, "long.jsonl"), `{"type":"user","message":{"content":"`, bytes.Repeat([]byte("x"), 1e5), longLine, "\"}}\n"+string(session))

	var ours, greps time.Duration
	var peakKB int64
	for b.Loop() {
		start := time.Now()
		if _, err := exec.Command("grep", "-rc", "compact_boundary", folder).Output(); err != nil {
			b.Fatal(err)
		}
		greps += time.Since(start)

		cmd := exec.Command(program, "history", "--all")
		cmd.Env, start = []string{"CLAUDE_CONFIG_DIR=" + config}, time.Now()
		if out, err := cmd.Output(); err != nil || !strings.HasSuffix(string(out), "in 20 sessions and 0 subagent runs.\n") {
			b.Fatalf("%v\n%s", err, out)
		}
		ours += time.Since(start)
		peakKB = max(peakKB, cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
	}
	b.ReportMetric(float64(ours)/float64(b.N), "ns/op")
	b.ReportMetric(float64(ours)/float64(greps), "x-grep")
	b.ReportMetric(float64(peakKB)/1024, "peak-MB")
}

// writeRepeated holds little in memory, since a child's peak counts its parent's at the start.
func writeRepeated(b *testing.B, path, start string, middle []byte, size int, end string) {
	file, err := os.Create(path)
	if err != nil {
		b.Fatal(err)
	}
	defer file.Close()
	write := func(text []byte) {
		if _, err := file.Write(text); err != nil {
			b.Fatal(err)
		}
	}
	write([]byte(start))
	for range size / len(middle) {
		write(middle)
	}
	write([]byte(end))
}
