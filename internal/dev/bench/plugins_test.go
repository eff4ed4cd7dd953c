package bench

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// BenchmarkCheckTenTimesThePlugins checks repositories in which each file has many others to be compared with.
func BenchmarkCheckTenTimesThePlugins(b *testing.B) {
	program := build(b, checker)
	for _, shape := range []struct {
		name  string
		write func(b *testing.B, dir string, plugins int) (summary string)
	}{
		{"one-folder", writeEntriesOfOneFolder},
		{"own-folders", writeLocalPlugins},
		{"skipped-agents", writeSkippedAgents},
	} {
		b.Run(shape.name, func(b *testing.B) {
			checkingSoMany := func(plugins int) contender {
				home := b.TempDir()
				repository := b.TempDir()
				write(b, repository, ".git/HEAD", "ref: refs/heads/main\n")
				return contender{prints: shape.write(b, repository, plugins), command: func() *exec.Cmd {
					command := atHome(exec.Command(program, "check", "--claude-version", catalog.Newest.String()), home)
					command.Dir = repository
					return command
				}}
			}
			costs := race(b, 5, checkingSoMany(50), checkingSoMany(500))
			b.ReportMetric(costs[1].cpu/costs[0].cpu, "x-50-plugins-cpu")
			b.ReportMetric(costs[1].cpu, "cpu-ms")
		})
	}
}

// A plugin has two agents and two skills.
var pluginParts = []string{"review", "test"}

func markdownFile(name string) string {
	return "---\nname: " + name + "\ndescription: Looks at a change for bugs.\nmodel: sonnet\n---\n" + agentPrompt
}

func writeMarketplace(b *testing.B, dir string, entries []string) {
	list := strings.Join(entries, ",\n")
	write(b, dir, ".claude-plugin/marketplace.json", `{"name": "shop", "owner": {"name": "cc-ls"}, "plugins": [`+list+`]}`)
}

func noProblemsIn(files int) string { return "No problems in " + source.Count(files, "file") }

// writeEntriesOfOneFolder writes a marketplace whose entries all have its root as their source, and
// each list their own agents and skills.
func writeEntriesOfOneFolder(b *testing.B, dir string, plugins int) string {
	var entries []string
	for i := range plugins {
		var agents, skills []string
		for _, part := range pluginParts {
			name := fmt.Sprintf("%s-%d", part, i)
			write(b, dir, "agents/"+name+".md", markdownFile(name))
			write(b, dir, "skills/"+name+"/SKILL.md", markdownFile(name))
			agents = append(agents, `"./agents/`+name+`.md"`)
			skills = append(skills, `"./skills/`+name+`"`)
		}
		const entry = `{"name": "plugin-%d", "source": "./", "strict": false, "agents": [%s], "skills": [%s]}`
		entries = append(entries, fmt.Sprintf(entry, i, strings.Join(agents, ", "), strings.Join(skills, ", ")))
	}
	writeMarketplace(b, dir, entries)
	return noProblemsIn(1 + plugins*2*len(pluginParts))
}

// writeLocalPlugins writes a marketplace whose plugins each have a folder and a manifest.
func writeLocalPlugins(b *testing.B, dir string, plugins int) string {
	var entries []string
	for i := range plugins {
		name := fmt.Sprint("plugin-", i)
		folder := "plugins/" + name
		write(b, dir, folder+"/.claude-plugin/plugin.json", `{"name": "`+name+`", "version": "1.0.0"}`)
		for _, part := range pluginParts {
			write(b, dir, folder+"/agents/"+part+".md", markdownFile(part))
			write(b, dir, folder+"/skills/"+part+"/SKILL.md", markdownFile(part))
		}
		entries = append(entries, `{"name": "`+name+`", "source": "./`+folder+`"}`)
	}
	writeMarketplace(b, dir, entries)
	return noProblemsIn(1 + plugins*(1+2*len(pluginParts)))
}

// writeSkippedAgents writes as many of a project's agents as those plugins have files. A blank line
// gets each skipped, and its fix must not bring in a name that another has.
func writeSkippedAgents(b *testing.B, dir string, plugins int) string {
	agents := plugins * 2 * len(pluginParts)
	for i := range agents {
		name := fmt.Sprint("agent-", i)
		write(b, dir, ".claude/agents/"+name+".md", "\n"+markdownFile(name))
	}
	return source.Count(agents, "error") + " in " + source.Count(agents, "file")
}
