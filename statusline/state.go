package statusline

import (
	"cmp"
	"path/filepath"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/session/holds"
	"github.com/cc-ls/cc-ls/internal/session/registry"
	"github.com/cc-ls/cc-ls/internal/session/status"
)

// state is all that the line and the JSON say.
type state struct {
	*status.State
	model, folder string
	now           time.Time
}

func observe(h host.Host, p payload, now time.Time) *state {
	subject := status.Subject{
		Session: holds.Session{ID: p.sessionID, Transcript: p.transcript},
		Folder:  cmp.Or(p.projectDir, h.Getenv("CLAUDE_PROJECT_DIR"), p.dir),
		Version: p.version,
		Process: registry.Own(h, p.sessionID),
		Payload: &p.Payload,
	}
	s := &state{State: status.NewObserver(h).Observe(subject, now), model: cmp.Or(p.modelName, p.Model), now: now}
	if p.dir != "" {
		s.folder = filepath.Base(p.dir)
	}
	return s
}
