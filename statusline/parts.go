package statusline

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/compaction"
	"github.com/cc-ls/cc-ls/internal/source"
	"github.com/cc-ls/cc-ls/internal/transcript"
)

// part words one thing about the state.
type part func(*state) phrase

func findParts(names []string) ([]part, error) {
	if len(names) == 0 {
		return []part{contextPart, roomPart, idlePart}, nil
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
		default:
			return nil, fmt.Errorf("unknown part %s; use model, folder, context, room or idle", source.Quote(name))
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
	percent, tokens := strconv.FormatInt(s.percent, 10)+"%", size(s.tokens)
	var p phrase
	switch {
	case s.hasPercent && s.tokens > 0:
		p = say("ctx "+percent+" ("+tokens+")", percent+" ("+tokens+")", percent)
	case s.hasPercent:
		p = say("ctx "+percent, percent, percent)
	case s.tokens > 0:
		p = say("ctx "+tokens, "ctx "+tokens, tokens)
	default:
		p = say("ctx ?", "ctx ?", "?")
	}
	p.tone = fullness(s)
	return p
}

func roomPart(s *state) phrase {
	room := size(s.room())
	if s.trust == compaction.Estimated {
		room = "~" + room
	}
	var p phrase
	switch {
	case s.auto.Mode == compaction.Off:
		return say("auto-compact off", "no compact", "")
	case s.trust == compaction.Unknown:
		return phrase{}
	case s.auto.Mode == compaction.OnAPIError:
		p = say(room+" to the limit", room+" left", room)
	case s.room() == 0:
		p = say("auto-compact next", "compact next", room)
	default:
		p = say(room+" to auto-compact", room+" left", room)
	}
	p.tone = fullness(s)
	return p
}

// fullness follows the share of the way to the threshold.
func fullness(s *state) tone {
	share := float64(s.percent) / 100
	if limit := s.limit(); limit > 0 {
		share = float64(s.used) / float64(limit)
	}
	switch {
	case share >= 0.9:
		return urgent
	case share >= 0.5:
		return notable
	}
	return calm
}

func idlePart(s *state) phrase {
	timed := s.idle.State == compaction.IdleCounting || s.idle.State == compaction.IdleDue
	switch {
	case s.idle.State == compaction.IdleCompacted:
		return compactedPhrase("compacted while idle", s.compacted)
	case s.compacted.Kind == transcript.Boundary:
		return compactedPhrase("compacted", s.compacted)
	case s.idle.InFlight && (timed || s.idle.State == compaction.IdleCold):
		return say("idle timer paused", "timer paused", "paused")
	case timed:
		return timerPhrase(s)
	case s.hasCache && s.cacheLeft > 0:
		left := minutes(s.cacheLeft)
		return say("cache warm for "+left, "cache "+left, "warm "+left)
	case s.hasCache:
		resend := size(s.resend)
		return say("cache cold: "+resend+" to resend", "cold: resend "+resend, "cold "+resend)
	case s.idle.State == compaction.IdleWaiting:
		return say("no idle timer", "no timer", "")
	}
	return say("no idle compact", "no timer", "")
}

func timerPhrase(s *state) phrase {
	const lastMinutes = 5 * time.Minute
	left, cache := minutes(s.idle.Left), minutes(s.cacheLeft)
	var p phrase
	switch {
	case s.idle.Left < -catalog.SummaryTime:
		return say("idle compact skipped, cache warm for "+cache, "skipped, cache "+cache, "warm "+cache)
	case s.idle.State == compaction.IdleDue && s.rule.NeedsFlag:
		p = say("may compact now", "may compact", "due")
	case s.idle.State == compaction.IdleDue:
		p = say("idle compact due", "compact due", "due")
	case s.rule.NeedsFlag:
		p = say("may compact in "+left, "maybe in "+left, left+"?")
	default:
		p = say("idle compact in "+left, "compact in "+left, left)
	}
	if s.idle.Left <= lastMinutes {
		p.tone = urgent
	}
	return p
}

func compactedPhrase(words string, boundary transcript.Record) phrase {
	if boundary.Before == 0 || boundary.After == 0 {
		return say(words, "compacted", "compacted")
	}
	before, after := size(boundary.Before), size(boundary.After)
	return say(words+": "+before+" → "+after, "compacted "+before+"→"+after, before+"→"+after)
}

func size(tokens int64) string {
	switch thousands := (tokens + 500) / 1000; {
	case tokens < 1000:
		return strconv.FormatInt(tokens, 10)
	case thousands < 1000:
		return strconv.FormatInt(thousands, 10) + "K"
	}
	return strconv.FormatFloat(float64(tokens)/1e6, 'f', 2, 64) + "M"
}

func minutes(left time.Duration) string {
	if left < time.Minute {
		return "<1m"
	}
	return strconv.FormatInt(int64(left.Round(time.Minute)/time.Minute), 10) + "m"
}
