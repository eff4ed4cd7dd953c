package statusline

import (
	"cmp"
	"path/filepath"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/settings"
	"github.com/cc-ls/cc-ls/internal/claude/transcript"
	"github.com/cc-ls/cc-ls/internal/session/status"
)

// state is all that the line and the JSON say.
type state struct {
	status.State
	model, folder string
	now           time.Time
	layers        *settings.Layers
}

func observe(h host.Host, p payload, now time.Time) *state {
	version, known := catalog.ParseVersion(p.version)
	if !known {
		version = catalog.Newest
	}
	layers := settings.LoadRunning(h, cmp.Or(p.projectDir, h.Getenv("CLAUDE_PROJECT_DIR"), p.dir), version)
	tail := transcript.ReadTail(p.transcript)
	s := &state{
		State:  status.FromPayload(layers.Config, p.Payload, tail, now),
		model:  cmp.Or(p.modelName, p.Model),
		now:    now,
		layers: layers,
	}
	s.AddHoldAndPins(h, layers, p.sessionID, tail, now)
	if p.dir != "" {
		s.folder = filepath.Base(p.dir)
	}
	return s
}
