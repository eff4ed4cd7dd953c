package catalog

import "time"

// The clock of idle compaction.
const (
	LongCacheTTL = "1h" // The only cache under which it fires.
	LongCache    = time.Hour
	IdleDelay    = LongCache * 9 / 10 // From the start of the last request of a turn.
	SummaryTime  = 3 * time.Minute    // A compaction that is later than this was skipped.
)

// PercentOfWindow is the first release whose status-line percentage is of the compaction
// window, and not of the model's context.
const PercentOfWindow = v21 + 336
