package holds

import (
	"os"
	"strconv"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/host"
)

// A mark is an empty file, which anyone can make without the lock. Losing one loses no hold or pin.
const (
	sparedSuffix  = ".spared"  // The hold has stopped the compaction of a turn.
	warnedSuffix  = ".warned"  // The user has been told that the compaction of a turn is near.
	tracedSuffix  = ".traced"  // The session inherits nothing, so nobody need look again.
	clearedSuffix = ".cleared" // /clear has just left the session, and the user is yet to be told.
	goneSuffix    = ".gone"    // The transcript has been missing since this file's time.
	wokeSuffix    = ".woke"    // The machine was first seen to have slept so long at this file's time.
)

// mark reports true to one caller only, however many race, and never waits.
func (s Store) mark(name, suffix string) bool {
	file, err := os.OpenFile(s.path(name, suffix), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	return err == nil && file.Close() == nil
}

func (s Store) marked(name, suffix string) bool { return host.Exists(s.path(name, suffix)) }

// markedAt makes a mark if there is none, and returns its time, or now when it can have none.
func (s Store) markedAt(name, suffix string, now time.Time) time.Time {
	info, err := os.Stat(s.path(name, suffix))
	if err == nil {
		return info.ModTime()
	}
	if os.MkdirAll(s.Dir(), 0o700) == nil && s.mark(name, suffix) {
		_ = os.Chtimes(s.path(name, suffix), now, now) // Else it has the time of the system's clock.
	}
	return now
}

// turnName knows a turn by the time of its last reply.
func turnName(sessionID string, replied time.Time) string {
	return sessionID + "." + strconv.FormatInt(replied.UnixMilli(), 10)
}

// Spare notes that the hold has stopped a compaction after that reply. It reports true once.
func (s Store) Spare(sessionID string, replied time.Time) bool {
	return s.Accepts(sessionID) && s.mark(turnName(sessionID, replied), sparedSuffix)
}

// Spared reports whether the hold has stopped a compaction after that reply.
func (s Store) Spared(sessionID string, replied time.Time) bool {
	return s.Accepts(sessionID) && s.marked(turnName(sessionID, replied), sparedSuffix)
}

// Warn notes that the user is being told of the compaction after that reply. It reports true once.
func (s Store) Warn(sessionID string, replied time.Time) bool {
	if !s.Accepts(sessionID) || os.MkdirAll(s.Dir(), 0o700) != nil {
		return false
	}
	return s.mark(turnName(sessionID, replied), warnedSuffix)
}

// NoteCleared notes that /clear has left the session. The client shows nothing that is said then,
// and doesn't name the session to the hook that follows.
func (s Store) NoteCleared(sessionID string) {
	if s.Accepts(sessionID) {
		s.mark(sessionID, clearedSuffix)
	}
}

// TakeCleared returns the session that /clear has just left, once, or "".
func (s Store) TakeCleared() string {
	const recent = time.Minute
	for _, id := range s.withSuffix(clearedSuffix) {
		info, err := os.Stat(s.path(id, clearedSuffix))
		taken := err == nil && os.Remove(s.path(id, clearedSuffix)) == nil
		if taken && time.Since(info.ModTime()) < recent {
			return id
		}
	}
	return ""
}

// Woke returns a time by which the machine's last sleep had ended, given how long it has slept in
// all. The system says only that, so the time is when this total was first seen.
func (s Store) Woke(slept time.Duration, now time.Time) time.Time {
	minutes := int(slept / time.Minute)
	if minutes == 0 || s.ConfigDir == "" {
		return time.Time{}
	}
	return s.markedAt(strconv.Itoa(minutes), wokeSuffix, now)
}
