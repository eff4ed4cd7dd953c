package bench

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

func BenchmarkSessionsList(b *testing.B) {
	costs := race(b, 100, emptyProgram(b), listingFifty(b, b.TempDir()))
	b.ReportMetric(costs[1].wall/costs[0].wall, "x-empty-wall")
	b.ReportMetric(costs[1].wall, "wall-ms")
}

func BenchmarkSessionsAgainstAgents(b *testing.B) {
	home := b.TempDir()
	command := realClient(b, home)
	ours, agents := againstClient(b, 41, listingFifty(b, home), command("session-49", "agents", "--json"))
	b.ReportMetric(agents.wall/ours.wall, "x-faster")
	b.ReportMetric(agents.cpu/ours.cpu, "x-less-cpu")
	b.ReportMetric(ours.wall, "wall-ms")
	b.ReportMetric(agents.wall, "agents-ms")
}

// listingFifty opens 50 sessions of 100 MB, each in a project of its own.
func listingFifty(b *testing.B, home string) contender {
	write(b, home, ".claude/settings.json", "{"+statusLineEntry+"}")
	write(b, home, ".claude.json", usualState)
	transcript := write(b, home, "large.jsonl", turns(b, 100<<20))
	for i := range 50 {
		openSession(b, home, transcript, i)
	}
	program := build(b, checker)
	return contender{prints: "in 38m", command: func() *exec.Cmd {
		return atHome(exec.Command(program, "sessions", "--now", "1798228606"), home)
	}}
}

// openSession makes a process look like a client.
func openSession(b *testing.B, home, transcript string, number int) {
	process := exec.Command("sleep", "3600")
	if err := process.Start(); err != nil {
		b.Skip("the sessions need sleep:", err)
	}
	b.Cleanup(func() {
		_ = process.Process.Kill()
		_ = process.Wait()
	})
	id := fmt.Sprintf("%08d-0000-4000-8000-000000000000", number)
	pid := process.Process.Pid
	stat, err := os.ReadFile(fmt.Sprint("/proc/", pid, "/stat"))
	if err != nil {
		b.Skip("the sessions are staged as on Linux")
	}
	folder := filepath.Join(home, fmt.Sprint("project", number))
	write(b, folder, ".git/HEAD", "ref: refs/heads/main\n")
	write(b, folder, ".claude/settings.json", `{"model": "opus"}`)
	write(b, home, fmt.Sprint(".claude/sessions/", pid, ".json"), fmt.Sprintf(
		`{"pid": %d, "sessionId": %q, "name": "session-%d", "cwd": %q, "version": %q, "procStart": %q, "startedAt": 1798000000000, "kind": "interactive", "entrypoint": "cli", "status": "idle"}`,
		pid, id, number, folder, catalog.Newest, strings.Fields(string(stat))[21]))
	slug := regexp.MustCompile(`[^a-zA-Z0-9]`).ReplaceAllString(folder, "-")
	project := filepath.Dir(write(b, home, ".claude/projects/"+slug+"/.keep", ""))
	// A link is as much to read as a copy, and saves five gigabytes.
	if err := os.Link(transcript, filepath.Join(project, id+".jsonl")); err != nil {
		b.Fatal(err)
	}
}

// BenchmarkHook times the hook as it blocks an idle compaction, which takes every test and a write.
func BenchmarkHook(b *testing.B) {
	const id, timerEnds = "a-1", "1798230886"
	program := build(b, checker)
	home := b.TempDir()
	records := turns(b, 100<<20)
	write(b, home, ".claude/settings.json", "{"+statusLineEntry+"}")
	write(b, home, ".claude.json", usualState)
	entry := write(b, home, ".claude/cc-ls/sessions/"+id+".json", `{"version": 1, "hold": {"since": "2026-12-25T00:00:00Z"}, "pins": ["a note"]}`)
	event := fmt.Sprintf(`{"hook_event_name": "PreCompact", "trigger": "auto", "session_id": %q, "cwd": %q, "transcript_path": %q}`,
		id, home, write(b, home, "held.jsonl", records))
	hook := contender{prints: `"block"`, command: func() *exec.Cmd {
		marks, _ := filepath.Glob(filepath.Join(filepath.Dir(entry), "*.spared"))
		for _, mark := range marks {
			_ = os.Remove(mark) // If it stays, nothing is blocked and the race fails.
		}
		command := atHome(exec.Command(program, "hook", "--now", timerEnds), home)
		command.Stdin = strings.NewReader(event)
		return command
	}}
	costs := race(b, 300, refreshing(b, build(b, statusLine), home, records), hook)
	b.ReportMetric(costs[1].cpu/costs[0].cpu, "x-status-line-cpu")
	b.ReportMetric(costs[1].wall/costs[0].wall, "x-status-line-wall")
}
