package compaction

import "github.com/cc-ls/cc-ls/internal/claude/catalog"

// IdleRule says whether an idle conversation is compacted, and from what size.
type IdleRule struct {
	Supported bool // The client has idle compaction.
	NeedsFlag bool // It fires only for accounts that have a server flag.
	Manner    catalog.IdleManner
	OffBy     Setting
	Minimum   int64
	MinimumBy Setting // None for the default.
}

// On reports whether the client has idle compaction and no setting turns it off.
func (r IdleRule) On() bool { return r.Supported && !r.OffBy.IsSet() }

// OutOfReach reports whether idle compaction is on, and yet the conversation never grows enough for it.
func (r IdleRule) OutOfReach(main Result) bool { return r.On() && r.Minimum >= main.Limit() }

// IdleRule returns the part of idle compaction that settings decide.
func (c Config) IdleRule() IdleRule {
	rule := IdleRule{
		Supported: c.Version >= catalog.FirstIdleCompaction,
		NeedsFlag: c.Version < catalog.IdleForEveryAccount,
		OffBy:     c.OffBy(),
		Minimum:   catalog.UsualIdleMinimum,
	}
	if !rule.OffBy.IsSet() {
		rule.OffBy = c.setToFalse(catalog.KeyIdleCompaction)
	}
	minimum, by := c.number(catalog.EnvIdleMinimum)
	if minimum > 0 {
		rule.Minimum = max(int64(minimum), catalog.LowestIdleMinimum)
		rule.MinimumBy = by
	}
	return rule
}
