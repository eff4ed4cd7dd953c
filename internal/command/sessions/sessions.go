// Package sessions lists the Claude Code sessions that are open, and holds or pins one of them.
package sessions

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/compaction"
	"github.com/cc-ls/cc-ls/internal/claude/settings"
	"github.com/cc-ls/cc-ls/internal/claude/transcript"
	"github.com/cc-ls/cc-ls/internal/session/holds"
	"github.com/cc-ls/cc-ls/internal/session/registry"
	"github.com/cc-ls/cc-ls/internal/session/status"
)

// Session is an open session at one moment.
type Session struct {
	registry.Record
	status.State

	host       host.Host
	now        time.Time
	layers     *settings.Layers
	transcript string
	tail       transcript.Tail
}

// List is the open sessions, the most urgent first.
type List struct {
	Sessions  []*Session
	elsewhere int
}

// Read lists the open sessions. Times are shown in the zone of now.
func Read(h host.Host, now time.Time) (*List, error) {
	records, err := readRegistry(h)
	if err != nil {
		return nil, err
	}
	list := &List{Sessions: open(h, records.Open, now), elsewhere: len(records.Elsewhere)}
	slices.SortFunc(list.Sessions, func(a, b *Session) int {
		return cmp.Or(cmp.Compare(a.urgency(), b.urgency()), cmp.Compare(a.countdown(), b.countdown()),
			cmp.Compare(b.Tokens, a.Tokens), cmp.Compare(a.label(), b.label()), cmp.Compare(a.PID, b.PID))
	})
	return list, nil
}

// readRegistry also clears away the holds and pins that have outlived their transcripts.
func readRegistry(h host.Host) (registry.Registry, error) {
	if h.ConfigDir() == "" {
		return registry.Registry{}, errors.New("can't find Claude Code's folder; set HOME or CLAUDE_CONFIG_DIR")
	}
	records, err := registry.Read(h.ConfigDir())
	if err == nil {
		holds.Store{ConfigDir: h.ConfigDir()}.Sweep(records)
	}
	return records, err
}

// open reads the settings and the transcript of each record's session.
func open(h host.Host, records []registry.Record, now time.Time) []*Session {
	if len(records) == 0 {
		return nil
	}
	load := settings.RunningLoader(h)
	layers := map[[2]string]func() *settings.Layers{} // Sessions often share a folder and a version.
	key := func(r registry.Record) [2]string { return [2]string{r.Folder, r.Version} }
	for _, record := range records {
		release, _, _ := strings.Cut(record.Version, "-")
		version, known := catalog.ParseVersion(release)
		if !known {
			version = catalog.Newest
		}
		layers[key(record)] = sync.OnceValue(func() *settings.Layers { return load(record.Folder, version) })
	}
	sessions := make([]*Session, len(records))
	host.InParallel(len(records), func(i int) {
		sessions[i] = &Session{Record: records[i], host: h, now: now, layers: layers[key(records[i])]()}
		sessions[i].observe()
	})
	return sessions
}

func (s *Session) observe() {
	s.transcript, _ = registry.FindTranscript(s.host.ConfigDir(), s.SessionID, s.Folder)
	s.tail = transcript.ReadTail(s.transcript)
	process := status.Process{Entrypoint: s.Entrypoint, Started: s.Started, Background: s.Background}
	s.State = status.FromTranscript(s.layers.Config, process, s.tail, s.now)
	s.AddHoldAndPins(s.host, s.layers, s.SessionID, s.tail, s.now)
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
	return s.Idle.State == compaction.IdleDue && !s.Idle.InFlight && (s.defers() || s.Idle.Left >= -catalog.SummaryTime)
}

// defers reports whether the client keeps its summary until the cache is cold.
func (s *Session) defers() bool { return s.Rule.Manner == catalog.CompactsLater }

func (s *Session) compacted() bool { return s.Idle.State == compaction.IdleCompacted }

func (s *Session) waitsForUser() bool { return s.Status == "waiting" }

// urgency is lowest for the session that most needs the user.
func (s *Session) urgency() int {
	return slices.Index([]bool{s.countdown() > 0, s.due(), s.waitsForUser(), s.Held(), s.compacted(), true}, true)
}

// label is what the user calls the session by.
func (s *Session) label() string { return cmp.Or(s.Name, shortID(s.SessionID)) }

func shortID(id string) string { return id[:min(len(id), 8)] }
