//go:build linux

package undo

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// BenchmarkUndoMemory reports the program's peak resident memory on a transcript of 100 MB, and
// fails past the promised 100 MB. Short turns make the largest index, and long ones the largest buffer.
func BenchmarkUndoMemory(b *testing.B) {
	const limit = 100e6
	program := filepath.Join(b.TempDir(), "cc-ls")
	if out, err := exec.Command("go", "build", "-o", program, "../../../cmd/cc-ls").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	for _, textSize := range []int{100, 25e6} {
		b.Run(fmt.Sprint("texts of ", textSize), func(b *testing.B) {
			config := b.TempDir()
			writeLong(b, inProject(config, "long.jsonl"), textSize)
			var peak float64
			for b.Loop() {
				cmd := exec.Command(program, "undo", "long")
				cmd.Env = []string{"CLAUDE_CONFIG_DIR=" + config}
				if out, err := cmd.CombinedOutput(); err != nil {
					b.Fatalf("%v\n%s", err, out)
				}
				peak = max(peak, float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)*1024)
			}
			b.ReportMetric(peak/1e6, "peak-MB")
			if peak >= limit {
				b.Errorf("it took %.0f MB", peak/1e6)
			}
		})
	}
}

// writeLong holds little in memory, since a child's peak counts its parent's at the start.
func writeLong(b *testing.B, path string, textSize int) {
	const size = 100e6
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		b.Fatal(err)
	}
	file, err := os.Create(path)
	if err != nil {
		b.Fatal(err)
	}
	out := bufio.NewWriter(file) // It keeps its first error for Flush.
	piece := strings.Repeat("x", 100)
	parent := "null"
	for id, written := 0, 0; written < size; id++ {
		role := []string{"user", "assistant"}[id%2]
		head := fmt.Sprintf(`{"parentUuid":%s,"type":%q,"uuid":"%036d","message":{"content":"`, parent, role, id)
		_, _ = out.WriteString(head)
		for range textSize / len(piece) {
			_, _ = out.WriteString(piece)
		}
		_, _ = out.WriteString("\"}}\n")
		written += len(head) + textSize
		parent = fmt.Sprintf(`"%036d"`, id)
	}
	_, _ = out.WriteString(records("x<- s<x"))
	if err := errors.Join(out.Flush(), file.Close()); err != nil {
		b.Fatal(err)
	}
}
