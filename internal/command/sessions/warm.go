package sessions

import (
	"errors"
	"fmt"
	"time"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/compaction"
	"github.com/cc-ls/cc-ls/internal/session/holds"
	"github.com/cc-ls/cc-ls/internal/session/status"
)

// checkWarm says why the session's cache can't be kept warm until then.
func (s *Session) checkWarm(until time.Time) error {
	obstacle := s.WarmObstacle()
	switch {
	case s.Layers.Version < catalog.FirstMods:
		return errors.New("that needs Claude Code " + catalog.FirstMods.String() + "; upgrade it, or leave out --warm")
	case obstacle == status.NoPlugin:
		return errors.New(obstacle + "; run cc-ls install, and then /reload-plugins there")
	case obstacle == status.ShortCache:
		return errors.New(obstacle + "; hold it without --warm")
	case until.After(s.PaysUntil()):
		latest := s.clock(s.PaysUntil())
		return errors.New("after " + latest + " the refreshes would cost more than a cold resend; give an earlier end")
	}
	_, err := storeOf(s.host).ReadWarm(s.SessionID)
	return err
}

// allowWarm gives the leave to refresh for the hold that the session has, and lifts an earlier stop.
func (s *Session) allowWarm() error {
	err := storeOf(s.host).UpdateWarm(s.key(), func(warm *holds.Warm, hold compaction.Hold) {
		warm.For = hold
		warm.Stopped = ""
		if isLost(*warm, s.now) {
			warm.Ordered = time.Time{}
		}
	})
	s.observe()
	return err
}

// forbidWarm takes that leave away. A file that can't be read gives none.
func (s *Session) forbidWarm() error {
	stored, _ := storeOf(s.host).ReadWarm(s.SessionID)
	if stored.For.Since.IsZero() {
		return nil
	}
	return storeOf(s.host).UpdateWarm(s.key(), func(warm *holds.Warm, _ compaction.Hold) {
		warm.For = compaction.Hold{}
	})
}

// describeWarmth says what a warm hold will cost and save, and what keeps it from sending.
func (s *Session) describeWarmth() []string {
	lines := s.warmCosts()
	if !s.Warmth.Kept() {
		lines = append(lines, "Nothing is sent for now: "+s.Warmth.Obstacle+".")
	}
	return lines
}

// warmCosts counts in tokens at the model's base price.
func (s *Session) warmCosts() []string {
	const quota = "The refreshes use your quota while you are away."
	read := s.Auto.Model.CacheRead
	count := s.RefreshesUntil(s.Hold.Until)
	if count == 0 && s.Cache.Left == 0 {
		return []string{"The cost: nothing, since the cache of the next turn will last until then."}
	}
	if count == 0 {
		return []string{"The cost: nothing, since the cache lasts until then."}
	}
	if s.Tokens == 0 {
		share := 100 * read / catalog.CacheWrite1h
		cost := fmt.Sprintf("The cost: about %s, each %.0f%% of a cold resend.", refreshes(count), share)
		return []string{cost, quota}
	}
	priced := func(multiple float64) string { return status.Size(int64(multiple * float64(s.Tokens))) }
	spent := read * float64(count)
	lines := []string{
		fmt.Sprintf("The cost: about %s of %s each, %s in all, against %s to resend it cold.",
			refreshes(count), priced(read), priced(spent), priced(catalog.CacheWrite1h)),
	}
	if s.Warmth.Kept() { // Else the user would come back to a cold cache.
		saved := catalog.CacheWrite1h - spent - read // The next prompt reads the cache too.
		lines = append(lines, fmt.Sprintf("Come back by %s, and it saves %s.", s.clock(s.Hold.Until), priced(saved)))
	}
	return append(lines, "These are tokens at the base price. "+quota)
}

func refreshes(count int64) string {
	if count == 1 {
		return "1 refresh"
	}
	return fmt.Sprint(count, " refreshes")
}
