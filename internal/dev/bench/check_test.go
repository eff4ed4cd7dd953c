package bench

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

func BenchmarkCheckOneFile(b *testing.B) {
	program := build(b, checker)
	plugin := newPlugin(b, 1)
	costs := race(b, 300, emptyProgram(b), checking(program, plugin, 1, "agents/0.md"))
	b.ReportMetric(costs[1].wall/costs[0].wall, "x-empty-wall")
	b.ReportMetric(costs[1].cpu/costs[0].cpu, "x-empty-cpu")
	b.ReportMetric(costs[1].wall, "wall-ms")
}

func BenchmarkCheckTenTimesTheFiles(b *testing.B) {
	program := build(b, checker)
	few := checking(program, newPlugin(b, 1000), 1000, ".")
	many := checking(program, newPlugin(b, 10_000), 10_000, ".")
	costs := race(b, 15, few, many)
	b.ReportMetric(costs[1].wall/costs[0].wall, "x-1000-files")
	b.ReportMetric(costs[1].wall, "wall-ms")
}

func BenchmarkCheckAgainstPluginValidate(b *testing.B) {
	command := realClient(b, b.TempDir())
	plugin := newPlugin(b, 1000)
	check := checking(build(b, checker), plugin, 1000, ".")
	ours, validate := againstClient(b, 41, check, command("Validat", "plugin", "validate", plugin))
	b.ReportMetric(validate.wall/ours.wall, "x-faster")
	b.ReportMetric(ours.wall, "wall-ms")
	b.ReportMetric(validate.wall, "validate-ms")
}

func checking(program, dir string, files int, path string) contender {
	return contender{prints: "Checked " + source.Thousands(files) + " ", command: func() *exec.Cmd {
		return atHome(exec.Command(program, "check", "--claude-version", catalog.Newest.String(), path), dir)
	}}
}

// newPlugin writes a plugin with so many agents, each with a name of its own. They are the Markdown
// files of the folder that AGENTS names, over and over, or else made-up ones of a usual size.
func newPlugin(b *testing.B, agents int) string {
	samples := madeUpAgents()
	folder := os.Getenv("AGENTS")
	if folder != "" {
		paths, _ := filepath.Glob(filepath.Join(folder, "*.md"))
		samples = nil
		if len(paths) == 0 {
			b.Fatalf("%s has no Markdown files", folder)
		}
		for _, path := range paths {
			samples = append(samples, read(b, path))
		}
	}
	dir := b.TempDir()
	name := regexp.MustCompile(`(?m)^name: [\w-]*`)
	write(b, dir, ".claude-plugin/plugin.json", `{"name": "team", "version": "1.0.0", "description": "Agents", "author": {"name": "cc-ls"}}`)
	for i := range agents {
		text := name.ReplaceAllString(samples[i%len(samples)], fmt.Sprintf("name: agent-%d", i))
		write(b, dir, fmt.Sprintf("agents/%d.md", i), text)
	}
	return dir
}

var agentPrompt = strings.Repeat("Read the change, and report what matters most first.\n", 120)

func madeUpAgents() []string {
	description := strings.Repeat("Reviews a change for bugs, style and missing tests. ", 6)
	var samples []string
	for _, keys := range []string{
		"description: " + description + "\ntools: Read, Write, Edit, Bash, Grep, Glob\nmodel: sonnet",
		"description: \"" + description + "\"\ntools: [Read, Grep]\ncolor: blue",
		"description: " + description + "\nmodel: opus\nemoji: 🔍\ntags: [review, code]",
		"description: Use when: asked. " + description + "\ntools: Read, LS, Grep\ncolor: teal",
	} {
		samples = append(samples, "---\nname: agent\n"+keys+"\n---\n"+agentPrompt)
	}
	return samples
}
