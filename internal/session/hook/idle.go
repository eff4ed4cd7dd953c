package hook

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/settings"
	"github.com/cc-ls/cc-ls/internal/claude/transcript"
	"github.com/cc-ls/cc-ls/internal/session/holds"
)

// claimIdleCompaction reports whether the event is an idle compaction, and true once a turn at most.
// The client gives the same event for a compaction at the threshold.
func claimIdleCompaction(h host.Host, store holds.Store, e event, now time.Time) bool {
	if e.trigger != "auto" || e.fromSubagent {
		return false
	}
	tail := transcript.ReadTail(e.transcript)
	if !tail.AtRest || !timerIsEnding(tail, now) || store.Spared(e.sessionID, tail.Reply.Time) {
		return false
	}
	version, known := catalog.ParseVersion(tail.Reply.Version)
	if !known {
		version = catalog.Newest
	}
	rule := settings.LoadRunning(h, cmp.Or(h.Getenv("CLAUDE_PROJECT_DIR"), e.folder), version).IdleRule()
	switch {
	case !rule.On(), tail.Reply.Tokens < rule.Minimum, tail.CacheLife == catalog.ShortCache:
		return false
	case (!known || version < catalog.HookNamesSubagent) && subagentMayBeRunning(e.transcript):
		return false
	case promptWasOnItsWay(e, tail):
		return false
	}
	return store.Spare(e.sessionID, tail.Reply.Time)
}

// timerIsEnding reports whether the client's idle timer can have ended just now.
func timerIsEnding(tail transcript.Tail, now time.Time) bool {
	const rounding, timeToStart = 5 * time.Second, time.Minute
	first, last := tail.Requested, tail.Requested
	if !tail.RequestRecorded { // The request began some time between the prompt and the reply.
		last = tail.Reply.Time
	}
	return now.Sub(first) >= catalog.IdleDelay-rounding && now.Sub(last) <= catalog.IdleDelay+catalog.IdleLateness+timeToStart
}

// promptWasOnItsWay catches a compaction at the threshold whose prompt is not in the file yet: the
// client writes a tenth of a second late. An unknown ID alone shows nothing, since a command such
// as /color takes a new one and never records it. Giving way at once would cost that session its
// hold. The whole second passes only while the session is idle, when nobody waits for it.
func promptWasOnItsWay(e event, tail transcript.Tail) bool {
	const patience, pause = time.Second, 50 * time.Millisecond
	if e.promptID == "" || e.promptID == tail.PromptID {
		return false
	}
	for range patience / pause {
		time.Sleep(pause)
		if later := transcript.ReadTail(e.transcript); !later.AtRest || later.Reply != tail.Reply {
			return true
		}
	}
	return false
}

// subagentMayBeRunning looks for a subagent's transcript that is recent, and in the middle of a turn.
func subagentMayBeRunning(mainTranscript string) bool {
	main, err := os.Stat(mainTranscript)
	if err != nil {
		return true
	}
	recent := main.ModTime().Add(-catalog.LongCache)
	running := false
	dir := filepath.Join(strings.TrimSuffix(mainTranscript, ".jsonl"), "subagents")
	err = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !strings.HasPrefix(entry.Name(), "agent-") || filepath.Ext(path) != ".jsonl" {
			return err
		}
		if info, err := entry.Info(); err != nil || info.ModTime().Before(recent) {
			return err
		}
		tail := transcript.ReadSubagentTail(path)
		finished := tail.Broken || (tail.Reply.Kind == transcript.Reply && tail.OpenSince.IsZero() && !tail.JustCompacted())
		if running = !finished; running {
			return fs.SkipAll
		}
		return nil
	})
	return running || (err != nil && !errors.Is(err, fs.ErrNotExist))
}
