package lsp

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// BenchmarkKeystroke types 100,000 keys into one of 1,000 agents, through the built program, and
// times each from the edit being sent to its diagnostics being read.
func BenchmarkKeystroke(b *testing.B) {
	const agentCount, keystrokes, warmUp, idle = 1000, 100_000, 10_000, 10 * time.Second
	program := buildProgram(b)
	e := layOut(b, file(cfgFile, "claude-version: 2.1.290..\n"))
	text := func(i int) string {
		lines := []string{"model: sonnet", "tools: Read, Grep, Glob, Bash", "color: blue", []string{"maxTurns: 9", "maxturns: 9"}[i%10/9]}
		return agentText(fmt.Sprint("agent-", i), lines...) + strings.Repeat("Read the logs, and say what went wrong and why.\n", 170)
	}
	for i := range agentCount {
		e.write(fmt.Sprintf("%s%d.md", agents, i), text(i))
	}

	for b.Loop() {
		server := exec.Command(program, "serve")
		server.Env = e.host().Env
		in, inErr := server.StdinPipe()
		out, outErr := server.StdoutPipe()
		must(b, errors.Join(inErr, outErr, server.Start()))
		proc := fmt.Sprint("/proc/", server.Process.Pid)
		e.connect(out, in)
		started := time.Now()
		e.initialize(nil)
		b.ReportMetric(milliseconds(time.Since(started)), "start-ms")

		// A line is typed key by key, through its invalid states, and then deleted.
		const name, line = agents + "0.md", mended + "\n"
		e.open(name, text(0))
		waits := make([]time.Duration, keystrokes)
		var warm float64
		for i := range waits {
			change := object{"range": between(3, 0, 4, 0), "text": ""}
			if column := uint32(i % (len(line) + 1)); int(column) < len(line) {
				change = object{"range": between(3, column, 3, column), "text": line[column : column+1]}
			}
			sent := time.Now()
			e.change(name, change)
			e.latest(name)
			waits[i] = time.Since(sent)
			if i == warmUp {
				warm = megabytes(b, proc, "VmRSS")
			}
		}
		slices.Sort(waits)
		b.ReportMetric(milliseconds(waits[keystrokes/2]), "p50-ms")
		b.ReportMetric(milliseconds(waits[keystrokes*99/100]), "p99-ms")
		b.ReportMetric(megabytes(b, proc, "VmHWM"), "peak-MB")
		b.ReportMetric(megabytes(b, proc, "VmRSS")/warm, "memory-last/first")

		time.Sleep(time.Second) // The collector finishes its round.
		before := cpuTime(b, proc)
		time.Sleep(idle)
		b.ReportMetric(milliseconds(cpuTime(b, proc)-before)/idle.Seconds(), "idle-cpu-ms/s")
		must(b, errors.Join(in.Close(), server.Wait()))
	}
	b.ReportMetric(0, "ns/op")
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

func megabytes(b *testing.B, proc, field string) (kilobytes float64) {
	status, err := os.ReadFile(proc + "/status")
	must(b, err)
	_, value, _ := strings.Cut(string(status), field+":")
	_, err = fmt.Sscan(value, &kilobytes)
	must(b, err)
	return kilobytes / 1024
}

func cpuTime(b *testing.B, proc string) (total time.Duration) {
	threads, err := filepath.Glob(proc + "/task/*/schedstat")
	must(b, err)
	for _, path := range threads {
		stat, err := os.ReadFile(path)
		must(b, err)
		var used time.Duration
		_, err = fmt.Sscan(string(stat), &used)
		must(b, err)
		total += used
	}
	return total
}
