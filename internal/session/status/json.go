package status

import (
	"bytes"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/compaction"
)

type section struct {
	name    string
	members []member
}

type member struct {
	name  string
	known bool
	value jsontext.Token
}

// JSON returns the state as one object, and a newline. It is written as tokens, since a reflective
// encoder would slow every refresh of the status line.
func (s *State) JSON() jsontext.Value {
	tokens := []jsontext.Token{jsontext.BeginObject}
	for _, section := range s.sections() {
		tokens = append(tokens, jsontext.String(section.name), jsontext.BeginObject)
		for _, m := range section.members {
			if !m.known {
				m.value = jsontext.Null
			}
			tokens = append(tokens, jsontext.String(m.name), m.value)
		}
		tokens = append(tokens, jsontext.EndObject)
	}
	var out bytes.Buffer
	encoder := jsontext.NewEncoder(&out, jsontext.AllowInvalidUTF8(true))
	for _, token := range append(tokens, jsontext.EndObject) {
		_ = encoder.WriteToken(token) // The tokens are in order, and a Buffer can't fail.
	}
	return out.Bytes()
}

func (s *State) sections() []section {
	seconds := func(d time.Duration) jsontext.Token { return jsontext.Int(int64(d / time.Second)) }
	hasMode := s.Trust != compaction.Unknown || s.Auto.Mode == compaction.Off
	hasThreshold := s.Trust != compaction.Unknown && s.Auto.Mode == compaction.Threshold
	problem := ""
	if s.HoldProblem != nil {
		problem = source.Printable(s.HoldProblem.Error())
	}
	return []section{
		{"context", []member{
			{"tokens", s.Tokens > 0, jsontext.Int(s.Tokens)},
			{"percent", s.HasPercent, jsontext.Int(s.Percent)},
		}},
		{"auto", []member{
			{"mode", hasMode, jsontext.String(string(s.Auto.Mode))},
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
			{"doubt", s.Doubt != "", jsontext.String(s.Doubt)},
		}},
		{"cache", []member{
			{"secondsLeft", s.Cache.Known, seconds(s.Cache.Left)},
			{"tokensIfCold", s.Cache.Known, jsontext.Int(s.Cache.Resend)},
			{"estimated", true, jsontext.Bool(s.Cache.Estimated)},
		}},
		{"compacted", []member{
			{"tokensBefore", s.Compacted.Before > 0, jsontext.Int(s.Compacted.Before)},
			{"tokensAfter", s.Compacted.After > 0, jsontext.Int(s.Compacted.After)},
			{"idle", true, jsontext.Bool(s.CompactedIdle || s.Idle.Pending)},
		}},
		{"hold", []member{
			{"active", true, jsontext.Bool(s.Held())},
			{"until", !s.Hold.Until.IsZero(), jsontext.Int(s.Hold.Until.Unix())},
			{"problem", problem != "", jsontext.String(problem)},
			{"warm", true, jsontext.Bool(s.Warmth.Kept())},
			{"warmProblem", s.Warmth.Obstacle != "", jsontext.String(source.Printable(s.Warmth.Obstacle))},
		}},
		{"pins", []member{
			{"count", true, jsontext.Int(int64(s.Pins))},
		}},
	}
}
