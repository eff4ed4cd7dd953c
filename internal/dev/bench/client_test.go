package bench

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/dev/clienttest/client"
)

// realClient returns a maker of contenders from the release that CLIENT names, or skips the benchmark.
func realClient(b *testing.B, home string) func(prints string, args ...string) contender {
	version, named := catalog.ParseVersion(os.Getenv("CLIENT"))
	if !named {
		b.Skip("set CLIENT to a release of Claude Code to download it and compare")
	}
	cache, _ := filepath.Abs("../../../.cache/clients")
	release := client.Release{Version: version, Cache: cache}
	if err := release.Install(); err != nil {
		b.Fatal(err)
	}
	return func(prints string, args ...string) contender {
		return isolated(b, home, prints, release.Executable(), args...)
	}
}

func isolated(b *testing.B, home, prints, program string, args ...string) contender {
	return contender{prints: prints, command: func() *exec.Cmd {
		command, err := client.Isolated(program, args...)
		if err != nil {
			b.Fatal(err)
		}
		command.Dir = home
		command.Env = []string{"HOME=" + home, "PATH=/usr/bin:/bin", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1"}
		return command
	}}
}

// againstClient returns both costs, the client's less what its isolation takes.
func againstClient(b *testing.B, rounds int, ours, theirs contender) (cost, cost) {
	costs := race(b, rounds, ours, theirs, isolated(b, b.TempDir(), "", "true"))
	return costs[0], cost{costs[1].wall - costs[2].wall, costs[1].cpu - costs[2].cpu}
}
