package clienttest

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/dev/clienttest/client"
)

// conversations takes the ordinary steps that could cost a conversation its hold or its pins, or make a figure false.
func (s *suite) conversations() error {
	if s.Release.Version < catalog.FirstIdleCompaction {
		s.printf("this release does not compact while idle")
		return nil
	}
	var faults []error
	scenes := []func(*desk){
		movesAndCopies, closesAfterMove, movesAgain, shellCommands, unrecordedSteps, afterIdleCompaction,
	}
	for _, scene := range scenes {
		faults = append(faults, s.atDesk(askToWrite, scene))
	}
	return errors.Join(append(faults, s.atDesk(endLate, slowStreams), s.atDesk(callTool, stoppedByHooks))...)
}

func endLate(_ client.Request, reply *client.Reply) { reply.Lag = time.Second }

// slowStreams has replies that reach the transcript without their stop reason, as behind some gateways.
func slowStreams(d *desk) {
	ways := []func(...string) *openClient{d.openTerminal}
	if d.suite.Release.Version >= catalog.FirstDeferredIdleCompaction {
		ways = append(ways, d.openPanel)
	}
	for _, open := range ways {
		c := open()
		c.grow()
		d.require(c.recorded(`"stop_reason":"end_turn"`) == 0, "a reply has its stop reason")
		d.ccls("hold")
		c.staysWhole()
		d.closeAll()
	}
	d.report("a hold works after a reply whose stream was slow to end")
}

// stoppedByHooks has a hook end a turn at a tool call, which sets no idle timer, and after the reply, which does.
func stoppedByHooks(d *desk) {
	stopOn := func(event string) {
		stop := map[string]any{"type": "command", "command": `echo '{"continue": false}'`}
		hooks := map[string]any{event: []any{map[string]any{"hooks": []any{stop}}}}
		text, err := json.Marshal(map[string]any{"hooks": hooks})
		d.check(errors.Join(err, d.Write(map[string]string{".claude/settings.json": string(text)})))
	}
	for _, event := range []string{"PreToolUse", "PostToolUse"} {
		stopOn(event)
		c := d.openTerminal()
		c.grow()
		c.turnWith(toolPrompt, idleTokens)
		seen := c.look()
		d.require(seen.Idle.State == "waiting", "after a stop on %s it is listed as %+v", event, seen)
		c.passUntil(c.deadline())
		d.require(d.events(c.id, "PreCompact") == 0, "the idle timer ran after a stop on %s", event)
		d.closeAll()
	}
	stopOn("Stop")
	c := d.openTerminal()
	c.grow()
	c.turnWith(toolPrompt, idleTokens)
	d.ccls("hold")
	c.staysWhole()
	d.report("a turn that a hook stops at a tool call has no countdown; after one that a Stop hook stops, a hold works")
}

const writePrompt = "Write a file."

// askToWrite calls a tool that needs the user's permission.
func askToWrite(request client.Request, reply *client.Reply) {
	if strings.Contains(request.LastText(), writePrompt) && len(request.Tools) > 0 {
		reply.Tool = "Bash"
		reply.Input = map[string]any{"command": "touch note.txt"}
	}
}

func (c *openClient) hasHoldAndPin(after string) {
	c.desk.waitFor("the hold and the pin after "+after, func() bool {
		seen := c.look()
		return seen.Hold.Active && seen.Pins.Count == 1
	})
	c.sees("held")
	c.sees("1 pin")
}

func movesAndCopies(d *desk) {
	c := d.openTerminal()
	c.grow()
	c.rename("migration")
	d.require(c.look().Text.Where == "tmux work:0.0", "its pane is listed as %q", c.look().Text.Where)
	refusal, _ := d.command(d.program(), "pin", "migration").CombinedOutput()
	d.require(strings.Contains(string(refusal), "cc-ls pin --session migration"), "pin migration says: %s", refusal)
	d.ccls("hold", "migration")
	d.ccls("pin", pinText)

	original := c.id
	c.branch()
	c.hasHoldAndPin("/branch")
	c.turn(idleTokens)
	c.staysWhole()
	c.keepsPinThroughCompact()
	d.report("a branch has the hold and the pin")

	c.send("/clear")
	c.takeNewID()
	const notice = "has left your hold and 1 pin behind"
	d.waitFor("the notice of /clear", func() bool { return c.recorded(notice) > 0 })
	if d.suite.Release.Version >= catalog.Newest { // After a compaction, some earlier releases don't draw it.
		c.sees(notice)
	}
	d.require(!c.look().Hold.Active, "the hold outlived /clear")
	d.report("/clear says what it leaves behind")

	d.closeAll()
	c = d.openTerminal("--resume", original, "--fork-session")
	c.hasHoldAndPin("--fork-session")
	c.keepsPinThroughCompact()
	c.turn(idleTokens)
	c.staysWhole()
	d.report("a copy made by --fork-session has them too, from before its first prompt")

	c.turn(idleTokens)
	c.background()
	c.hasHoldAndPin("←")
	d.require(len(d.list()) == 1, "after ← the list is:\n%s", d.ccls("sessions"))
	d.require(c.look().Context.Tokens > idleTokens, "after ← it is listed as %+v", c.look())
	d.ccls("hold", "migration", "--off")
	c.turn(idleTokens)
	c.sees("cache warm for")
	c.keepsPinThroughCompact()
	d.report("after ← there is one row, no countdown, and the pin is in the requests")
}

func closesAfterMove(d *desk) {
	c := d.openTerminal()
	c.grow()
	d.ccls("pin", pinText)
	original := c.id
	c.background()
	d.ccls("pin", "--session", c.id, "pinned after the move")
	d.closeAll()
	c = d.openTerminal("--resume", original)
	c.sees("2 pins")
	d.report("a pin given between ← and the next turn is there on --resume")
}

// movesAgain adds a pin under each ID, so that one which is taken from too early an ID shows.
func movesAgain(d *desk) {
	c := d.openTerminal()
	c.grow()
	c.branch()
	for pins := 1; pins <= 4; pins++ {
		d.ccls("pin", fmt.Sprint("Note ", pins))
		c.background()
		c.turn(firstReplyTokens)
		seen := c.look()
		d.require(seen.Pins.Count == pins, "after %d moves it is listed as %+v", pins, seen)
		d.closeAll()
		c = d.openTerminal("--resume", c.id)
	}
	d.report("a branch that is pinned, sent back by ← and resumed, four times over, has all its pins")
}

func shellCommands(d *desk) {
	inBackground := func(c *openClient) {
		c.records("<bash-stdout>", func() {
			c.send("! sleep 1000")
			c.sees("to run in background")
			c.press("C-b")
		})
	}
	unanswered := func(c *openClient) { c.records("<bash-stdout>", func() { c.send("! echo hello") }) }
	for _, way := range []struct {
		name, settings string
		run            func(*openClient)
	}{
		{"sent to the background", `{}`, inBackground},
		{"that gets no reply", `{"respondToBashCommands": false}`, unanswered},
	} {
		c := d.openTerminal("--settings", way.settings)
		c.grow()
		d.ccls("hold")
		way.run(c)
		c.staysWhole()
		d.ccls("hold", "--off")
		c.turn(idleTokens)
		way.run(c)
		c.sees("compact in 5")
		c.compactsIdle()
		d.report("after a ! command %s, a hold spares the session, and else the countdown runs", way.name)
		d.closeAll()
	}
}

// hasNoCountdown also leaves the session past its deadline.
func (c *openClient) hasNoCountdown(line string) {
	c.sees(line)
	before := c.compactions()
	c.passUntil(c.deadline())
	c.desk.require(c.compactions() == before, "it compacted while the line said %q", line)
}

func unrecordedSteps(d *desk) {
	c := d.openTerminal()
	c.grow()
	c.turn(340_000)
	c.passUntil(d.Now().Add(10 * time.Second)) // As long as a person takes.
	c.rewind()
	c.sees("(272K)")
	seen := c.look()
	isUnsure := strings.HasPrefix(seen.Text.Idle, "maybe") && strings.Contains(seen.Text.Context, "(~")
	d.require(isUnsure, "it is listed as %+v", seen)
	c.hasNoCountdown("cache warm for")
	d.report("after /rewind the line has the true size and no countdown, and the list no sure figure")

	c.turn(idleTokens)
	c.pickModel("sonnet")
	d.require(c.look().Idle.State == "waiting", "after /model it is listed as %+v", c.look())
	c.hasNoCountdown("no idle timer")
	d.report("after /model neither counts down")

	c.turn(idleTokens)
	c.passUntil(c.deadline().Add(10 * time.Minute))
	c.sees("cache cold")
	d.require(c.compactions() == 0 && c.look().Idle.State == "cold", "it is listed as %+v", c.look())
	d.report("after sleeping through its deadline, a session is cold and whole")

	d.closeAll()
	c = d.openTerminal("--resume", c.id)
	percent, _, _ := strings.Cut(strings.TrimPrefix(c.look().Text.Context, "~"), " ")
	c.sees(percent + " (272K)")
	d.report("after --resume the line and the list both say %s", percent)

	c.send(writePrompt)
	d.waitFor("the permission prompt", func() bool { return c.look().Status == "waiting" })
	d.check(d.Advance(12*time.Minute - 20*time.Second))
	d.require(c.look().Text.Status == "needs permission for 12m", "it is listed as %+v", c.look())
	d.report("the list says how long a permission has been waited for")
}

func afterIdleCompaction(d *desk) {
	c := d.openTerminal()
	c.grow()
	c.compactsIdle()
	undo := "cc-ls undo " + c.id[:8]
	answer := d.ccls("hold")
	d.require(strings.Contains(answer, "already compacted") && strings.Contains(answer, undo), "hold says: %s", answer)
	d.require(strings.Contains(d.ccls("sessions"), undo), "the list doesn't offer the undo")
	d.report("a hold that comes too late says so, and it and the list offer the undo")

	c.turn(firstReplyTokens)
	past := func() string {
		var report struct {
			Compactions []struct{ Session, Kind, Reason string }
		}
		d.check(json.Unmarshal([]byte(d.run(d.program(), "history", "--format", "json")), &report))
		return fmt.Sprint(report.Compactions)
	}
	before := past()
	c.branch()
	c.turn(firstReplyTokens)
	d.ccls("undo")
	after := past()
	d.require(strings.Contains(before, " idle idle 5") && after == before, "history had %s, and has %s", before, after)
	d.report("/branch and undo leave the history as it was")
}
