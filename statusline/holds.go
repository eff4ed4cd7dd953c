package statusline

import (
	"strconv"
	"time"

	"github.com/cc-ls/cc-ls/internal/session/status"
)

func idlePart(s *state) phrase {
	idle := idlePhrase(s)
	var hold phrase
	switch left := s.Hold.Until.Sub(s.now); {
	case s.HoldProblem != nil:
		hold = say("hold and pins not in force", "no hold or pins", "no hold")
	case !s.Held():
		return idle
	case s.Hold.Until.IsZero():
		hold = say("held", "held", "held")
	case left < 100*time.Minute:
		hold = say("held for "+status.Minutes(left), "held "+status.Minutes(left), "held")
	default:
		hours := strconv.Itoa(int(left.Round(time.Hour)/time.Hour)) + "h"
		hold = say("held for "+hours, "held "+hours, "held")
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
