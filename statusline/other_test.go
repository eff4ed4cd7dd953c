package statusline

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/settings"
)

func TestTheOtherCommandEndsBeforeTheNextTick(t *testing.T) {
	config := t.TempDir()
	for interval, want := range map[string]time.Duration{
		"1": 700 * time.Millisecond, "5": 4700 * time.Millisecond, "10": 5 * time.Second, "1e300": 5 * time.Second,
	} {
		text := `{"statusLine": {"type": "command", "command": "cc-statusline", "refreshInterval": ` + interval + `}}`
		if err := os.WriteFile(filepath.Join(config, "settings.json"), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		layers := settings.Load(host.Host{Env: []string{"CLAUDE_CONFIG_DIR=" + config}}, "", catalog.Newest, nil)
		if got := waitForOther(layers); got != want {
			t.Errorf("every %s s: waits %v, want %v", interval, got, want)
		}
	}
}
