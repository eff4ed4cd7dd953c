package status

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/transcript"
	"github.com/cc-ls/cc-ls/internal/session/holds"
)

// addHoldAndPins adds what the user has stored for the conversation, provided that it will work.
func (s *State) addHoldAndPins(h host.Host) {
	s.stored, s.HoldProblem = s.store.Read(s.subject.Session)
	if s.HoldProblem == nil && (s.stored.Hold.Active(s.now) || len(s.stored.Pins) > 0) {
		s.HoldProblem = s.Layers.OwnHooks(h)
	}
	inForce := s.stored
	if s.HoldProblem != nil {
		inForce = holds.Entry{}
	}
	s.Pins = len(inForce.Pins)
	if inForce.Hold.Active(s.now) {
		s.Hold = inForce.Hold
	}

	spared := s.Idle.Timed() && s.Idle.Left <= 0 && s.store.Spared(s.subject.ID, s.Tail.Reply.Time)
	endUnproven := s.Tail.Reply.Kind == transcript.Reply && !s.Tail.AtRest && !s.Idle.InFlight
	if spared || !endUnproven { // Without proof that the turn has ended, the hook lets its compaction go.
		s.Idle = s.Idle.Under(inForce.Hold, s.now, spared, s.Cache.Left == 0)
	}
}

// Held reports whether a hold is in force, whether or not there is a countdown for it to stop.
func (s *State) Held() bool { return !s.Hold.Since.IsZero() }

// Stored returns the hold and pins as they are stored, in force or not.
func (s *State) Stored() holds.Entry { return s.stored }

// IdleTimerIsEnding reports whether an automatic compaction that starts now can only be the idle one.
// It goes by less than the countdown does: a compaction is proof that the client's timer was running.
func (s *State) IdleTimerIsEnding() bool {
	const longestPause = 10 * time.Minute // Between two blocks of a reply.
	tail := s.Tail
	allowed := s.Rule.On() && tail.Reply.Tokens >= s.Rule.Minimum && tail.CacheLife != catalog.ShortCache
	mayGoOn := tail.Reply.Early && s.now.Sub(tail.Reply.Time) < longestPause
	if !allowed || !tail.AtRest || mayGoOn || !s.isTimeForTimer() {
		return false
	}
	version, known := catalog.ParseVersion(tail.Reply.Version)
	eventNamesSubagent := known && version >= catalog.HookNamesSubagent
	sessionNamesItself := s.reportIsLatest() && s.Report().Compacting
	return eventNamesSubagent || sessionNamesItself || !subagentMayBeRunning(s.subject.Transcript)
}

func (s *State) isTimeForTimer() bool {
	const rounding, timeToStart = 5 * time.Second, time.Minute
	earliest := s.Tail.Requested
	latest := s.Tail.Requested
	if !s.Tail.RequestRecorded { // The request began some time between the prompt and the reply.
		latest = s.Tail.Reply.Time
	}
	tooEarly := s.now.Sub(earliest) < catalog.IdleDelay-rounding
	tooLate := s.now.Sub(latest) > catalog.IdleDelay+catalog.IdleLateness+timeToStart
	return !tooEarly && !tooLate
}

// subagentMayBeRunning looks for a subagent's transcript that is recent, and in the middle of a turn.
func subagentMayBeRunning(mainTranscript string) bool {
	main, err := os.Stat(mainTranscript)
	if err != nil {
		return true
	}
	recent := main.ModTime().Add(-catalog.LongCache)
	running := false
	dir := filepath.Join(strings.TrimSuffix(mainTranscript, transcript.Suffix), "subagents")
	err = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !strings.HasPrefix(entry.Name(), "agent-") || filepath.Ext(path) != transcript.Suffix {
			return err
		}
		info, err := entry.Info()
		if err != nil || info.ModTime().Before(recent) {
			return err
		}
		running = !hasFinished(transcript.ReadSubagentTail(path))
		if running {
			return fs.SkipAll
		}
		return nil
	})
	return running || (err != nil && !errors.Is(err, fs.ErrNotExist))
}

func hasFinished(subagent *transcript.Tail) bool {
	answered := subagent.Reply.Kind == transcript.Reply && subagent.OpenSince.IsZero() && !subagent.JustCompacted()
	return answered || subagent.Broken
}
