package bench

import (
	"fmt"
	"strings"
	"testing"
)

func BenchmarkCheckSkillsAgainstPluginValidate(b *testing.B) {
	command := realClient(b, b.TempDir())
	plugin := newSkillsPlugin(b, 1000)
	check := checking(build(b, checker), plugin, 1000, "skills")
	ours, validate := againstClient(b, 41, check, command("Validat", "plugin", "validate", plugin))
	b.ReportMetric(validate.wall/ours.wall, "x-faster")
	b.ReportMetric(ours.wall, "wall-ms")
	b.ReportMetric(validate.wall, "validate-ms")
}

// newSkillsPlugin writes a plugin with so many skills of a usual size. Every fourth has a second file.
func newSkillsPlugin(b *testing.B, skills int) string {
	description := "description: " + strings.Repeat("Ships a release, and tells the team of it. ", 6)
	samples := []string{
		description,
		description + "\nallowed-tools: Read, Grep, Bash(git add:*), Bash(git commit:*)\nlicense: MIT",
		description + "\nargument-hint: [version] [channel]\ndisable-model-invocation: true",
		description + "\nmetadata:\n  version: 1.2.0\n  tags: [release, ci]",
	}
	body := strings.Repeat("Build the release, and report what matters most first.\n", 120)
	dir := b.TempDir()
	write(b, dir, ".claude-plugin/plugin.json", `{"name": "team", "version": "1.0.0", "description": "Skills", "author": {"name": "cc-ls"}}`)
	for i := range skills {
		write(b, dir, fmt.Sprintf("skills/skill-%d/SKILL.md", i), fmt.Sprintf("---\nname: skill-%d\n%s\n---\n%s", i, samples[i%len(samples)], body))
		if i%len(samples) == 0 {
			write(b, dir, fmt.Sprintf("skills/skill-%d/references/notes.md", i), body)
		}
	}
	return dir
}
