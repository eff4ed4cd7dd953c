package status

import (
	"cmp"
	"slices"
	"time"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/compaction"
	"github.com/cc-ls/cc-ls/internal/session/report"
)

// Report returns what the session has lately said of itself, or nil.
func (s *State) Report() *report.Report { return s.subject.report }

// usableReport drops one that the payload shows to be out of date.
func usableReport(r *report.Report, payload *Payload) *report.Report {
	if r != nil && payload != nil && payload.Model != r.Model {
		return nil
	}
	return r
}

// reportedRule is the idle rule under the settings that the session has in force.
func reportedRule(r *report.Report, version catalog.Version) compaction.IdleRule {
	isTooNew := func(setting compaction.Setting) bool {
		variable := catalog.FindVariable(setting.Name)
		if variable != nil {
			return variable.Since > version
		}
		key := catalog.Settings.Field(setting.Name)
		return key == nil || key.Since > version
	}
	settings := slices.DeleteFunc(slices.Clone(r.Settings), isTooNew)
	return compaction.Config{Version: version, Settings: settings}.IdleRule()
}

// takeReport puts what the session says in the place of what was worked out.
func (s *State) takeReport(config compaction.Config, session *compaction.Session) {
	r := s.Report()
	s.takeReportedThreshold(config)
	s.Doubt = ""
	s.SizeInDoubt = false
	if !s.reportIsLatest() {
		return
	}
	if s.subject.Payload == nil {
		s.takeReportedFigures(config, session)
	}
	session.Slept = r.Slept
	switch {
	case r.TurnRuns:
		session.OpenSince = r.At
	case r.TurnBroke:
		session.OpenSince = time.Time{}
		session.Broken = true
	}
}

// reportIsLatest reports whether the conversation has stood still since the report. The next is
// otherwise on its way, and meanwhile the transcript knows more.
func (s *State) reportIsLatest() bool {
	r := s.Report()
	moves := []time.Time{s.Tail.Reply.Time, s.Tail.Boundary.Time, s.Tail.OpenSince}
	return r != nil && !slices.ContainsFunc(moves, r.At.Before)
}

func (s *State) takeReportedThreshold(config compaction.Config) {
	r := s.Report()
	s.Auto, _ = config.Observed(compaction.Reading{Model: r.Model, Context: r.Context})
	// For a model that waits for the API's refusal, the client names a threshold that it doesn't use.
	waitsForRefusal := r.WindowIsContext && s.Auto.Window.Source == compaction.NoWindow
	s.Auto.Window.Tokens = r.Window
	s.Auto.CompactsAt = 0
	switch {
	case r.AutoCompactOff:
		s.Auto.Mode = compaction.Off
	case waitsForRefusal || r.Threshold == 0:
		s.Auto.Mode = compaction.OnAPIError
	default:
		s.Auto.Mode = compaction.Threshold
		s.Auto.CompactsAt = r.Threshold
	}
	s.ofWholeWindow = false
	if s.subject.Payload == nil {
		s.Percent, s.HasPercent = Percent(s.Tokens, config.PercentBase(s.Auto))
	}
	if s.Tokens > 0 || s.subject.Payload == nil {
		s.Trust = compaction.Exact
	}
}

// takeReportedFigures is for a session without a payload, which would give the same.
func (s *State) takeReportedFigures(config compaction.Config, session *compaction.Session) {
	r := s.Report()
	session.ModelChanged = config.ModelChanged(r.Model, s.lastReply())
	atRest := !r.TurnRuns && s.Tail.OpenSince.IsZero()
	hasOwnReply := session.CacheTTL != ""
	if atRest && hasOwnReply && r.Tokens != s.Tokens {
		session.Rewound = true
		s.Tokens = r.Tokens
		s.Used = r.Tokens + r.Output
		s.Percent, s.HasPercent = Percent(s.Tokens, config.PercentBase(s.Auto))
	}
	s.Cache = s.recordedCache()
	if hasOwnReply && r.CacheTTL != "" {
		session.CacheTTL = r.CacheTTL
		session.CacheExpires = r.CacheExpires
		s.Cache = Cache{Known: true, Left: max(0, r.CacheExpires.Sub(s.now)), Resend: s.Tokens}
	}
	if !session.Rewound {
		s.Cache.Resend = cmp.Or(r.Resend, s.Tokens)
	}
	if s.Tokens == 0 || session.ModelChanged {
		s.Cache = Cache{}
	}
}
