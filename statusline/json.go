package statusline

import (
	"io"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/cc-ls/cc-ls/internal/compaction"
	"github.com/cc-ls/cc-ls/internal/source"
)

// writeJSON writes tokens, since linking a reflective encoder would slow every refresh.
func (s *state) writeJSON(out io.Writer) error {
	type member struct {
		name  string
		known bool
		value jsontext.Token
	}
	seconds := func(d time.Duration) jsontext.Token { return jsontext.Int(int64(d / time.Second)) }
	hasThreshold := s.Trust != compaction.Unknown && s.Auto.Mode == compaction.Threshold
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
			{"secondsLeft", s.Idle.State == compaction.IdleCounting, seconds(s.Idle.Left)},
			{"reason", s.Idle.Reason != "", jsontext.String(source.Printable(s.Idle.Reason))},
			{"floor", s.Rule.Supported, jsontext.Int(s.Rule.Floor)},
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
	}

	tokens := []jsontext.Token{jsontext.BeginObject}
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
	encoder := jsontext.NewEncoder(out)
	for _, token := range append(tokens, jsontext.EndObject) {
		if err := encoder.WriteToken(token); err != nil {
			return err
		}
	}
	return nil
}
