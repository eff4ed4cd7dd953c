package registry

import (
	"os"
	"strconv"

	"github.com/cc-ls/cc-ls/internal/base/host"
)

// Caller returns the record of the client that has started this program, if it holds that
// conversation. A plugin can't say which process it runs in, and two may have one conversation open.
func Caller(h host.Host, sessionID string) (Record, bool) {
	const farthest = 5 // A shim or a wrapper may lie between.
	pid := os.Getppid()
	for range farthest {
		record, found := readRecord(Dir(h.ConfigDir()), strconv.Itoa(pid)+".json")
		if !found || !record.running() {
			pid = parentOf(pid)
			continue
		}
		if record.SessionID == sessionID && record.holdsConversation() {
			return record, true
		}
		break
	}
	return Record{}, false
}
