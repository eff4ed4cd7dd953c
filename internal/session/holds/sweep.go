package holds

import (
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/transcript"
	"github.com/cc-ls/cc-ls/internal/session/registry"
)

const (
	day      = 24 * time.Hour
	goneLife = 30 * day // A transcript may only be on a disk that is not mounted.
)

// lifeOf says how long a file that is no entry is kept, and whether it is ours to remove.
func lifeOf(name string) (time.Duration, bool) {
	switch filepath.Ext(name) {
	case sparedSuffix, warnedSuffix, tracedSuffix, clearedSuffix, newSuffix:
		return day, true
	case wokeSuffix, warmSuffix:
		return goneLife, true
	}
	return 0, false
}

// Sweep removes the entries of closed sessions whose transcripts have long been gone, and old marks.
// What it can't judge or remove waits for the next sweep.
func (s Store) Sweep(known registry.Registry, now time.Time) {
	open := map[string]bool{}
	for _, record := range known.All() {
		open[record.SessionID] = true
	}
	files, _ := os.ReadDir(s.Dir())
	for _, file := range files {
		id, _, _ := strings.Cut(file.Name(), ".")
		if file.Name() == id+entrySuffix && s.Accepts(id) {
			s.sweepEntry(id, open[id], now)
			continue
		}
		life, expires := lifeOf(file.Name())
		if !expires || open[id] {
			continue
		}
		info, err := file.Info()
		if err == nil && time.Since(info.ModTime()) > life {
			_ = os.Remove(filepath.Join(s.Dir(), file.Name()))
		}
	}
}

func (s Store) sweepEntry(sessionID string, open bool, now time.Time) {
	entry, _, err := s.own(sessionID)
	if err != nil { // It may be a later release's, which knows better.
		return
	}
	if open || !s.isGone(sessionID, entry) {
		_ = os.Remove(s.path(sessionID, goneSuffix))
		return
	}
	if now.Sub(s.markedAt(sessionID, goneSuffix, now)) >= goneLife {
		_ = os.Remove(s.path(sessionID, entrySuffix))
		_ = os.Remove(s.path(sessionID, goneSuffix))
	}
}

// isGone needs to see the folders of projects. With none there, the whole disk is likely away.
func (s Store) isGone(sessionID string, entry Entry) bool {
	if host.Exists(entry.Transcript) {
		return false
	}
	projects, _ := os.ReadDir(transcript.ProjectsDir(s.ConfigDir))
	path, err := transcript.Find(s.ConfigDir, sessionID, "")
	return len(projects) > 0 && path == "" && err == nil
}
