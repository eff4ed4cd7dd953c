// Package report keeps what a session has said of itself through the plugin: what no file shows.
// Each process has a file of its own, which it renews for as long as the plugin runs.
package report

import (
	"time"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/compaction"
)

// Report is a session at one moment, in its own words. What it did not say is zero.
type Report struct {
	At    time.Time
	Model string

	Tokens, Output int64 // Of the last reply that the conversation still has.

	Context, Window int64
	WindowIsContext bool // Nothing gives the model a window of its own.
	Threshold       int64
	AutoCompactOff  bool

	// Settings are those in force that bear on idle compaction, from any file, flag or shell.
	Settings      []compaction.Setting
	HasStatusLine bool

	CacheTTL     string // Empty on an older release, and until the process has had a reply.
	CacheExpires time.Time
	Resend       int64
	Limits       []Limit

	SawTurn    bool // Else the plugin was loaded after the last turn, and knows only what came since.
	TurnRuns   bool
	TurnBroke  bool          // Esc or an error ended the last turn.
	Slept      time.Duration // Since the last turn.
	SetBack    time.Duration // By how much the clock has been, since the last turn.
	Compacting bool          // The main conversation is, and no turn runs.
}

// Limit is one of the account's usage limits.
type Limit struct {
	PercentUsed int64
	Resets      time.Time
}

// parse reads the facts that the plugin sends, and the variables of the process that sent them.
func parse(facts, variables *jsontree.Value) *Report {
	cache := facts.Get("promptCache")
	turn := facts.TextAt("turn")
	gained := durationAt(facts, "sleptMs") // By the wall clock, on the timers.
	r := &Report{
		At:              timeAt(facts, "at"),
		Model:           facts.TextAt("model"),
		Tokens:          Count(facts, "tokens"),
		Output:          Count(facts, "outputTokens"),
		Context:         Count(facts, "contextSize"),
		Window:          Count(facts, "window"),
		WindowIsContext: facts.TextAt("windowSource") == "auto",
		Threshold:       Count(facts, "threshold"),
		AutoCompactOff:  is(facts, catalog.KeyAutoCompact, false),
		HasStatusLine:   is(facts, "hasStatusLine", true),
		CacheTTL:        cache.TextAt("ttl"),
		CacheExpires:    timeAt(cache, "expiresAt"),
		Resend:          Count(cache, "recacheTokens"),
		Limits:          limitsOf(facts.Get("rateLimits")),
		SawTurn:         turn != "",
		TurnRuns:        turn == "running",
		TurnBroke:       turn == "aborted" || turn == "error",
		Slept:           max(0, gained),
		SetBack:         max(0, -gained),
		Compacting:      facts.TextAt("compactingAtRest") != "",
	}
	for _, key := range []string{catalog.KeyAutoCompact, catalog.KeyIdleCompaction} {
		if is(facts, key, false) {
			r.Settings = append(r.Settings, compaction.Setting{Name: key, Value: "false"})
		}
	}
	for variable := range variables.Effective() {
		r.Settings = append(r.Settings, compaction.Setting{Name: variable.Key, Value: variable.Value.Text})
	}
	return r
}

func limitsOf(list *jsontree.Value) []Limit {
	if !list.Is(jsontree.Array) {
		return nil
	}
	limits := make([]Limit, len(list.Items))
	for i, item := range list.Items {
		limits[i].PercentUsed = Count(item, "percentUsed")
		limits[i].Resets, _ = time.Parse(time.RFC3339, item.TextAt("resetsAt")) // Then it is not known to reset.
	}
	return limits
}

// Count returns a member that is a number, rounded down. It is zero if that is missing or negative.
func Count(object *jsontree.Value, key string) int64 {
	const implausible = 1e15
	value := object.Get(key)
	if !value.Is(jsontree.Number) || value.Number < 0 || value.Number > implausible {
		return 0
	}
	return int64(value.Number)
}

func durationAt(object *jsontree.Value, key string) time.Duration {
	const longest = 1e12 // More would overflow.
	value := object.Get(key)
	if !value.Is(jsontree.Number) {
		return 0
	}
	return time.Duration(min(max(value.Number, -longest), longest)) * time.Millisecond
}

func timeAt(object *jsontree.Value, key string) time.Time {
	milliseconds := Count(object, key)
	if milliseconds == 0 {
		return time.Time{}
	}
	return time.UnixMilli(milliseconds)
}

func is(object *jsontree.Value, key string, want bool) bool {
	value := object.Get(key)
	return value.Is(jsontree.Bool) && value.Bool == want
}
