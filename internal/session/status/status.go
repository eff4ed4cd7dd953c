// Package status is the one place that decides how a conversation stands: how full its context is,
// when it will compact, and what is held or pinned. The status line, the list and the hook all ask it.
package status

import (
	"cmp"
	"strings"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/compaction"
	"github.com/cc-ls/cc-ls/internal/claude/settings"
	"github.com/cc-ls/cc-ls/internal/claude/transcript"
	"github.com/cc-ls/cc-ls/internal/session/holds"
	"github.com/cc-ls/cc-ls/internal/session/registry"
	"github.com/cc-ls/cc-ls/internal/session/report"
)

// LastMinutes is the part of a countdown in which the user is warned.
const LastMinutes = 5 * time.Minute

// Subject is what the one who asks knows of a conversation.
type Subject struct {
	holds.Session
	Folder  string          // Where the client started.
	Version string          // Of the client. Without it, the transcript's counts.
	Process registry.Record // Zero when it is not known.
	Payload *Payload        // What the client itself says. Without it, all is inferred from the transcript.

	report *report.Report
	warm   holds.Warm
}

// Observer looks at conversations, and reads the settings that they share once.
type Observer struct {
	host host.Host
	load func(projectDir string, v catalog.Version) *settings.Layers
}

// NewObserver returns an Observer, which many goroutines may use.
func NewObserver(h host.Host) Observer { return Observer{h, settings.RunningLoader(h)} }

// State is a conversation at one moment. A figure that is unknown is zero, unless it has a flag.
type State struct {
	Layers *settings.Layers
	Tail   *transcript.Tail

	Tokens     int64 // The input of the last reply, which is what the client's percentage counts.
	Used       int64 // With its output, which is what the thresholds count.
	Percent    int64 // As the client gives it, where it does. People are shown Share.
	HasPercent bool

	Auto  compaction.Result
	Trust compaction.Trust // In Auto.

	Rule  compaction.IdleRule
	Idle  compaction.Idle
	Cache Cache

	// Doubt says what may have stopped the countdown unseen, as a clause. SizeInDoubt says that
	// it may have changed Tokens too.
	Doubt       string
	SizeInDoubt bool

	// Compacted is the last compaction, until a reply to the user's next prompt makes it old news.
	Compacted     transcript.Record
	CompactedIdle bool

	Hold        compaction.Hold // None unless it is in force.
	Pins        int
	HoldProblem error // Why a stored hold and pins won't work.
	Warmth      Warmth

	subject       Subject
	session       compaction.Session
	store         holds.Store
	stored        holds.Entry
	now           time.Time
	ofWholeWindow bool // The client's percentage is not yet of what it will be after a reply.
}

// Cache is the prompt cache that the next request would read.
type Cache struct {
	Known     bool
	Estimated bool          // It is worked out from the transcript.
	Left      time.Duration // Zero once it is cold.
	Resend    int64         // The tokens to send again once it is cold.
}

// slept is replaced in tests.
var slept = host.Slept

// Observe returns how a conversation stands at now.
func (o Observer) Observe(subject Subject, now time.Time) *State {
	tail := readTail(o.host, subject)
	layers := o.load(subject.Folder, versionOf(cmp.Or(subject.Version, tail.Reply.Version)))
	store := holds.Store{ConfigDir: o.host.ConfigDir()}
	subject.report = usableReport(report.Read(o.host, subject.Process, now), subject.Payload)
	subject.warm, _ = store.ReadWarm(subject.ID) // One that can't be read gives no leave to refresh.
	s := judge(layers.Config, subject, tail, now)
	s.Layers = layers
	s.store = store
	s.addHoldAndPins(o.host)
	s.addWarmth()
	woke := s.store.Woke(slept(), now)
	wokeSinceTurn := woke.After(s.Tail.Requested) && !woke.After(now)
	sleepIsReported := s.reportIsLatest() && s.Report().SawTurn && s.Report().At.After(woke)
	if s.Idle.Timed() && wokeSinceTurn && !sleepIsReported {
		s.Doubt = "the machine may have slept since the last turn, and then it doesn't come"
	}
	return s
}

// readTail takes the old transcript of a conversation that has moved, until the client writes the new one.
func readTail(h host.Host, subject Subject) *transcript.Tail {
	tail := transcript.ReadTail(subject.Transcript)
	old := subject.Process.MovedFrom
	if old == nil || tail.Reply.Kind == transcript.Reply {
		return tail
	}
	path, _ := transcript.Find(h.ConfigDir(), old.SessionID, old.Folder)
	return transcript.ReadTail(path)
}

// judge is the part of Observe that reads nothing.
func judge(config compaction.Config, subject Subject, tail *transcript.Tail, now time.Time) *State {
	s := &State{Tail: tail, Rule: config.IdleRule(), subject: subject, now: now}
	if subject.report != nil {
		s.Rule = reportedRule(subject.report, config.Version)
	}
	s.Rule.Manner = catalog.IdleMannerOf(subject.Process.Entrypoint, config.Version)
	if subject.Process.Background {
		s.Rule.Manner = catalog.NeverCompacts
	}
	s.awaitReplyToShell()

	var session compaction.Session
	if subject.Payload != nil {
		session = s.takePayload(config, *subject.Payload)
	} else {
		session = s.infer(config)
	}
	session.Broken = tail.Broken
	if subject.report != nil {
		s.takeReport(config, &session)
	}
	s.takeRefresh(&session)
	session.Tokens = s.Used
	session.Requested = tail.Requested
	session.Replied = tail.Reply.Time
	if !session.Rewound {
		s.takeCompaction()
		session.CompactedIdle = tail.IdleNotice
	}
	s.session = session
	s.Idle = s.Rule.At(now, session)
	return s
}

// awaitReplyToShell counts a ! command as the start of a turn for as long as its request may still
// be on its way. After that it is no turn, and the client's timer runs on.
func (s *State) awaitReplyToShell() {
	const patience = time.Minute // The client compacts nothing so soon after a key is pressed.
	ended := s.Tail.ShellSince
	if s.Tail.AtRest && !ended.IsZero() && s.now.Sub(ended) < patience && s.subject.Process.Status != "shell" {
		s.Tail.AtRest = false
		s.Tail.OpenSince = ended
	}
}

func (s *State) takeCompaction() {
	s.Compacted = s.Tail.TurnBoundary
	s.CompactedIdle = s.Tail.TurnBoundaryIdle
	if s.Tail.JustCompacted() {
		s.Compacted = s.Tail.Boundary
		s.CompactedIdle = s.Tail.IdleNotice
	}
}

// Limit returns the size that the conversation can't outgrow, or zero when that is unknown.
func (s *State) Limit() int64 {
	if s.Trust == compaction.Unknown {
		return 0
	}
	return s.Auto.Limit()
}

// Room returns the tokens left before the Limit.
func (s *State) Room() int64 { return max(0, s.Limit()-s.Used) }

// Share returns the percentage to show people, and whether it is our estimate. Until a resumed
// session has a reply, the client's own is of the model's whole context, and then it jumps.
func (s *State) Share() (percent int64, estimated bool) {
	if !s.ofWholeWindow {
		return s.Percent, s.subject.Payload == nil && s.Report() == nil
	}
	percent, _ = Percent(s.Tokens, s.Auto.Window.Tokens)
	return percent, true
}

// Unsure reports whether a countdown may come to nothing.
func (s *State) Unsure() bool { return s.Rule.NeedsFlag || s.Doubt != "" }

// recordedCache returns the cache as the last reply left it. A side request, which a transcript
// doesn't show, may have kept it warm for longer.
func (s *State) recordedCache() Cache {
	if s.Tail.CacheLife == 0 || s.Tail.Requested.IsZero() {
		return Cache{}
	}
	left := s.Tail.Requested.Add(s.Tail.CacheLife).Sub(s.now)
	return Cache{Known: true, Estimated: true, Left: min(max(0, left), s.Tail.CacheLife), Resend: s.Tokens}
}

func (s *State) lastReply() compaction.LastReply {
	return compaction.LastReply{
		Asked:      s.Tail.Reply.AskedModel,
		Answered:   s.Tail.Reply.Model,
		ThenPicked: s.Tail.ModelPicked,
	}
}

// versionOf reads the version that a client gives itself. One that can't be read counts as the newest.
func versionOf(text string) catalog.Version {
	release, _, _ := strings.Cut(text, "-")
	version, known := catalog.ParseVersion(release)
	if !known {
		return catalog.Newest
	}
	return version
}
