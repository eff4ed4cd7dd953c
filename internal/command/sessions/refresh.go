package sessions

import (
	"time"

	"github.com/cc-ls/cc-ls/internal/claude/compaction"
	"github.com/cc-ls/cc-ls/internal/session/holds"
	"github.com/cc-ls/cc-ls/internal/session/status"
)

const refreshPrompt = "This automatic message only keeps the prompt cache warm. Don't think, and use no tool. Reply: ok"

// refreshOrder tells the plugin to send one request. Its ID is the time at which it was given.
type refreshOrder struct {
	ID       int64  `json:"id"`
	Prompt   string `json:"prompt"`
	WithinMS int64  `json:"withinMs"`
}

// refreshOutcome is what the plugin saw come of an order.
type refreshOutcome struct {
	ID     int64  `json:"id"`
	Reason string `json:"reason"`
	Usage  struct {
		Uncached int64 `json:"input_tokens"`
		Written  int64 `json:"cache_creation_input_tokens"`
		Read     int64 `json:"cache_read_input_tokens"`
	} `json:"usage"`
}

// orderRefresh returns an order if one is due. It is stored first, so that however many processes
// and reloads ask, one gets it, and none gets another until its outcome is known.
func (s *Session) orderRefresh() *refreshOrder {
	within := s.RefreshWithin()
	if within == 0 {
		return nil
	}
	var order *refreshOrder
	err := storeOf(s.host).UpdateWarm(s.key(), func(warm *holds.Warm, hold compaction.Hold) {
		doneMeanwhile := s.now.Sub(warm.Refreshed) < 2*status.RefreshLead
		if warm.Covers(hold) && warm.Stopped == "" && warm.Ordered.IsZero() && !doneMeanwhile {
			warm.Ordered = s.now
			order = &refreshOrder{s.now.Unix(), refreshPrompt, within.Milliseconds()}
		}
	})
	if err != nil {
		return nil
	}
	return order
}

// settleRefresh takes the outcome of the last order, which may be nil. If that stops the warm hold,
// it returns why, once.
func (s *Session) settleRefresh(outcome *refreshOutcome) (stopped string, err error) {
	stored, _ := storeOf(s.host).ReadWarm(s.SessionID) // One that can't be read has no order.
	if stored.Ordered.IsZero() {
		return "", nil
	}
	err = storeOf(s.host).UpdateWarm(s.key(), func(warm *holds.Warm, _ compaction.Hold) {
		switch {
		case outcome != nil && outcome.ID == warm.Ordered.Unix():
			stopped = outcome.fault(s.Tokens, s.Tail.Reply.Output)
		case isLost(*warm, s.now):
			stopped = "it is not known what came of a refresh"
		default:
			return
		}
		if stopped == "" {
			warm.Refreshed = warm.Ordered
		}
		warm.Stopped = stopped
		warm.Ordered = time.Time{}
	})
	s.observe()
	if !s.Warmth.Stopped { // A hold that has ended meanwhile has nothing to stop.
		return "", err
	}
	return stopped, err
}

// isLost reports whether an order has lapsed without a word of its outcome, as when the client has died.
func isLost(warm holds.Warm, now time.Time) bool {
	return !warm.Ordered.IsZero() && now.Sub(warm.Ordered) > 2*status.RefreshLead
}

// fault says what went wrong with a refresh of a conversation, or is empty. The last reply is not
// in the cache yet, and a model that tries a tool all the same is asked a second time.
func (o refreshOutcome) fault(tokens, lastReply int64) string {
	if o.Reason != "answered" && o.Reason != "empty-reply" {
		return "a refresh failed (" + o.Reason + ")"
	}
	paidInFull := o.Usage.Uncached + o.Usage.Written - lastReply
	if o.Usage.Read <= tokens/2 || paidInFull > max(tokens, o.Usage.Read)/10 {
		return "a refresh missed the cache"
	}
	return ""
}
