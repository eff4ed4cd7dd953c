package compaction

import (
	"cmp"
	"math"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// Reading is what a running client says of its main conversation. What is unknown is zero.
type Reading struct {
	Model   string
	Context int64
	Tokens  int64
	Percent float64
	Settled bool // It has had a reply. Until then the percentage may be of the whole context.
}

// Trust says how well a reading bears out a threshold.
type Trust uint8

// The degrees of trust.
const (
	Unknown   Trust = iota // The reading contradicts the settings, and is too coarse to replace them.
	Estimated              // The window is worked back from the percentage, or nothing confirms it.
	Exact
)

// Observed is Main for a running client, whose account or launch flags may give it another
// window than the settings do. Its percentage gives that away.
func (c Config) Observed(r Reading) (Result, Trust) {
	const coarsest = 10 // Below this percentage, its rounding hides over 5% of the window.
	model := c.AsItRan().mainModel(r.Model)
	if r.Context > 0 {
		model.Context = r.Context
	}
	window := c.window(model, model)
	trust := Exact
	fits := func(size int64) bool { return min(100, math.Round(100*float64(r.Tokens)/float64(size))) == r.Percent }
	switch {
	case c.Version < catalog.PercentOfWindow, r.Percent == 0, c.OffBy().IsSet(), fits(window.Tokens):
	case !r.Settled && fits(model.Context):
		trust = Estimated
	case fits(model.Context):
		window = Window{Tokens: model.Context, Source: FromModel}
		trust = Estimated
	case r.Settled && r.Percent >= coarsest && r.Percent < 100:
		smallest := int64(100 * float64(r.Tokens) / (r.Percent + 0.5))
		window = Window{Tokens: min(smallest, model.Context), Source: FromSettings}
		trust = Estimated
	default:
		trust = Unknown
	}
	return c.result(model, window, window), trust
}

// Recorded is Main for a conversation of that size whose transcript names that model. A transcript
// may leave out the suffix for a large context, so the settings or the size must show it.
func (c Config) Recorded(model string, tokens int64) Result {
	result := c.AsItRan().Main(model)
	configured := c.Main("").Model
	large := tokens > result.Model.Context || (configured.Large && configured.ID == result.Model.ID)
	if model != "" && large && result.Model.Context < catalog.LargeContext {
		bare, _ := splitName(model)
		return c.AsItRan().Main(bare + catalog.LargeContextSuffix)
	}
	return result
}

// PercentBase returns the size that the client shows as 100%.
func (c Config) PercentBase(r Result) int64 {
	if c.Version < catalog.PercentOfWindow || r.Mode == Off {
		return r.Model.Context
	}
	return r.Window.Tokens
}

// LastReply is what a transcript says of the model of its last reply.
type LastReply struct {
	Asked      string // Old clients don't record it.
	Answered   string
	ThenPicked bool // The user has run /model since.
}

// Knows reports whether the client's catalog has a model of that name.
func (c Config) Knows(model string) bool { return c.identify(model).Class != catalog.UnknownModel }

// ModelChanged reports whether the next request goes to another model than the last one did.
func (c Config) ModelChanged(chosen string, last LastReply) bool {
	before := cmp.Or(last.Asked, last.Answered)
	if chosen == "" || before == "" || chosen == before {
		return false
	}
	// A gateway may answer under any name, so there another name alone shows no switch.
	if last.Asked == "" && !last.ThenPicked && c.UsesGateway() {
		return false
	}
	return c.identify(chosen).ID != c.identify(before).ID
}
