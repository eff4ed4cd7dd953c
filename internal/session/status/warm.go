package status

import (
	"math"
	"slices"
	"time"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/compaction"
	"github.com/cc-ls/cc-ls/internal/session/report"
)

// The clock of a warm hold.
const (
	RefreshLead  = 5 * time.Minute // Before the cache expires.
	refreshEvery = catalog.LongCache - RefreshLead
	lastMoment   = 30 * time.Second // A request that is ordered with less to spare may find the cache cold.
)

// nearLimit is the percentage of a usage limit from which nothing is spent on a refresh.
const nearLimit = 80

// The obstacles that no turn of the session will remove.
const (
	NoPlugin   = "the plugin doesn't run in this session"
	ShortCache = "the prompt cache lasts " + catalog.ShortCacheTTL
)

// Warmth says how a warm hold stands. It is zero for a session that has none in force.
type Warmth struct {
	Asked    bool
	Obstacle string // Why nothing would be sent now, as a clause.
	Stopped  bool   // For good.
}

// Kept reports whether the cache is being kept warm.
func (w Warmth) Kept() bool { return w.Asked && w.Obstacle == "" }

// takeRefresh counts the cache from the last refresh, which no transcript records.
func (s *State) takeRefresh(session *compaction.Session) {
	refreshed := s.subject.warm.Refreshed
	expires := refreshed.Add(catalog.LongCache)
	if !refreshed.After(s.Tail.Requested) || !s.Cache.Known {
		return
	}
	s.Cache.Left = max(s.Cache.Left, expires.Sub(s.now))
	if session.CacheTTL != "" && expires.After(session.CacheExpires) {
		session.CacheExpires = expires
	}
}

// addWarmth needs the hold in force.
func (s *State) addWarmth() {
	warm := s.subject.warm
	if !s.Held() || !warm.Covers(s.Hold) {
		return
	}
	s.Warmth = Warmth{Asked: true, Obstacle: warm.Stopped, Stopped: warm.Stopped != ""}
	if !s.Warmth.Stopped {
		s.Warmth.Obstacle = s.WarmObstacle()
	}
}

// WarmObstacle says why a refresh would be of no use now or may not be sent, or is empty.
func (s *State) WarmObstacle() string {
	session := s.session
	switch {
	case s.Report() == nil:
		return NoPlugin
	case session.CacheTTL == catalog.ShortCacheTTL:
		return ShortCache
	case slices.ContainsFunc(s.Report().Limits, s.isNear):
		return "the account is near a usage limit"
	case session.CacheTTL == "":
		return "no turn has ended since the session started"
	case session.Rewound:
		return "no turn has ended since the conversation was rewound"
	case s.Tokens == 0:
		return "no turn has ended since the last compaction"
	case s.hasFallenBehind():
		return "another process has gone on with the conversation"
	case s.Report().SetBack > RefreshLead-2*lastMoment: // The cache may be cold by the time that a refresh seems due.
		return "the clock has been set back since the last turn"
	case session.ModelChanged:
		return "the model has changed since the last reply"
	case session.CacheTTL != catalog.LongCacheTTL || !s.Cache.Known:
		return "it is not known how long the prompt cache lasts"
	case s.Cache.Left == 0:
		return "the cache is cold"
	case !s.cacheExpires().Before(s.PaysUntil()) && s.cacheExpires().Before(s.Hold.Until):
		return "more refreshes would cost more than they save"
	}
	return ""
}

// hasFallenBehind reports whether the process lacks the transcript's last reply. Its refresh would
// renew an older conversation, and be taken for one of this.
func (s *State) hasFallenBehind() bool {
	last := s.Tail.Reply.Tokens - s.Tail.Reply.Output
	return s.reportIsLatest() && !s.Report().TurnRuns && s.Report().Tokens != last
}

func (s *State) isNear(limit report.Limit) bool {
	return limit.PercentUsed >= nearLimit && (limit.Resets.IsZero() || limit.Resets.After(s.now))
}

func (s *State) cacheExpires() time.Time { return s.now.Add(s.Cache.Left) }

// RefreshWithin returns the time left in which to send a refresh, or zero when none is due.
func (s *State) RefreshWithin() time.Duration {
	if !s.Warmth.Kept() || !s.reportIsLatest() || s.Report().Compacting {
		return 0
	}
	// A turn that has just sent a request has renewed the cache, though no reply says so yet.
	justSent := !s.Tail.OpenSince.IsZero() && s.now.Sub(s.Tail.OpenSince) < RefreshLead
	outlastsHold := !s.cacheExpires().Before(s.Hold.Until)
	if justSent || outlastsHold || s.Cache.Left > RefreshLead || s.Cache.Left < lastMoment {
		return 0
	}
	return s.Cache.Left
}

// PaysUntil returns the latest end of a warm hold whose refreshes, with the read of the next prompt,
// cost less than writing the cache again.
func (s *State) PaysUntil() time.Time {
	reads := math.Ceil(catalog.CacheWrite1h/s.Auto.Model.CacheRead) - 1
	start := s.now
	if s.Cache.Left > 0 {
		start = s.Tail.Requested
	}
	return start.Add(catalog.LongCache + time.Duration(reads-1)*refreshEvery)
}

// RefreshesUntil returns how many refreshes keep the cache warm until then, if no more is said.
func (s *State) RefreshesUntil(end time.Time) int64 {
	expires := s.cacheExpires()
	if s.Cache.Left == 0 { // The next turn writes it.
		expires = s.now.Add(catalog.LongCache)
	}
	return int64(max(0, math.Ceil(float64(end.Sub(expires))/float64(refreshEvery))))
}
