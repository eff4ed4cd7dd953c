package bench

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

func BenchmarkCheckInALargeRepository(b *testing.B) {
	program := build(b, checker)
	home := b.TempDir()
	repository := b.TempDir()
	history := strings.Repeat(`"/work/app": {"history": ["`+strings.Repeat("Fix the build. ", 60)+`"]}, `, 5500)
	write(b, home, ".claude.json", `{"projects": {`+history+`"/work": {}}, "mcpServers": {"tracker": {"command": "tracker"}}, "autoCompactEnabled": false}`)
	inRepository := func(name string, args ...string) *exec.Cmd {
		command := atHome(exec.Command(name, args...), home)
		command.Dir = repository
		command.Env = append(command.Env, "PATH="+os.Getenv("PATH"))
		return command
	}
	writeRepository(b, repository)
	for _, args := range [][]string{{"init", "-q"}, {"add", "."}} {
		if output, err := inRepository("git", args...).CombinedOutput(); err != nil {
			b.Fatalf("%v\n%s", err, output)
		}
	}
	check := func() *exec.Cmd { return inRepository(program, "check", "--claude-version", catalog.Newest.String()) }
	costs := race(b, 15, contender{check, "in 300 files"},
		contender{func() *exec.Cmd { return inRepository("git", "ls-files", "-co", "--exclude-standard") }, "packages/99/"})
	b.ReportMetric(costs[0].wall/costs[1].wall, "x-git-wall")
	b.ReportMetric(costs[0].cpu/costs[1].cpu, "x-git-cpu")
	b.ReportMetric(costs[0].wall, "wall-ms")
	reportPeakMemory(b, check())
}

// writeRepository writes 50,000 files in 5,000 folders of 100 packages, and 300 ignore lines.
func writeRepository(b *testing.B, dir string) {
	var ignored strings.Builder
	for i := range 60 {
		fmt.Fprintf(&ignored, "*.ext%[1]d\ncache%[1]d/\n/out%[1]d\n**/generated%[1]d/**\npackages/*/tmp%[1]d\n", i)
	}
	write(b, dir, ".gitignore", ignored.String())
	for p := range 100 {
		pkg := fmt.Sprintf("packages/%d/", p)
		write(b, dir, pkg+".claude/settings.json", `{"permissions": {"allow": ["Bash(npm test)"]}}`)
		for _, name := range []string{"reviewer", "tester"} {
			write(b, dir, pkg+".claude/agents/"+name+".md", "---\nname: "+name+"\ndescription: Works\nautoCompactWindow: 150000\nmcpServers: [tracker]\n---\nWork.\n")
		}
		write(b, dir, pkg+"cache0/built.js", "")
		for f := range 500 {
			write(b, dir, fmt.Sprintf("%ssrc/area%d/part%d/file%d.ts", pkg, f/100, f/10, f), "")
		}
	}
}
