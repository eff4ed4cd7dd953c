package clienttest

import (
	"fmt"
	"strings"
	"sync/atomic"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/dev/clienttest/client"
)

const (
	subagentTask = "Fill a subagent's context"
	startPrompt  = "Start a subagent. "
)

// neededCompactions checks that a held session makes every compaction but the idle one. The hook is
// told that the idle timer has just ended, so that the time alone never lets one through.
func (s *suite) neededCompactions() error {
	script := &subagentScript{}
	return s.atDesk(script.answer, func(d *desk) {
		const atDeadline = `exec %q "$@" --now $((%s + %.0f))`
		d.replaceHooked(fmt.Sprintf(atDeadline, d.program(), client.NowInShell, catalog.IdleDelay.Seconds()))
		c := d.openPanel()
		c.turn(firstReplyTokens)
		d.ccls("hold")
		d.ccls("pin", pinText)

		c.turn(fullTokens)
		c.pinSurvives(0)
		d.report("a held session compacts at its threshold, and keeps its pin")

		c.keepsPinThroughCompact()
		d.report("/compact goes through, and keeps the pin")

		c.send(fmt.Sprintf("%sReport %d tokens.", startPrompt, idleTokens))
		d.waitFor("the main turn to end", func() bool { return c.look().Context.Tokens == idleTokens-1 })
		script.mayFill.Store(true)
		d.waitFor("the subagent's report", script.reported.Load)
		c.rest()
		_, summaries := d.sent(0, subagentTask)
		d.require(len(summaries) > 0 && !script.overfull.Load(), "the subagent went on past its threshold")
		d.report("its background subagent compacts at once")

		d.replaceHooked("echo 'unknown command' >&2; exit 2")
		c.turn(fullTokens)
		c.compactsAfter(func() { c.turn(firstReplyTokens) })
		d.report("with a cc-ls that exits with 2, compaction still happens")
	})
}

// subagentScript has the main conversation start a background subagent. That works on until it may
// fill its context, and ends after one more request.
type subagentScript struct {
	started, filled, compacted  bool
	hasReplied                  bool // A large first reply would stretch the subagent's window.
	mayFill, overfull, reported atomic.Bool
}

func (s *subagentScript) answer(request client.Request, reply *client.Reply) {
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
		*reply = client.Reply{Tokens: firstReplyTokens, Tool: "Bash", Input: map[string]any{"command": "sleep 1"}}
		s.filled = s.hasReplied && s.mayFill.Load()
		s.hasReplied = true
		if s.filled {
			reply.Tokens = fullTokens
		}
	case strings.Contains(text, startPrompt) && !s.started:
		s.started = true
		*reply = client.Reply{Tokens: firstReplyTokens, Tool: "Agent", Input: map[string]any{
			"description":       "Fill",
			"prompt":            subagentTask,
			"subagent_type":     "general-purpose",
			"run_in_background": true,
		}}
	}
}
