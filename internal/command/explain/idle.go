package explain

import (
	"fmt"
	"slices"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/compaction"
)

const neverHappens = "On, but it never happens: it needs "

func (s *session) idle(main row) Idle {
	rule := s.IdleRule()
	idle := Idle{On: rule.On(), Minimum: rule.Minimum, MinimumBy: s.origin(rule.MinimumBy)}
	minimum := source.Thousands(rule.Minimum) + " tokens" + s.setBy(rule.MinimumBy)
	longCache := fmt.Sprintf("%q: %q", catalog.KeyCacheTTL, catalog.LongCacheTTL)
	provider, _ := s.Provider()
	cacheBy, short := s.cacheLifetime()
	shortByDefault := !cacheBy.IsSet() && !provider.IsAnthropic()
	switch {
	case !rule.Supported:
		idle.Summary = fmt.Sprintf("Off: it came with Claude Code %s.", catalog.FirstIdleCompaction)
	case !rule.On():
		idle.Summary = fmt.Sprintf("Off%s.", s.setBy(rule.OffBy))
		idle.ToChange = "To turn it on, remove that setting."
	case short:
		idle.Summary = neverHappens + fmt.Sprintf("the one-hour cache, and %s asks for five minutes.",
			s.origin(cacheBy))
		idle.ToChange = "To have it, replace that with " + longCache
	case rule.OutOfReach(main.Result):
		idle.Summary = neverHappens + fmt.Sprintf("%s, and the conversation compacts by %s.",
			minimum, source.Thousands(main.Limit()))
		idle.ToChange = s.lowerMinimum(rule, main.Limit())
		if shortByDefault {
			idle.ToChange += fmt.Sprintf("\nOn %s it also needs %s", provider.Name, longCache)
		}
	case shortByDefault:
		idle.Summary = neverHappens + fmt.Sprintf("the one-hour cache, and on %s the default is five minutes.",
			provider.Name)
		idle.ToChange = fmt.Sprintf("To have it, put this in %s: %s", s.fileFor(cacheBy), longCache)
	default:
		idle.CanFire = true
		idle.Summary = fmt.Sprintf("On: after %.0f idle minutes, a conversation compacts if it has at least %s.",
			catalog.IdleDelay.Minutes(), minimum)
		if !cacheBy.IsSet() {
			idle.Summary += " It needs the one-hour cache, which a subscription has;"
			idle.Summary += " with an API key, set " + longCache + "."
		}
		if rule.NeedsFlag {
			idle.Summary += fmt.Sprintf(" Before %s only some accounts have it.", catalog.IdleForEveryAccount)
		}
		file := s.fileFor(s.Get(catalog.KeyIdleCompaction))
		idle.ToChange = fmt.Sprintf("To turn it off, put this in %s: %q: false\n", file, catalog.KeyIdleCompaction)
		idle.ToChange += "To keep just one session from it: cc-ls hold\n"
		idle.ToChange += fmt.Sprintf("To change the size, set %s under %q.", catalog.EnvIdleMinimum, catalog.KeyEnv)
	}
	if rule.On() && s.Version < catalog.IdleSettings {
		idle.ToChange = fmt.Sprintf("Its own settings need Claude Code %s.", catalog.IdleSettings)
	}
	return idle
}

func (s *session) lowerMinimum(rule compaction.IdleRule, limit int64) string {
	lowest := source.Thousands(catalog.LowestIdleMinimum)
	if limit <= catalog.LowestIdleMinimum {
		return fmt.Sprintf("It can't start below %s, so only a larger window lets it happen.", lowest)
	}
	return fmt.Sprintf("To have it from %s, the least that works, put this in %s:\n%s%q: {%q: \"%d\"}",
		lowest, s.fileFor(rule.MinimumBy), indent, catalog.KeyEnv, catalog.EnvIdleMinimum, catalog.LowestIdleMinimum)
}

// cacheLifetime returns the setting that chooses the main conversation's cache, or none when the
// account does.
func (s *session) cacheLifetime() (by compaction.Setting, short bool) {
	by = s.SwitchedOn(catalog.EnvShortCache)
	if by.IsSet() {
		return by, true
	}
	for _, name := range []string{catalog.EnvCacheTTL, catalog.KeyCacheTTL} {
		by = s.Get(name)
		if slices.Contains(catalog.CacheLifetimes, by.Value) {
			return by, by.Value != catalog.LongCacheTTL
		}
	}
	by = s.SwitchedOn(catalog.EnvLongCache)
	_, chosenBy := s.Provider()
	if !by.IsSet() && chosenBy.Name == catalog.EnvBedrock {
		by = s.SwitchedOn(catalog.EnvBedrockLongCache)
	}
	return by, false
}
