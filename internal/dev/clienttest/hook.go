package clienttest

import (
	"errors"
	"fmt"
	"strings"
	"sync/atomic"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/dev/clienttest/client"
)

const (
	fullTokens   = 380_000
	subagentTask = "Fill a subagent's context"
	startPrompt  = "Start a subagent"
)

// neededCompactions checks that a held session makes every compaction but the idle one. The hook is
// told that the idle timer has just ended, so that the time alone never lets one through.
func (s *suite) neededCompactions() error {
	script := &subagentScript{}
	d, err := s.newDesk(script.answer)
	if err != nil {
		return err
	}
	defer d.Close()
	const name = "busy-panel"
	var c *openClient
	report := func(news string) func() error {
		return func() error { s.printf("%s", news); return nil }
	}
	compactions := func(text string, want int) func() error {
		return func() error {
			return d.waitFor(fmt.Sprintf("compaction %d of %q", want, text), func() bool {
				_, summaries := d.sent(text)
				return len(summaries) >= want && d.look(c).Status == "idle"
			})
		}
	}
	return inOrder(
		func() error {
			return d.installHooks(fmt.Sprintf(`exec %q "$@" --now $(($(LD_PRELOAD= date +%%s) + %.0f))`, d.program, catalog.IdleDelay.Seconds()))
		},
		func() (err error) { c, err = d.open(name, false, 1); return err },
		func() error { return errors.Join(d.ccls("hold"), d.ccls("pin", pinText)) },

		func() error { return d.turn(c, fullTokens) },
		func() error { return d.pinSurvives(c, 20_000) },
		report("a held session compacts at its threshold, and keeps its pin"),

		func() error { return c.Send("/compact") },
		compactions(name, 2),
		func() error { return d.pinSurvives(c, 21_000) },
		report("/compact goes through, and keeps the pin"),

		func() error { return c.Send(fmt.Sprintf("%s. Report %d tokens.", startPrompt, idleTokens)) },
		func() error { return d.waitForReply(c, idleTokens) },
		func() error { script.mayFill.Store(true); return nil },
		compactions(subagentTask, 1),
		func() error {
			if script.overfull.Load() {
				return errors.New("the subagent went on past its threshold without compacting")
			}
			return d.waitFor("the subagent's report", func() bool { return script.reported.Load() && d.look(c).Status == "idle" })
		},
		report("its background subagent compacts at once"),

		func() error { return d.replaceProgram("echo 'unknown command' >&2; exit 2") },
		func() error { return d.turn(c, fullTokens) },
		func() error { return d.turn(c, 22_000) },
		compactions(name, 3),
		report("with a cc-ls that exits with 2, compaction still happens"),
	)
}

// subagentScript has the main conversation start a background subagent. That works on until it may
// fill its context, and ends after one more request.
type subagentScript struct {
	started, filled, compacted  bool
	mayFill, overfull, reported atomic.Bool
}

func (s *subagentScript) answer(request client.Request) (client.Reply, bool) {
	text := request.Text()
	inSubagent := strings.Contains(text, subagentTask) && !strings.Contains(text, startPrompt)
	switch {
	case len(request.Tools) == 0:
	case strings.Contains(text, "</task-notification>"):
		s.reported.Store(true)
	case inSubagent && isSummary(request):
		s.compacted = true
	case inSubagent && s.filled:
		s.overfull.Store(!s.compacted)
	case inSubagent:
		reply := client.Reply{Tokens: firstReplyTokens, Tool: "Bash", Input: map[string]any{"command": "sleep 1"}}
		if s.filled = s.mayFill.Load(); s.filled {
			reply.Tokens = fullTokens
		}
		return reply, true
	case strings.Contains(text, startPrompt) && !s.started:
		s.started = true
		task := map[string]any{"description": "Fill", "prompt": subagentTask, "subagent_type": "general-purpose", "run_in_background": true}
		return client.Reply{Tokens: firstReplyTokens, Tool: "Agent", Input: task}, true
	}
	return client.Reply{}, false
}
