package status

import (
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/compaction"
)

// JSONMembers returns the names and values of a JSON object, without its braces. They are tokens,
// since linking a reflective encoder would slow every refresh of the status line.
func (s *State) JSONMembers() []jsontext.Token {
	type member struct {
		name  string
		known bool
		value jsontext.Token
	}
	seconds := func(d time.Duration) jsontext.Token { return jsontext.Int(int64(d / time.Second)) }
	hasThreshold := s.Trust != compaction.Unknown && s.Auto.Mode == compaction.Threshold
	problem := ""
	if s.HoldProblem != nil {
		problem = source.Printable(s.HoldProblem.Error())
	}
	sections := []struct {
		name    string
		members []member
	}{
		{"context", []member{
			{"tokens", s.Tokens > 0, jsontext.Int(s.Tokens)},
			{"percent", s.HasPercent, jsontext.Int(s.Percent)},
		}},
		{"auto", []member{
			{"mode", s.Trust != compaction.Unknown || s.Auto.Mode == compaction.Off, jsontext.String(string(s.Auto.Mode))},
			{"compactsAt", hasThreshold, jsontext.Int(s.Auto.CompactsAt)},
			{"tokensLeft", hasThreshold, jsontext.Int(s.Room())},
			{"estimated", true, jsontext.Bool(s.Trust == compaction.Estimated)},
		}},
		{"idle", []member{
			{"state", true, jsontext.String(string(s.Idle.State))},
			{"secondsLeft", s.Idle.Left > 0, seconds(s.Idle.Left)},
			{"reason", s.Idle.Reason != "", jsontext.String(source.Printable(s.Idle.Reason))},
			{"floor", s.Rule.Supported, jsontext.Int(s.Rule.Minimum)},
			{"needsServerFlag", true, jsontext.Bool(s.Rule.Supported && s.Rule.NeedsFlag)},
			{"turnInFlight", true, jsontext.Bool(s.Idle.InFlight)},
		}},
		{"cache", []member{
			{"secondsLeft", s.Cache.Known, seconds(s.Cache.Left)},
			{"tokensIfCold", s.Cache.Known, jsontext.Int(s.Cache.Resend)},
			{"estimated", true, jsontext.Bool(s.Cache.Estimated)},
		}},
		{"compacted", []member{
			{"tokensBefore", s.Compacted.Before > 0, jsontext.Int(s.Compacted.Before)},
			{"tokensAfter", s.Compacted.After > 0, jsontext.Int(s.Compacted.After)},
		}},
		{"hold", []member{
			{"active", true, jsontext.Bool(s.Held())},
			{"until", !s.Hold.Until.IsZero(), jsontext.Int(s.Hold.Until.Unix())},
			{"problem", problem != "", jsontext.String(problem)},
		}},
		{"pins", []member{
			{"count", true, jsontext.Int(int64(s.Pins))},
		}},
	}

	var tokens []jsontext.Token
	for _, section := range sections {
		tokens = append(tokens, jsontext.String(section.name), jsontext.BeginObject)
		for _, m := range section.members {
			if !m.known {
				m.value = jsontext.Null
			}
			tokens = append(tokens, jsontext.String(m.name), m.value)
		}
		tokens = append(tokens, jsontext.EndObject)
	}
	return tokens
}
