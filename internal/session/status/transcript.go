package status

import (
	"cmp"
	"time"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/compaction"
	"github.com/cc-ls/cc-ls/internal/claude/transcript"
)

// Process is the client that has a session open.
type Process struct {
	Entrypoint string
	Started    time.Time
	Background bool
}

// FromTranscript returns the state of a session that sends no payload. It is an estimate, since a
// transcript shows neither launch flags, nor the shell's variables, nor a switch of model.
func FromTranscript(config compaction.Config, process Process, tail transcript.Tail, now time.Time) State {
	s, session := start(config, tail)
	if s.Rule = config.IdleRuleAt(process.Entrypoint); process.Background {
		s.Rule.Manner = catalog.NeverCompacts
	}
	reply := tail.Reply
	s.Auto = config.Recorded(cmp.Or(reply.AskedModel, reply.Model), reply.Tokens)
	if reply.Tokens > 0 && !tail.JustCompacted() {
		s.Tokens, s.Used, s.Trust = reply.Tokens-reply.Output, reply.Tokens, compaction.Estimated
		s.Percent, s.HasPercent = Percent(s.Tokens, config.PercentBase(s.Auto))
		s.Cache = recordedCache(tail, now, s.Tokens)
	}

	// A resumed session has no timer until it has a reply of its own.
	if reply.Kind == transcript.Reply && !reply.Time.Before(process.Started) {
		session.CacheTTL, session.CacheExpires = catalog.LongCacheTTL, tail.Requested.Add(tail.CacheLife)
		if tail.CacheLife == catalog.ShortCache {
			session.CacheTTL = catalog.ShortCacheTTL
		}
	}
	if session.OpenSince.Before(process.Started) { // The turn ended with the process that began it.
		session.OpenSince = time.Time{}
	}
	session.Tokens = s.Used
	s.Idle = s.Rule.At(now, session)
	return s
}
