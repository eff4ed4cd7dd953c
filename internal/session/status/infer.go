package status

import (
	"cmp"
	"time"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/compaction"
	"github.com/cc-ls/cc-ls/internal/claude/transcript"
)

// infer is takePayload for a session that sends none. It is an estimate, since a transcript shows
// neither launch flags nor the shell's variables.
func (s *State) infer(config compaction.Config) compaction.Session {
	tail := s.Tail
	session := compaction.Session{Rewound: tail.Rewound}
	reply := tail.Reply
	if tail.Rewound {
		reply = tail.RewoundTo
	}
	model := cmp.Or(tail.Reply.AskedModel, tail.Reply.Model)
	pickIsKnown := tail.PickedModel != "" && config.Knows(tail.PickedModel)
	if pickIsKnown && config.ModelChanged(tail.PickedModel, s.lastReply()) {
		session.ModelChanged = true
		model = tail.PickedModel
	}

	s.Auto = config.Recorded(model, reply.Tokens)
	if reply.Tokens > 0 && (tail.Rewound || !tail.JustCompacted()) {
		s.Tokens = reply.Tokens - reply.Output
		s.Used = reply.Tokens
		s.Trust = compaction.Estimated
		s.Percent, s.HasPercent = Percent(s.Tokens, config.PercentBase(s.Auto))
		if !session.ModelChanged {
			s.Cache = s.recordedCache()
		}
	}

	// A resumed or branched session has no timer until it has a reply of its own.
	opened := cmp.Or(s.subject.Process.Switched, s.subject.Process.Started)
	hasOwnReply := tail.Reply.Kind == transcript.Reply && tail.Reply.CopiedFrom == "" && !tail.Reply.Time.Before(opened)
	if hasOwnReply {
		session.CacheExpires = tail.Requested.Add(tail.CacheLife)
		session.CacheTTL = catalog.LongCacheTTL
		if tail.CacheLife == catalog.ShortCache {
			session.CacheTTL = catalog.ShortCacheTTL
		}
	}
	if !tail.OpenSince.Before(opened) { // Else the turn ended with the process that began it.
		session.OpenSince = tail.OpenSince
	}

	switch {
	case hasOwnReply && s.usedUnrecordedDialog():
		s.Doubt = "a dialog has been used since the last turn, and after /rewind it doesn't come"
		s.SizeInDoubt = true
	case tail.ModelPicked && !pickIsKnown:
		s.Doubt = "/model has been used since the last turn, and on another model it doesn't come"
	}
	return session
}

// usedUnrecordedDialog reports whether the client's status has changed since it last wrote to the
// transcript. That is the only trace that /rewind leaves in a terminal, and /btw leaves the same.
func (s *State) usedUnrecordedDialog() bool {
	const settling = 3 * time.Second
	process := s.subject.Process
	inTerminal := s.Rule.Manner == catalog.CompactsAtOnce
	// The client is busy for a moment when its timer ends, even if a hold stops the compaction.
	timerEnd := s.Tail.Requested.Add(catalog.IdleDelay)
	byTimer := process.StatusSince.After(timerEnd) && process.StatusSince.Sub(timerEnd) < catalog.SummaryTime
	changed := process.StatusSince.Sub(s.Tail.Written) > settling && !byTimer
	return inTerminal && changed && process.Status != "waiting" && process.Status != "busy"
}
