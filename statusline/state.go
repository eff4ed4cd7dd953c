package statusline

import (
	"cmp"
	"math"
	"path/filepath"
	"time"

	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/compaction"
	"github.com/cc-ls/cc-ls/internal/host"
	"github.com/cc-ls/cc-ls/internal/settings"
	"github.com/cc-ls/cc-ls/internal/transcript"
)

// state is all that the line and the JSON say. A figure that is unknown is zero, unless it has a flag.
type state struct {
	model, folder string

	tokens     int64 // The input of the last reply, which is what the client's percentage counts.
	used       int64 // With its output, which is what the thresholds count.
	percent    int64
	hasPercent bool

	auto  compaction.Result
	trust compaction.Trust

	rule      compaction.IdleRule
	idle      compaction.Idle
	compacted transcript.Record // A compaction since the last reply.

	hasCache  bool          // The conversation was last sent to this model, by this process.
	cacheLeft time.Duration // Zero once it is cold.
	resend    int64
}

func observe(h host.Host, p payload, now time.Time) *state {
	version, known := catalog.ParseVersion(p.version)
	if !known {
		version = catalog.Newest
	}
	config := settings.Load(h, cmp.Or(p.projectDir, h.Getenv("CLAUDE_PROJECT_DIR"), p.dir), version, nil).Config
	tail := transcript.ReadTail(p.transcript)

	s := &state{model: cmp.Or(p.modelName, p.model), rule: config.IdleRule(), compacted: tail.Boundary}
	if p.dir != "" {
		s.folder = filepath.Base(p.dir)
	}
	// After a compaction the payload has zeros, or for a moment the old figures. Neither is true.
	if !p.noUsage && tail.Boundary.Kind != transcript.Boundary {
		s.measure(p, version)
	}
	s.auto, s.trust = config.Observed(compaction.Reading{
		Model: p.model, Context: p.contextSize, Tokens: s.tokens, Percent: float64(s.percent), Settled: p.cacheTTL != "",
	})
	if s.tokens == 0 || p.model == "" {
		s.trust = compaction.Unknown
	}

	session := compaction.Session{
		Model: p.model, Tokens: s.used, CacheTTL: p.cacheTTL, CacheExpires: p.cacheExpires,
		ReplyModel: tail.Reply.Model, Requested: tail.Requested, Replied: tail.Reply.Time,
		CompactedIdle: tail.IdleNotice, Broken: tail.Broken, OpenSince: tail.OpenSince,
	}
	s.idle = s.rule.At(now, session)
	if s.hasCache = p.cacheTTL != "" && s.tokens > 0 && !session.ModelChanged(); s.hasCache {
		s.cacheLeft, s.resend = max(0, p.cacheExpires.Sub(now)), cmp.Or(p.recache, s.tokens)
	}
	return s
}

func (s *state) measure(p payload, version catalog.Version) {
	if p.input > 0 {
		s.tokens, s.used = p.input, p.input+p.output
	}
	percent := p.percent
	s.hasPercent = p.hasPercent && (percent > 0 || s.tokens > 0)
	if !p.hasPercent && s.tokens > 0 && p.contextSize > 0 && version < catalog.PercentOfWindow {
		percent, s.hasPercent = 100*float64(s.tokens)/float64(p.contextSize), true
	}
	s.percent = int64(math.Round(min(percent, 100)))
}

// limit returns the size that the conversation can't outgrow, or zero when that is unknown.
func (s *state) limit() int64 {
	switch {
	case s.trust == compaction.Unknown:
		return 0
	case s.auto.Mode == compaction.Threshold:
		return s.auto.CompactsAt
	}
	return s.auto.Model.Context
}

func (s *state) room() int64 { return max(0, s.limit()-s.used) }
