package hook

import (
	"cmp"
	"time"

	"github.com/cc-ls/cc-ls/internal/claude/transcript"
	"github.com/cc-ls/cc-ls/internal/session/holds"
	"github.com/cc-ls/cc-ls/internal/session/registry"
	"github.com/cc-ls/cc-ls/internal/session/status"
)

// claimIdleCompaction reports whether the event is the idle compaction of a held conversation, and
// true once a turn at most. The client gives the same event for a compaction at the threshold.
func (c call) claimIdleCompaction() bool {
	if c.trigger != "auto" || c.fromSubagent {
		return false
	}
	subject := status.Subject{Session: c.Session, Folder: cmp.Or(c.host.Getenv("CLAUDE_PROJECT_DIR"), c.folder)}
	subject.Process, _ = registry.Caller(c.host, c.ID) // Without it, the transcript has to do.
	state := status.NewObserver(c.host).Observe(subject, c.now)
	entry := state.Stored()
	if state.Tail.MovedTo != "" { // The process that was left behind still pays for a summary, which nobody gets.
		entry = c.entry(holds.Session{ID: state.Tail.MovedTo})
	}
	replied := state.Tail.Reply.Time
	if !entry.Hold.Active(c.now) || !state.IdleTimerIsEnding() || c.store.Spared(c.ID, replied) {
		return false
	}
	return !c.promptWasOnItsWay(state.Tail) && c.store.Spare(c.ID, replied)
}

// promptWasOnItsWay catches a compaction at the threshold whose prompt is not in the file yet: the
// client writes a tenth of a second late. An unknown ID alone shows nothing, since a command such
// as /color takes a new one and never records it. Giving way at once would cost that session its
// hold. The whole second passes only while the session is idle, when nobody waits for it.
func (c call) promptWasOnItsWay(tail *transcript.Tail) bool {
	const patience, pause = time.Second, 50 * time.Millisecond
	if c.promptID == "" || c.promptID == tail.PromptID {
		return false
	}
	for range patience / pause {
		time.Sleep(pause)
		later := transcript.ReadTail(c.Transcript)
		if !later.AtRest || later.Reply != tail.Reply || !later.ShellSince.Equal(tail.ShellSince) {
			return true
		}
	}
	return false
}
