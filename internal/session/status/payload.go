package status

import (
	"cmp"
	"math"
	"time"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/compaction"
	"github.com/cc-ls/cc-ls/internal/claude/transcript"
)

// Payload is what a client tells its status line. What is missing is zero.
type Payload struct {
	Model string

	Input, Output, ContextSize int64
	Percent                    float64
	HasPercent, NoUsage        bool

	CacheTTL     string // Empty until this process has had a reply.
	CacheExpires time.Time
	Resend       int64
}

// FromPayload returns the state of a session whose client has described it.
func FromPayload(config compaction.Config, p Payload, tail transcript.Tail, now time.Time) State {
	s, session := start(config, tail)
	// After a compaction the payload has zeros, or for a moment the old figures. Neither is true.
	if !p.NoUsage && !tail.JustCompacted() {
		s.measure(p, config.Version)
	}
	s.Auto, s.Trust = config.Observed(compaction.Reading{
		Model: p.Model, Context: p.ContextSize, Tokens: s.Tokens, Percent: float64(s.Percent), Settled: p.CacheTTL != "",
	})
	if s.Tokens == 0 || p.Model == "" {
		s.Trust = compaction.Unknown
	}

	session.Tokens, session.CacheTTL, session.CacheExpires = s.Used, p.CacheTTL, p.CacheExpires
	session.ModelChanged = config.ModelChanged(p.Model, compaction.LastReply{
		Asked: tail.Reply.AskedModel, Answered: tail.Reply.Model, ThenPicked: tail.ModelPicked,
	})
	s.Idle = s.Rule.At(now, session)
	switch {
	case s.Tokens == 0 || session.ModelChanged:
	case p.CacheTTL == "":
		s.Cache = recordedCache(tail, now, s.Tokens)
	default:
		s.Cache = Cache{Known: true, Left: max(0, p.CacheExpires.Sub(now)), Resend: cmp.Or(p.Resend, s.Tokens)}
	}
	return s
}

func (s *State) measure(p Payload, version catalog.Version) {
	if p.Input > 0 {
		s.Tokens, s.Used = p.Input, p.Input+p.Output
	}
	switch {
	case p.HasPercent:
		s.Percent, s.HasPercent = int64(math.Round(min(p.Percent, 100))), p.Percent > 0 || s.Tokens > 0
	case version < catalog.PercentOfWindow:
		s.Percent, s.HasPercent = Percent(s.Tokens, p.ContextSize)
	}
}

// Percent returns the share of a size as the client rounds it, and whether both are known.
func Percent(tokens, size int64) (int64, bool) {
	if tokens <= 0 || size <= 0 {
		return 0, false
	}
	return int64(math.Round(min(100*float64(tokens)/float64(size), 100))), true
}
