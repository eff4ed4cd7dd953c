package statusline

import (
	"strconv"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/session/status"
)

func idlePart(s *state) phrase {
	idle := idlePhrase(s)
	var hold phrase
	switch {
	case s.HoldProblem != nil:
		hold = say("hold and pins not in force", "no hold or pins", "no hold")
	case !s.Held():
		return idle
	case s.Hold.Until.IsZero():
		hold = say("held", "held", "held")
	case s.Warmth.Kept():
		end := status.Clock(s.Hold.Until, s.now)
		hold = say("held, warm until "+end, "warm until "+end, "held")
	case s.Warmth.Stopped:
		hold = say("held, no longer warm: "+source.Printable(s.Warmth.Obstacle), "held, not warm", "held")
	case s.Warmth.Asked:
		hold = say("held for "+status.Span(s.Hold.Until.Sub(s.now))+", not kept warm", "held, not warm", "held")
	default:
		left := status.Span(s.Hold.Until.Sub(s.now))
		hold = say("held for "+left, "held "+left, "held")
	}
	if idle.needless {
		return hold
	}
	both := idle.after(hold)
	if s.Held() && s.Idle.Left == 0 { // With no countdown, the hold is the news.
		both.wordings[2] = hold.wordings[2]
	}
	return both
}

func pinsPart(s *state) phrase {
	switch s.Pins {
	case 0:
		return phrase{needless: true}
	case 1:
		return say("1 pin", "1 pin", "")
	}
	pins := strconv.Itoa(s.Pins) + " pins"
	return say(pins, pins, "")
}
