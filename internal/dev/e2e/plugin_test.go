//go:build e2e

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/dev/clienttest/client"
)

// allowWrite stands for the user, whom the client always asks before it writes into .claude.
const allowWrite = `{"hooks": {"PermissionRequest": [{"matcher": "Write", "hooks": [{"type": "command", "command":
	"echo '{\"hookSpecificOutput\": {\"hookEventName\": \"PermissionRequest\", \"decision\": {\"behavior\": \"allow\"}}}'"}]}]}}`

// A real client, with editors/claude-code, writes a typo and then tells the model about it.
func TestEditorsClaudeCode(t *testing.T) {
	repo := repository(t)
	release := client.Release{Version: catalog.Newest, Cache: filepath.Join(repo, ".cache/clients")}
	if os.Getenv("ISOLATED") == "" {
		check(t, release.Install())
		again, err := client.Isolated("env", "ISOLATED=1", os.Args[0], "-test.run", t.Name())
		check(t, err)
		if output, err := again.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
		return
	}

	var agent string
	var wrote, told bool
	deadline := time.Now().Add(patience)
	sandbox, err := release.NewSandbox(func(request client.Request) client.Reply {
		told = told || strings.Contains(request.Text(), `did you mean "autoCompactWindow"`)
		switch {
		case told || len(request.Tools) == 0 || time.Now().After(deadline):
			return client.Reply{}
		case !wrote:
			wrote = true
			text := "---\nname: digger\ndescription: Reads logs.\nautoCompactWindw: 150000\n---\nDig.\n"
			return client.Reply{Tool: "Write", Input: map[string]any{"file_path": agent, "content": text}}
		}
		// The client adds diagnostics to the first request after they arrive.
		return client.Reply{Tool: "Bash", Input: map[string]any{"command": "sleep 1"}}
	})
	check(t, err)
	defer sandbox.Close()
	agent = filepath.Join(sandbox.Project, ".claude/agents/digger.md")
	sandbox.Env = append(sandbox.Env, "PATH="+filepath.Join(repo, "bin")+":"+standIns(repo)+":/usr/bin:/bin")

	_, err = sandbox.RunTurn("--plugin-dir", filepath.Join(repo, "editors/claude-code"), "--settings", allowWrite)
	check(t, err)
	if !told {
		t.Error("no request to the model held the diagnostic")
	}
}
