package bench

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func BenchmarkStatusLineRefresh(b *testing.B) {
	program, home := build(b, "../../cmd/cc-statusline"), b.TempDir()
	write(b, home, ".claude/settings.json", `{"statusLine": {"type": "command", "command": "cc-statusline", "refreshInterval": 10}}`)
	write(b, home, ".claude.json", `{"tips": [`+strings.Repeat(`"a tip that was shown", `, 2000)+`""]}`)
	session, _, _ := strings.Cut(read(b, "../transcript/testdata/idle-after-recap-2.1.358.jsonl"), `{"parentUuid":null,"logicalParentUuid"`) // Before it compacts.
	before, rest, _ := strings.Cut(read(b, "../../examples/payload.json"), `"transcript_path": "`)

	refreshing := func(name string, transcriptBytes int) contender {
		transcript := write(b, home, name, strings.Repeat(session, transcriptBytes/len(session)))
		payload := before + `"transcript_path": "` + filepath.ToSlash(transcript) + rest[strings.Index(rest, `"`):]
		return contender{prints: "idle compact in", command: func() *exec.Cmd {
			command := atHome(exec.Command(program, "--now", "1798228294"), home)
			command.Stdin = strings.NewReader(payload)
			return command
		}}
	}
	costs := race(b, 500, emptyProgram(b), refreshing("small.jsonl", 1<<20), refreshing("large.jsonl", 100<<20))
	b.ReportMetric(costs[1].cpu/costs[0].cpu, "x-empty-1MB")
	b.ReportMetric(costs[2].cpu/costs[0].cpu, "x-empty-100MB")
	b.ReportMetric(costs[2].cpu, "cpu-ms")
}
