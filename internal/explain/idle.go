package explain

import (
	"fmt"
	"slices"

	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/compaction"
	"github.com/cc-ls/cc-ls/internal/source"
)

func (s *session) idle(main row) Idle {
	rule := s.IdleRule()
	idle := Idle{On: rule.On(), Floor: rule.Floor, FloorBy: s.origin(rule.FloorBy)}
	floor := source.Thousands(rule.Floor) + " tokens" + s.setBy(rule.FloorBy)
	limit := main.Model.Context
	if main.Mode == compaction.Threshold {
		limit = main.CompactsAt
	}
	cacheBy, short := s.cacheLifetime()
	switch {
	case !rule.Supported:
		idle.Summary = fmt.Sprintf("Off: it came with Claude Code %s.", catalog.FirstIdleCompaction)
	case !rule.On():
		idle.Summary = fmt.Sprintf("Off%s.", s.setBy(rule.OffBy))
		idle.ToChange = "To turn it on, remove that setting."
	case short:
		idle.Summary = fmt.Sprintf("On, but it never fires: it needs the one-hour cache, and %s asks for five minutes.", s.origin(cacheBy))
		idle.ToChange = fmt.Sprintf("To let it fire, replace that with %q: %q", catalog.KeyCacheTTL, catalog.LongCacheTTL)
	case rule.Floor >= limit:
		idle.Summary = fmt.Sprintf("On, but it never fires: the conversation compacts by %s, and the floor is %s.", source.Thousands(limit), floor)
		idle.ToChange = reachFloor(limit)
	default:
		idle.CanFire = true
		idle.Summary = fmt.Sprintf("On: it fires after %.0f idle minutes, from %s.", catalog.IdleDelay.Minutes(), floor)
		if !cacheBy.IsSet() {
			idle.Summary += fmt.Sprintf(" It needs the one-hour cache, which a subscription has; with an API key, set %q: %q.", catalog.KeyCacheTTL, catalog.LongCacheTTL)
		}
		if rule.NeedsFlag {
			idle.Summary += fmt.Sprintf(" Before %s only some accounts have it.", catalog.IdleForEveryAccount)
		}
		idle.ToChange = fmt.Sprintf("To turn it off: %q: false\nTo move the floor: %s", catalog.KeyIdleCompaction, floorLine((rule.Floor+limit)/2/10_000*10_000))
	}
	if rule.On() && s.Version < catalog.IdleSettings {
		idle.ToChange = fmt.Sprintf("Its own settings need Claude Code %s.", catalog.IdleSettings)
	}
	return idle
}

func reachFloor(limit int64) string {
	if limit <= catalog.LowestIdleFloor {
		return fmt.Sprintf("No floor is lower than %s, so only a larger window lets it fire.", source.Thousands(catalog.LowestIdleFloor))
	}
	return "To let it fire: " + floorLine(catalog.LowestIdleFloor)
}

func floorLine(tokens int64) string {
	return fmt.Sprintf(`%q: {%q: "%d"}`, catalog.KeyEnv, catalog.EnvIdleFloor, tokens)
}

// cacheLifetime returns the setting that chooses the main conversation's cache, or none when the
// account does.
func (s *session) cacheLifetime() (by compaction.Setting, short bool) {
	if by = s.SwitchedOn(catalog.EnvShortCache); by.IsSet() {
		return by, true
	}
	for _, name := range []string{catalog.EnvCacheTTL, catalog.KeyCacheTTL} {
		if by = s.Get(name); slices.Contains(catalog.CacheLifetimes, by.Value) {
			return by, by.Value != catalog.LongCacheTTL
		}
	}
	return s.SwitchedOn(catalog.EnvLongCache), false
}
