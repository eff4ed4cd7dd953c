package history

import (
	"cmp"
	"io"
	"strings"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/transcript"
)

// conversation is the summary of one transcript: a session's main conversation, or one run of a subagent.
type conversation struct {
	path, folder string
	size         int64
	session      string
	agentID      string // Empty for the main conversation.

	agent          string
	name           string // Of the session.
	dir            string // Where the session started.
	version, model string // The last.
	askedModel     string // The last. A gateway may answer under another name.
	mainModel      string // Of the session, as the threshold model takes it.
	start, end     time.Time
	compactions    []Compaction
	unreadable     int
	err            error

	last          transcript.Record // The last reply, unless a compaction has followed it.
	peak          int64
	carried       int64 // The largest count that a further reply followed with no compaction between.
	carriedLately int64 // The same, since the last compaction.
}

// readAll reads the transcripts, and tells progress how many bytes are done.
func readAll(conversations []*conversation, progress func(done, total int64)) {
	meter := meter{report: progress}
	scanner := transcript.NewScanner()
	for _, c := range conversations {
		meter.total += c.size
	}
	for _, c := range conversations {
		if c.agentID != "" {
			c.agent = cmp.Or(agentName(c.path), unknownAgent)
		}
		c.unreadable, c.err = c.scan(scanner, &meter, c.add)
	}
}

// scan passes visit the conversation's own records, and copies the bytes read to tee.
// It returns the number of lines that it couldn't read.
func (c *conversation) scan(scanner *transcript.Scanner, tee io.Writer, visit func(transcript.Record)) (int, error) {
	file, _, err := host.Open(c.path)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	return scanner.Scan(io.TeeReader(file, tee), func(r transcript.Record) {
		copied := r.Kind == transcript.Reply && r.Tokens == 0 // By --fork-session.
		if !copied && (!r.Sidechain || c.agentID != "") {
			visit(r)
		}
	})
}

func (c *conversation) add(r transcript.Record) {
	c.dir = cmp.Or(c.dir, r.Dir)
	c.version = cmp.Or(r.Version, c.version)
	if c.start.IsZero() {
		c.start = r.Time
	}
	if r.Time.After(c.end) {
		c.end = r.Time
	}
	var latest *Compaction // The one that no reply has followed yet.
	n := len(c.compactions)
	if n > 0 && c.compactions[n-1].NextReply == 0 {
		latest = &c.compactions[n-1]
	}
	switch r.Kind {
	case transcript.Reply:
		if latest != nil {
			latest.NextReply = r.Tokens
		}
		if r.ID != c.last.ID {
			c.carried = max(c.carried, c.last.Tokens)
			c.carriedLately = max(c.carriedLately, c.last.Tokens)
		}
		c.last = r
		c.peak = max(c.peak, r.Tokens)
		c.model = r.Model
		c.askedModel = cmp.Or(r.AskedModel, r.Model)
	case transcript.Boundary:
		c.addCompaction(r)
	case transcript.IdleNotice:
		if latest != nil {
			latest.Kind = Idle
			latest.Resume = resumeCost(*latest)
		}
	case transcript.SavingNotice:
		if latest != nil {
			latest.cause.saving = true
		}
	case transcript.Renamed:
		c.name = r.Name
	default:
	}
}

func (c *conversation) addCompaction(r transcript.Record) {
	event := Compaction{
		Time: r.Time, Session: c.session, Agent: c.agent, AgentID: c.agentID, Kind: Auto,
		Before: r.Before, After: r.After, Model: c.model, Version: c.version, id: r.ID,
		cause: cause{model: c.askedModel, prepared: r.Prepared, carried: c.carriedLately},
	}
	if r.Manual {
		event.Kind = Manual
	}
	if !c.last.Time.IsZero() {
		event.cause.idle = r.Time.Sub(c.last.Time) - r.Took
	}
	c.compactions = append(c.compactions, event)
	c.last = transcript.Record{}
	c.carriedLately = 0
	c.peak = max(c.peak, r.Before)
}

// withSuffix restores the suffix that transcripts leave out, where the counts show that it was there.
func (c *conversation) withSuffix(model string) string {
	if c.peak > catalog.StandardContext {
		return strings.TrimSuffix(model, catalog.LargeContextSuffix) + catalog.LargeContextSuffix
	}
	return model
}

func (c *conversation) client() catalog.Version { return clientOf(c.version) }

func clientOf(recorded string) catalog.Version {
	if version, ok := catalog.ParseVersion(recorded); ok {
		return version
	}
	return catalog.Newest
}

// meter counts the bytes that are written to it.
type meter struct {
	done, total int64
	report      func(done, total int64)
}

func (m *meter) Write(p []byte) (int, error) {
	m.done += int64(len(p))
	if m.report != nil {
		m.report(m.done, max(m.done, m.total)) // A transcript can grow as it is read.
	}
	return len(p), nil
}
