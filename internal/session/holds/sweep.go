package holds

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/session/registry"
)

// Sweep removes the files of closed sessions that have no transcript, and their marks of turns long
// past. What it can't judge or remove waits for the next sweep.
func (s Store) Sweep(known registry.Registry) {
	const markLife = 24 * time.Hour
	files, _ := os.ReadDir(s.Dir())
	records := slices.Concat(known.Open, known.Elsewhere)
	for _, file := range files {
		id, _, _ := strings.Cut(file.Name(), ".")
		stale := false
		switch filepath.Ext(file.Name()) {
		case sparedSuffix:
			info, err := file.Info()
			stale = err == nil && time.Since(info.ModTime()) > markLife
		case entrySuffix, newSuffix:
		default:
			continue
		}
		open := slices.ContainsFunc(records, func(r registry.Record) bool { return r.SessionID == id })
		if !open && (stale || s.transcriptGone(id)) {
			_ = os.Remove(filepath.Join(s.Dir(), file.Name()))
		}
	}
}

func (s Store) transcriptGone(sessionID string) bool {
	entry, _ := s.Read(sessionID) // It only saves the search.
	if !registry.IsSessionID(sessionID) || host.Exists(entry.Transcript) {
		return false
	}
	path, err := registry.FindTranscript(s.ConfigDir, sessionID, "")
	return path == "" && err == nil
}
