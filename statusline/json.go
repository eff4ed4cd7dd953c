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
	hasThreshold := s.trust != compaction.Unknown && s.auto.Mode == compaction.Threshold
	sections := []struct {
		name    string
		members []member
	}{
		{"context", []member{
			{"tokens", s.tokens > 0, jsontext.Int(s.tokens)},
			{"percent", s.hasPercent, jsontext.Int(s.percent)},
		}},
		{"auto", []member{
			{"mode", s.trust != compaction.Unknown || s.auto.Mode == compaction.Off, jsontext.String(string(s.auto.Mode))},
			{"compactsAt", hasThreshold, jsontext.Int(s.auto.CompactsAt)},
			{"tokensLeft", hasThreshold, jsontext.Int(s.room())},
			{"estimated", true, jsontext.Bool(s.trust == compaction.Estimated)},
		}},
		{"idle", []member{
			{"state", true, jsontext.String(string(s.idle.State))},
			{"secondsLeft", s.idle.State == compaction.IdleCounting, seconds(s.idle.Left)},
			{"reason", s.idle.Reason != "", jsontext.String(source.Printable(s.idle.Reason))},
			{"floor", s.rule.Supported, jsontext.Int(s.rule.Floor)},
			{"needsServerFlag", true, jsontext.Bool(s.rule.Supported && s.rule.NeedsFlag)},
			{"turnInFlight", true, jsontext.Bool(s.idle.InFlight)},
		}},
		{"cache", []member{
			{"secondsLeft", s.hasCache, seconds(s.cacheLeft)},
			{"tokensIfCold", s.hasCache, jsontext.Int(s.resend)},
		}},
		{"compacted", []member{
			{"tokensBefore", s.compacted.Before > 0, jsontext.Int(s.compacted.Before)},
			{"tokensAfter", s.compacted.After > 0, jsontext.Int(s.compacted.After)},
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
