package statusline

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/compaction"
	"github.com/cc-ls/cc-ls/internal/claude/transcript"
	"github.com/cc-ls/cc-ls/internal/session/status"
)

// part words one thing about the state.
type part func(*state) phrase

func findParts(names []string) ([]part, error) {
	if len(names) == 0 {
		return []part{contextPart, roomPart, idlePart, pinsPart}, nil
	}
	parts := make([]part, len(names))
	for i, name := range names {
		switch strings.TrimSpace(name) {
		case "model":
			parts[i] = func(s *state) phrase { return label(s.model) }
		case "folder":
			parts[i] = func(s *state) phrase { return label(s.folder) }
		case "context":
			parts[i] = contextPart
		case "room":
			parts[i] = roomPart
		case "idle":
			parts[i] = idlePart
		case "pins":
			parts[i] = pinsPart
		default:
			const known = "model, folder, context, room, idle or pins"
			return nil, fmt.Errorf("unknown part %s; use %s", source.Quote(name), known)
		}
	}
	return parts, nil
}

// label is a name from the payload. It has no number, so it is the first to go.
func label(name string) phrase {
	const longest = 40
	name = clip(source.Printable(name), longest)
	return say(name, name, "")
}

func contextPart(s *state) phrase {
	share, estimated := s.Share()
	percent := strconv.FormatInt(share, 10) + "%"
	if estimated {
		percent = "~" + percent
	}
	tokens := status.Size(s.Tokens)
	var p phrase
	switch {
	case s.HasPercent && s.Tokens > 0:
		p = say("ctx "+percent+" ("+tokens+")", percent+" ("+tokens+")", percent)
	case s.HasPercent:
		p = say("ctx "+percent, percent, percent)
	case s.Tokens > 0:
		p = say("ctx "+tokens, "ctx "+tokens, tokens)
	default:
		p = say("ctx ?", "ctx ?", "?")
	}
	p.tone = fullness(s)
	return p
}

func roomPart(s *state) phrase {
	room := status.Size(s.Room())
	if s.Trust == compaction.Estimated {
		room = "~" + room
	}
	var p phrase
	switch {
	case s.Auto.Mode == compaction.Off:
		return say("auto-compact off", "no compact", "")
	case s.Trust == compaction.Unknown:
		return phrase{}
	case s.Auto.Mode == compaction.OnAPIError:
		p = say(room+" to the limit", room+" left", room)
	case s.Room() == 0 && s.Trust == compaction.Exact:
		p = say("auto-compact next", "compact next", room)
	default:
		p = say(room+" to auto-compact", room+" left", room)
	}
	p.tone = fullness(s)
	return p
}

// fullness follows the share of the way to the threshold.
func fullness(s *state) tone {
	share := float64(s.Percent) / 100
	if s.Limit() > 0 {
		share = float64(s.Used) / float64(s.Limit())
	}
	switch {
	case share >= 0.9:
		return urgent
	case share >= 0.5:
		return notable
	}
	return calm
}

// idlePhrase is the idle part, less any word of a hold.
func idlePhrase(s *state) phrase {
	timed := s.Idle.Left > 0 || s.Idle.State == compaction.IdleDue
	compacted := s.Compacted.Kind == transcript.Boundary
	switch {
	case s.Idle.State == compaction.IdleCompacted:
		p := compactedPhrase("compacted while idle", s.Compacted)
		p.wordings[0] += separator + "cc-ls undo"
		return p
	case compacted && timed && !s.Idle.InFlight: // One turn has filled the context again.
		return timerPhrase(s).after(compactedPhrase("compacted", s.Compacted))
	case compacted:
		return compactedPhrase("compacted", s.Compacted)
	case s.Idle.InFlight && (timed || s.Idle.State == compaction.IdleCold):
		return say("idle timer paused", "timer paused", "paused")
	case timed:
		return timerPhrase(s)
	case s.Cache.Known:
		return cachePhrase(s.Cache)
	case s.Tokens == 0: // A new session has nothing to lose.
		return phrase{needless: true}
	case s.Idle.State != compaction.IdleWaiting:
		return say("no idle compact", "no timer", "")
	}
	return say("no idle timer", "no timer", "")
}

func cachePhrase(cache status.Cache) phrase {
	left := status.Minutes(cache.Left)
	resend := status.Size(cache.Resend)
	if cache.Left == 0 {
		return say("cache cold: "+resend+" to resend", "cold: resend "+resend, "cold "+resend)
	}
	if cache.Estimated && cache.Left >= time.Minute {
		left = "~" + left
	}
	return say("cache warm for "+left, "cache "+left, "warm "+left)
}

func timerPhrase(s *state) phrase {
	left := status.Minutes(s.Idle.Left)
	cache := status.Minutes(s.Cache.Left)
	var p phrase
	switch {
	case s.Idle.Left < -catalog.SummaryTime:
		return say("idle compact skipped, cache warm for "+cache, "skipped, cache "+cache, "warm "+cache)
	case s.Idle.State == compaction.IdleDue && s.Unsure():
		p = say("may compact now", "may compact", "due")
	case s.Idle.State == compaction.IdleDue:
		p = say("idle compact due", "compact due", "due")
	case s.Unsure():
		p = say("may compact in "+left, "maybe in "+left, left+"?")
	default:
		p = say("idle compact in "+left, "compact in "+left, left)
	}
	if s.Idle.Left <= status.LastMinutes {
		p.tone = urgent
	}
	return p
}

func compactedPhrase(words string, boundary transcript.Record) phrase {
	if boundary.Before == 0 || boundary.After == 0 {
		return say(words, "compacted", "compacted")
	}
	before := status.Size(boundary.Before)
	after := status.Size(boundary.After)
	return say(words+": "+before+" → "+after, "compacted "+before+"→"+after, before+"→"+after)
}
