package bench

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func BenchmarkStatusLineRefresh(b *testing.B) {
	program := build(b, statusLine)
	home := b.TempDir()
	write(b, home, ".claude/settings.json", "{"+statusLineEntry+"}")
	write(b, home, ".claude.json", usualState)
	costs := race(b, 500, emptyProgram(b), refreshing(b, program, home, turns(b, 1<<20)), refreshing(b, program, home, turns(b, 100<<20)),
		refreshing(b, program, home, longTurn(b)))
	b.ReportMetric(costs[1].cpu/costs[0].cpu, "x-empty-1MB")
	b.ReportMetric(costs[2].cpu/costs[0].cpu, "x-empty-100MB")
	b.ReportMetric(costs[3].cpu/costs[0].cpu, "x-empty-4MB-turn")
	b.ReportMetric(costs[2].cpu, "cpu-ms")
}

// BenchmarkStatusLineWithPlugin is a refresh that reads the session's report too.
func BenchmarkStatusLineWithPlugin(b *testing.B) {
	const report = `{"version": 1, "started": "1000", "variables": {}, "facts": {"at": 1798228290000,
		"model": "claude-sonnet-5-6", "turn": "answer", "tokens": 272422, "outputTokens": 50, "contextSize": 1000000,
		"window": 500000, "threshold": 467000, "promptCache": {"ttl": "1h", "expiresAt": 1798230934000}}}`
	home := b.TempDir()
	write(b, home, ".claude/settings.json", "{"+statusLineEntry+"}")
	write(b, home, ".claude.json", usualState)
	write(b, home, ".claude/cc-ls/reports/a-1.1.json", report)
	refresh := refreshing(b, build(b, statusLine), home, turns(b, 1<<20))
	refresh.prints = "195K to auto-compact"
	costs := race(b, 500, emptyProgram(b), refresh)
	b.ReportMetric(costs[1].cpu/costs[0].cpu, "x-empty-reported")
}

func BenchmarkStatusLineLargeSettings(b *testing.B) {
	program := build(b, statusLine)
	var rules []string
	for i := range 500 { // 20 KB.
		rules = append(rules, fmt.Sprintf(`      "Bash(npm run task-%d --silent:*)"`, i))
	}
	const setting = `"env": {"CLAUDE_CODE_IDLE_COMPACT_MIN_TOKENS": "150000"}`
	project := `"/home/user/project": {"allowedTools": [], "mcpServers": {"a": {"env": {"API_URL": "x"}}}, "lastCost": 1.5},` + "\n"
	projects := `"projects": {` + strings.Repeat(project, 5<<20/len(project)) + `"/": {}}`
	withState := func(members ...string) contender {
		home := b.TempDir()
		write(b, home, ".claude/settings.json", `{`+statusLineEntry+`, "permissions": {"allow": [`+strings.Join(rules, ",\n")+`]}}`)
		write(b, home, ".claude.json", "{"+strings.Join(members, ",\n")+"}")
		c := refreshing(b, program, home, turns(b, 1<<20), "--json")
		c.prints = `"floor":150000`
		return c
	}
	costs := race(b, 500, emptyProgram(b), withState(setting, projects), withState(projects, setting))
	b.ReportMetric(costs[1].cpu/costs[0].cpu, "x-empty-setting-first")
	b.ReportMetric(costs[2].cpu/costs[0].cpu, "x-empty-setting-last")
}

// usualState is a ~/.claude.json of 50 KB.
var usualState = `{"tips": [` + strings.Repeat(`"a tip that was shown", `, 2000) + `""]}`

const statusLineEntry = `"statusLine": {"type": "command", "command": "cc-statusline", "refreshInterval": 10}`

// turns is a transcript of about that size, made of short turns.
func turns(b *testing.B, size int) string {
	session, _, _ := strings.Cut(read(b, "../../claude/transcript/testdata/idle-after-recap-2.1.358.jsonl"), `{"parentUuid":null,"logicalParentUuid"`) // Before it compacts.
	return strings.Repeat(session, size/len(session))
}

// longTurn is a transcript that ends in a turn of 4 MB, all of which is searched for a compaction.
func longTurn(b *testing.B) string {
	start := turns(b, 1<<20)
	var reply string
	for line := range strings.Lines(start) {
		if strings.Contains(line, `"role":"assistant"`) {
			reply = line
		}
	}
	result := `{"type":"user","message":{"content":[{"tool_use_id":"t","type":"tool_result","content":"` + strings.Repeat("output ", 1000) +
		`"}]},"timestamp":"2026-12-25T19:40:45Z"}` + "\n"
	return start + strings.Repeat(result+reply, 500)
}

// refreshing is a refresh during a countdown, with those records in the transcript.
func refreshing(b *testing.B, program, home, records string, args ...string) contender {
	before, rest, _ := strings.Cut(read(b, "../../../examples/payload.json"), `"transcript_path": "`)
	transcript := write(b, home, fmt.Sprint(len(records), ".jsonl"), records)
	write(b, home, ".claude/sessions/1.json",
		`{"pid": 1, "sessionId": "a-1", "startedAt": 1000, "kind": "interactive", "entrypoint": "cli", "status": "idle"}`)
	payload := before + `"session_id": "a-1", "transcript_path": "` + filepath.ToSlash(transcript) + rest[strings.Index(rest, `"`):]
	return contender{prints: "idle compact in", command: func() *exec.Cmd {
		command := atHome(exec.Command(program, append(args, "--now", "1798228294")...), home)
		command.Env = append(command.Env, "CLAUDE_PID=1")
		command.Stdin = strings.NewReader(payload)
		return command
	}}
}
