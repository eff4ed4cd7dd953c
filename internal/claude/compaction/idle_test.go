package compaction

import (
	"testing"
	"time"
)

func TestModelChanged(t *testing.T) {
	for _, c := range []struct {
		chosen, replied string
		want            bool
	}{
		{"claude-haiku-4-5", "claude-haiku-4-5-20251001", false},
		{"us.anthropic.claude-opus-4-8-v1:0", "claude-opus-4-8", false},
		{"my-model[1m]", "my-model", false},
		{"claude-opus-5-6", "", false},
		{"claude-opus-5-7", "claude-opus-5", true},
		{"my-model", "your-model", true},
	} {
		if got := config(t, "2.1.358", "").ModelChanged(c.chosen, LastReply{Answered: c.replied}); got != c.want {
			t.Errorf("%s after %s: got %v", c.chosen, c.replied, got)
		}
	}
}

func TestATurnThatNeverEndsGoesCold(t *testing.T) {
	start := time.Unix(1_800_000_000, 0)
	session := Session{Tokens: 300_000, CacheTTL: "1h", CacheExpires: start.Add(time.Hour), OpenSince: start}
	if idle := config(t, "2.1.358", "").IdleRule().At(start.Add(2*time.Hour), session); idle.State != IdleCold || idle.InFlight {
		t.Errorf("got %+v", idle)
	}
}
