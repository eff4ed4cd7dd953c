package statusline

import (
	"cmp"
	"path/filepath"
	"time"

	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/host"
	"github.com/cc-ls/cc-ls/internal/settings"
	"github.com/cc-ls/cc-ls/internal/status"
	"github.com/cc-ls/cc-ls/internal/transcript"
)

// state is all that the line and the JSON say.
type state struct {
	status.State
	model, folder string
}

func observe(h host.Host, p payload, now time.Time) *state {
	version, known := catalog.ParseVersion(p.version)
	if !known {
		version = catalog.Newest
	}
	config := settings.LoadRunning(h, cmp.Or(p.projectDir, h.Getenv("CLAUDE_PROJECT_DIR"), p.dir), version).Config
	s := &state{
		State: status.FromPayload(config, p.Payload, transcript.ReadTail(p.transcript), now),
		model: cmp.Or(p.modelName, p.Model),
	}
	if p.dir != "" {
		s.folder = filepath.Base(p.dir)
	}
	return s
}
