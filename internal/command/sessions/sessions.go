// Package sessions lists the Claude Code sessions that are open, holds or pins them, and undoes a compaction.
package sessions

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/compaction"
	"github.com/cc-ls/cc-ls/internal/claude/transcript"
	"github.com/cc-ls/cc-ls/internal/session/holds"
	"github.com/cc-ls/cc-ls/internal/session/registry"
	"github.com/cc-ls/cc-ls/internal/session/status"
)

// Session is an open conversation at one moment.
type Session struct {
	registry.Record
	*status.State

	host       host.Host
	observer   status.Observer
	now        time.Time
	transcript string
	pane       string // As tmux shows it, once the list has asked.
	longerHold string // The end of a hold that a shorter one has just replaced, in words.
}

// List is the open conversations, the most urgent first.
type List struct {
	Sessions  []*Session
	elsewhere int
}

// Read lists the open conversations. Times are shown in the zone of now.
func Read(h host.Host, now time.Time) (*List, error) {
	records, err := readRegistry(h, now)
	if err != nil {
		return nil, err
	}
	sessions := open(h, records.Open, now)
	slices.SortFunc(sessions, byUrgency)
	// Where two clients have one conversation open, the more urgent one speaks for it.
	listed := map[string]bool{}
	sessions = slices.DeleteFunc(sessions, func(s *Session) bool {
		again := listed[s.SessionID]
		listed[s.SessionID] = true
		return again
	})
	return &List{Sessions: sessions, elsewhere: len(records.Elsewhere)}, nil
}

func byUrgency(a, b *Session) int {
	return cmp.Or(
		cmp.Compare(a.urgency(), b.urgency()),
		cmp.Compare(a.countdown(), b.countdown()),
		cmp.Compare(a.warmthRank(), b.warmthRank()),
		cmp.Compare(b.Tokens, a.Tokens),
		cmp.Compare(a.label(), b.label()),
		cmp.Compare(a.PID, b.PID),
	)
}

// readRegistry also clears away the holds and pins that have outlived their transcripts.
func readRegistry(h host.Host, now time.Time) (registry.Registry, error) {
	if h.ConfigDir() == "" {
		return registry.Registry{}, errors.New("can't find Claude Code's folder; set HOME or CLAUDE_CONFIG_DIR")
	}
	records, err := registry.Read(h.ConfigDir())
	if err == nil {
		storeOf(h).Sweep(records, now)
	}
	return records, err
}

func storeOf(h host.Host) holds.Store { return holds.Store{ConfigDir: h.ConfigDir()} }

// open reads the settings and the transcript of each record's session.
func open(h host.Host, records []registry.Record, now time.Time) []*Session {
	if len(records) == 0 {
		return nil
	}
	observer := status.NewObserver(h)
	sessions := make([]*Session, len(records))
	host.InParallel(len(records), func(i int) {
		s := &Session{Record: records[i], host: h, observer: observer, now: now}
		s.transcript, _ = transcript.Find(h.ConfigDir(), s.SessionID, s.Folder) // Without it, less is known.
		s.traceMove()
		s.observe()
		stored := s.Stored()
		if stored.From != "" && !stored.IsEmpty() {
			_ = storeOf(h).Settle(s.key()) // Else it goes on inheriting.
		}
		sessions[i] = s
	})
	return sessions
}

func (s *Session) key() holds.Session {
	return holds.Session{ID: s.SessionID, Transcript: s.transcript}
}

func (s *Session) observe() {
	subject := status.Subject{Session: s.key(), Folder: s.Folder, Version: s.Version, Process: s.Record}
	s.State = s.observer.Observe(subject, s.now)
}

// countdown returns the time until the session compacts if it is left alone, or zero.
func (s *Session) countdown() time.Duration {
	if s.Idle.InFlight {
		return 0
	}
	return max(0, s.Idle.Left)
}

func (s *Session) deadline() time.Time { return s.now.Add(s.Idle.Left) }

// due reports whether the deadline has passed, and the compaction may yet come.
func (s *Session) due() bool {
	mayYetCome := s.defers() || s.Idle.Left >= -catalog.SummaryTime
	return s.Idle.State == compaction.IdleDue && !s.Idle.InFlight && mayYetCome
}

// defers reports whether the client keeps its summary until the cache is cold.
func (s *Session) defers() bool { return s.Rule.Manner == catalog.CompactsLater }

func (s *Session) compacted() bool { return s.Idle.State == compaction.IdleCompacted }

// offersUndo reports whether an idle compaction is still news.
func (s *Session) offersUndo() bool { return s.compacted() || s.CompactedIdle }

func (s *Session) waitsForUser() bool { return s.Status == "waiting" }

func (s *Session) isScript() bool { return strings.HasPrefix(s.Entrypoint, "sdk-") }

// urgency is lowest for the session that most needs the user.
func (s *Session) urgency() int {
	return slices.Index([]bool{s.countdown() > 0, s.due(), s.waitsForUser(), s.Held(), s.compacted(), true}, true)
}

// warmthRank is lowest for the process that can keep its conversation warm, and then for one that has the plugin.
func (s *Session) warmthRank() int {
	return slices.Index([]bool{s.WarmObstacle() == "", s.Report() != nil, true}, true)
}

// label is what the user calls the session by.
func (s *Session) label() string { return cmp.Or(s.Name, shortID(s.SessionID)) }

const shortIDLength = 8

func shortID(id string) string { return id[:min(len(id), shortIDLength)] }
