package lsp

import (
	"encoding/json"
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
			turns := everyTenth(i, "maxturns: 9", "maxTurns: 9")
			lines := []string{"model: sonnet", "tools: Read, Grep, Glob, Bash", "color: blue", turns}
			return agentText(fmt.Sprint("agent-", i), lines...) + prompt
		})
	})
	b.Run("skills", func(b *testing.B) {
		typeInto(b, program, folder+".claude/skills/skill-%d/SKILL.md", "user-invocable: false", func(i int) string {
			tools := everyTenth(i, "allowed_tools: Read, Grep", "allowed-tools: Read, Grep")
			lines := []string{"model: sonnet", "argument-hint: FILE", tools}
			return agentText(fmt.Sprint("skill-", i), lines...) + prompt
		})
	})
}

func everyTenth(i int, tenth, other string) string {
	if i%10 == 9 {
		return tenth
	}
	return other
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
	const (
		fileCount  = 1000
		keystrokes = 100_000
		warmUp     = 10_000
		idle       = 10 * time.Second
	)
	e := layOut(b, file(cfgFile, "claude-version: 2.1.290..\n"))
	for i := range fileCount {
		e.write(fmt.Sprintf(names, i), text(i))
	}

	for b.Loop() {
		started := time.Now()
		proc, stop := e.serve(program)
		name := fmt.Sprintf(names, 0)
		e.open(name, text(0))
		e.latest(name)
		b.ReportMetric(milliseconds(time.Since(started)), "first-ms")
		e.expect(fmt.Sprintf(names, fileCount-1), misspelt)
		b.ReportMetric(milliseconds(time.Since(started)), "all-ms")

		waits := e.typeLine(name, 3, typed, warmUp)
		warm := megabytes(b, proc, "VmRSS")
		waits = append(waits, e.typeLine(name, 3, typed, keystrokes-warmUp)...)
		reportWaits(b, waits)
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

// typeLine types a new line of an open file key by key, through its invalid states, and deletes it, until
// so many keys are pressed. It returns how long the diagnostics took after each.
func (e *editor) typeLine(name string, line uint32, text string, keystrokes int) []time.Duration {
	var changes []object
	for column := range uint32(len(text)) {
		changes = append(changes, object{"range": between(line, column, line, column), "text": text[column : column+1]})
	}
	end := uint32(len(text))
	changes = append(changes, object{"range": between(line, end, line, end), "text": "\n"})
	changes = append(changes, object{"range": between(line, 0, line+1, 0), "text": ""})

	waits := make([]time.Duration, 0, keystrokes+len(changes))
	for len(waits) < keystrokes {
		for _, change := range changes {
			sent := time.Now()
			e.change(name, change)
			e.latest(name)
			waits = append(waits, time.Since(sent))
		}
	}
	return waits
}

func reportWaits(b *testing.B, waits []time.Duration) {
	slices.Sort(waits)
	b.ReportMetric(milliseconds(waits[len(waits)/2]), "p50-ms")
	b.ReportMetric(milliseconds(waits[len(waits)*99/100]), "p99-ms")
}

// BenchmarkMarketplace types into each kind of file of a marketplace with 150 plugins, once all are checked.
// It also gives the CPU time for each key, which holds the work that is done after the answer.
func BenchmarkMarketplace(b *testing.B) {
	const plugins, keystrokes = 150, 200
	program := buildProgram(b)
	for _, c := range []struct {
		name, file string
		line       uint32
		typed      string
	}{
		{"agent", pluginFolder(0) + "agents/review.md", 3, corrected},
		{"plugin.json", pluginFolder(0) + ".claude-plugin/plugin.json", 1, `"description": "Reviews",`},
		{"marketplace.json", folder + ".claude-plugin/marketplace.json", 1, `"description": "Reviews",`},
	} {
		b.Run(c.name, func(b *testing.B) {
			e := layOut(b, file(cfgFile, "claude-version: 2.1.290..\n"))
			e.writeMarketplace(plugins)
			mistaken := pluginFolder(plugins-1) + "agents/mistaken.md"
			e.write(mistaken, agentText("mistaken", "maxturns: 9"))
			text, err := os.ReadFile(e.path(c.file))
			must(b, err)
			for b.Loop() {
				proc, stop := e.serve(program)
				e.open(c.file, string(text))
				e.expect(mistaken, misspelt)
				before := cpuTime(b, proc)
				waits := e.typeLine(c.file, c.line, c.typed, keystrokes)
				b.ReportMetric(milliseconds(cpuTime(b, proc)-before)/float64(len(waits)), "cpu-ms/key")
				reportWaits(b, waits)
				equal(b, len(e.latest(c.file)), 0)
				stop()
			}
			b.ReportMetric(0, "ns/op")
		})
	}
}

func pluginFolder(number int) string { return fmt.Sprintf("%splugins/plugin-%d/", folder, number) }

// writeMarketplace writes plugins that each have a folder, a manifest, two agents and two skills.
func (e *editor) writeMarketplace(plugins int) {
	var entries []string
	for i := range plugins {
		e.write(pluginFolder(i)+".claude-plugin/plugin.json", fmt.Sprintf("{\n\"name\": \"plugin-%d\"\n}\n", i))
		for _, name := range []string{"review", "test"} {
			e.write(pluginFolder(i)+"agents/"+name+".md", agentText(name, "model: sonnet")+prompt)
			e.write(pluginFolder(i)+"skills/"+name+"/SKILL.md", agentText(name)+prompt)
		}
		entries = append(entries, fmt.Sprintf(`{"name": "plugin-%d", "source": "./plugins/plugin-%[1]d"}`, i))
	}
	members := `"name": "shop", "owner": {"name": "cc-ls"}, "plugins": [` + strings.Join(entries, ",\n") + "]"
	e.write(folder+".claude-plugin/marketplace.json", "{\n"+members+"\n}\n")
}

// BenchmarkNames asks for the references of a skill, and for its rename, among 1,000 agents and 1,000 skills.
// Ten agents use it. Each request follows an edit, so it can't reuse the names that the one before it found.
func BenchmarkNames(b *testing.B) {
	const count, requests = 1000, 40
	program := buildProgram(b)
	e := layOut(b, file(cfgFile, "claude-version: 2.1.358\n"))
	agentOf := func(i int) string {
		uses := fmt.Sprintf("skills: [skill-%d, skill-%d]", i%100, 100+i%900)
		return agentText(fmt.Sprint("agent-", i), uses, "tools: Read, Grep") + prompt
	}
	for i := range count {
		e.write(fmt.Sprintf("%s%d.md", agents, i), agentOf(i))
		e.write(fmt.Sprintf("%sskill-%d/SKILL.md", skills, i), agentText(fmt.Sprint("skill-", i))+prompt)
	}
	const opened, last = agents + "0.md", skills + "zz/SKILL.md"
	e.write(last, agentText("zz", "allowed_tools: Read"))
	_, stop := e.serve(program)
	defer stop()
	e.open(opened, agentOf(0))
	e.expect(last, misspelt)

	params := e.at(opened, 3, 10)
	params["context"] = object{"includeDeclaration": false}
	params["newName"] = "papers"
	for method, places := range map[string]int{"references": 10, "rename": 12} {
		b.Run(method, func(b *testing.B) {
			var waits []time.Duration
			for b.Loop() {
				for range requests {
					e.change(opened, object{"range": between(7, 0, 7, 0), "text": "a"})
					e.latest(opened)
					var answer json.RawMessage
					sent := time.Now()
					e.call("textDocument/"+method, params, &answer)
					waits = append(waits, time.Since(sent))
					equal(b, strings.Count(string(answer), `"uri"`)+strings.Count(string(answer), `"oldUri"`), places)
				}
			}
			reportWaits(b, waits)
			b.ReportMetric(0, "ns/op")
		})
	}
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
		few := cost(30)
		many := cost(300)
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
