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

var prompt = strings.Repeat("Read the logs, and say what went wrong and why.\n", 170)

// BenchmarkKeystroke types 100,000 keys into one of 1,000 files, through the built program, and
// times each from the edit being sent to its diagnostics being read. Every tenth file has a mistake.
func BenchmarkKeystroke(b *testing.B) {
	program := buildProgram(b)
	b.Run("agents", func(b *testing.B) {
		typeInto(b, program, agents+"%d.md", corrected, func(i int) string {
			lines := []string{"model: sonnet", "tools: Read, Grep, Glob, Bash", "color: blue", []string{"maxTurns: 9", "maxturns: 9"}[i%10/9]}
			return agentText(fmt.Sprint("agent-", i), lines...) + prompt
		})
	})
	b.Run("skills", func(b *testing.B) {
		typeInto(b, program, folder+".claude/skills/skill-%d/SKILL.md", "user-invocable: false", func(i int) string {
			lines := []string{"model: sonnet", "argument-hint: FILE", []string{"allowed-tools: Read, Grep", "allowed_tools: Read, Grep"}[i%10/9]}
			return agentText(fmt.Sprint("skill-", i), lines...) + prompt
		})
	})
}

// serve starts the built program behind the editor. It returns the process's folder in /proc.
func (e *editor) serve(program string) (proc string, stop func()) {
	server := exec.Command(program, "serve")
	server.Env = e.host().Env
	in, inErr := server.StdinPipe()
	out, outErr := server.StdoutPipe()
	must(e.t, errors.Join(inErr, outErr, server.Start()))
	clear(e.diagnostics)
	e.connect(out, in)
	e.initialize(nil)
	return fmt.Sprint("/proc/", server.Process.Pid), func() { must(e.t, errors.Join(in.Close(), server.Wait())) }
}

func typeInto(b *testing.B, program, names, typed string, text func(i int) string) {
	const fileCount, keystrokes, warmUp, idle = 1000, 100_000, 10_000, 10 * time.Second
	e := layOut(b, file(cfgFile, "claude-version: 2.1.290..\n"))
	for i := range fileCount {
		e.write(fmt.Sprintf(names, i), text(i))
	}

	for b.Loop() {
		started := time.Now()
		proc, stop := e.serve(program)
		name, line := fmt.Sprintf(names, 0), typed+"\n"
		e.open(name, text(0))
		e.latest(name)
		b.ReportMetric(milliseconds(time.Since(started)), "first-ms")
		e.expect(fmt.Sprintf(names, fileCount-1), misspelt)
		b.ReportMetric(milliseconds(time.Since(started)), "all-ms")

		// A line is typed key by key, through its invalid states, and then deleted.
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
		stop()
	}
	b.ReportMetric(0, "ns/op")
}

// BenchmarkPackages opens a file in each of many packages. The cost of each should not grow with their number.
func BenchmarkPackages(b *testing.B) {
	program := buildProgram(b)
	cost := func(count int) float64 {
		e := layOut(b, "")
		name := func(i int) string { return fmt.Sprintf("%spackages/%d/.claude/agents/a.md", folder, i) }
		for i := range count {
			e.write(name(i), agentText("a", corrected))
		}
		proc, stop := e.serve(program)
		defer stop()
		for i := range count {
			e.open(name(i), agentText("a", corrected))
			e.latest(name(i))
		}
		e.write(digger, agentText("digger", typo)) // It is found only after the first search has ended.
		e.expect(digger, misspelt)
		return milliseconds(cpuTime(b, proc))
	}
	for b.Loop() {
		few, many := cost(30), cost(300)
		b.ReportMetric(many, "cpu-ms-for-300")
		b.ReportMetric(many/few, "300/30")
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
