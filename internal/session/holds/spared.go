package holds

import (
	"os"
	"strconv"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/host"
)

const sparedSuffix = ".spared"

// sparedPath names the empty file that marks a turn, which is known by the time of its last reply.
func (s Store) sparedPath(sessionID string, replied time.Time) (string, error) {
	return s.path(sessionID, "."+strconv.FormatInt(replied.UnixMilli(), 10)+sparedSuffix)
}

// Spare notes that the hold has stopped a compaction after that reply. It reports true to one
// caller only, however many race, and never waits.
func (s Store) Spare(sessionID string, replied time.Time) bool {
	path, err := s.sparedPath(sessionID, replied)
	if err != nil {
		return false
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	return err == nil && file.Close() == nil
}

// Spared reports whether the hold has stopped a compaction after that reply.
func (s Store) Spared(sessionID string, replied time.Time) bool {
	path, err := s.sparedPath(sessionID, replied)
	return err == nil && host.Exists(path)
}
