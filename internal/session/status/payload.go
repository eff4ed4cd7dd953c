package status

import (
	"cmp"
	"math"
	"time"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/compaction"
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

// takePayload sets the figures from what the client says, and returns what that shows of its timer.
func (s *State) takePayload(config compaction.Config, p Payload) compaction.Session {
	session := compaction.Session{
		CacheTTL:     p.CacheTTL,
		CacheExpires: p.CacheExpires,
		ModelChanged: config.ModelChanged(p.Model, s.lastReply()),
		Rewound:      s.Tail.Rewound || s.isRewound(p),
		OpenSince:    s.Tail.OpenSince,
	}
	// After a compaction the payload has zeros, or for a moment the old figures. Neither is true.
	if !p.NoUsage && (session.Rewound || !s.Tail.JustCompacted()) {
		s.measure(p, config.Version)
	}
	settled := p.CacheTTL != ""
	s.Auto, s.Trust = config.Observed(compaction.Reading{
		Model:   p.Model,
		Context: p.ContextSize,
		Tokens:  s.Tokens,
		Percent: float64(s.Percent),
		Settled: settled,
	})
	if s.Tokens == 0 || p.Model == "" {
		s.Trust = compaction.Unknown
	}
	s.ofWholeWindow = !settled && s.Trust == compaction.Estimated

	switch {
	case s.Tokens == 0 || session.ModelChanged:
	case !settled:
		s.Cache = s.recordedCache()
	case session.Rewound: // The client's own figure is still that of the last request.
		s.Cache = Cache{Known: true, Left: max(0, p.CacheExpires.Sub(s.now)), Resend: s.Tokens}
	default:
		s.Cache = Cache{Known: true, Left: max(0, p.CacheExpires.Sub(s.now)), Resend: cmp.Or(p.Resend, s.Tokens)}
	}
	return session
}

// isRewound reports whether the payload has the size of an earlier reply than the one that the
// client last had. In a terminal nothing else shows a /rewind until the next prompt.
func (s *State) isRewound(p Payload) bool {
	const step = 2000 // By which a payload may only be a moment behind the transcript.
	last := s.Tail.Reply.Tokens - s.Tail.Reply.Output
	if p.CacheTTL == "" || p.Input == 0 || last == 0 || !s.Tail.OpenSince.IsZero() {
		return false
	}
	cacheIsOfLast := p.Resend == last
	return (cacheIsOfLast && p.Input != last) || p.Input < last-step
}

func (s *State) measure(p Payload, version catalog.Version) {
	if p.Input > 0 {
		s.Tokens = p.Input
		s.Used = p.Input + p.Output
	}
	switch {
	case p.HasPercent:
		s.Percent = int64(math.Round(min(p.Percent, 100)))
		s.HasPercent = p.Percent > 0 || s.Tokens > 0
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
