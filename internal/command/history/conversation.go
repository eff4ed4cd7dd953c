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
	failures       map[hookID]*failures
	isCopy         bool // It began as a copy of another session.
	hasOwn         bool // It has a reply or a compaction that is no copy.
	unreadable     int
	err            error

	last          transcript.Record // The last reply, unless a compaction has followed it.
	peak          int64
	carried       int64 // The largest count that a further reply followed with no compaction between.
	carriedLately int64 // The same, since the last compaction.
}

// readAll reads the transcripts, and tells the query how many bytes are done.
func readAll(conversations []*conversation, scanner *transcript.Scanner, query Query) {
	meter := meter{report: query.Progress}
	for _, c := range conversations {
		meter.total += c.size
	}
	for _, c := range conversations {
		if c.agentID != "" {
			c.agent = cmp.Or(agentName(c.path), unknownAgent)
		}
		c.unreadable, c.err = c.scan(scanner, &meter, func(r transcript.Record) {
			c.add(r)
			if r.Kind == transcript.HookFailed {
				c.addFailure(r, query.Since)
			}
		})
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
	c.start = cmp.Or(c.start, r.Time)
	if r.Time.After(c.end) {
		c.end = r.Time
	}
	if r.CopiedFrom != "" {
		c.isCopy = true
	} else if r.Kind == transcript.Reply || r.Kind == transcript.Boundary {
		c.hasOwn = true
	}
	latest := c.unanswered()
	switch {
	case r.Kind == transcript.Reply:
		c.addReply(r)
	case r.Kind == transcript.Boundary:
		c.addCompaction(r)
	case r.Kind == transcript.Renamed:
		c.name = r.Name
	case latest == nil:
	case r.Kind == transcript.IdleNotice:
		latest.Kind = Idle
		latest.Resume = resumeCost(*latest)
	case r.Kind == transcript.SavingNotice:
		latest.cause.saving = true
	}
}

// unanswered returns the compaction that no reply has followed yet, or nil.
func (c *conversation) unanswered() *Compaction {
	n := len(c.compactions)
	if n == 0 || c.compactions[n-1].NextReply != 0 {
		return nil
	}
	return &c.compactions[n-1]
}

func (c *conversation) addReply(r transcript.Record) {
	c.peak = max(c.peak, r.Tokens)
	c.model = r.Model
	c.askedModel = cmp.Or(r.AskedModel, r.Model)
	latest := c.unanswered()
	if latest != nil && r.Time.Before(latest.Time) { // /branch moves the reply that a compaction kept to after it.
		c.describeCause(latest, r)
		return
	}
	if latest != nil {
		latest.NextReply = r.Tokens
	}
	if r.ID != c.last.ID {
		c.carried = max(c.carried, c.last.Tokens)
		c.carriedLately = max(c.carriedLately, c.last.Tokens)
	}
	c.last = r
}

func (c *conversation) addCompaction(r transcript.Record) {
	event := Compaction{
		Time:    r.Time,
		Session: c.session,
		Agent:   c.agent,
		AgentID: c.agentID,
		Kind:    Auto,
		Before:  r.Before,
		After:   r.After,
		Version: c.version,
		id:      r.UUID,
		copied:  r.CopiedFrom != "" || c.model == "", // No reply comes before the copy that --fork-session makes.
		cause:   cause{began: r.Time.Add(-r.Took), prepared: r.Prepared, carried: c.carriedLately},
	}
	if r.Manual {
		event.Kind = Manual
	}
	c.describeCause(&event, c.last)
	c.compactions = append(c.compactions, event)
	c.last = transcript.Record{}
	c.carriedLately = 0
	c.peak = max(c.peak, r.Before)
}

// describeCause takes the reply that came before a compaction, which may be zero.
func (c *conversation) describeCause(event *Compaction, reply transcript.Record) {
	event.Model = c.model
	event.cause.model = c.askedModel
	if !reply.Time.IsZero() {
		event.cause.idle = event.cause.began.Sub(reply.Time)
	}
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
