package clienttest

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// reports holds the list against what no file shows: launch flags, shell variables, a rewind and a sleep.
func (s *suite) reports() error {
	script := &subagentScript{}
	return errors.Join(
		s.withPlugin(nil, func(d *desk) {
			d.followsSettingsFlag()
			d.closeAll()
			d.followsSleep()
			d.closeAll()
			d.followsLaunch().followsSteps() // Last, since /model changes the settings.
		}),
		s.withPlugin(script.answer, (*desk).holdsBesideSubagent),
	)
}

var timeInReport = regexp.MustCompile(`"facts":\{"at":(\d+)`)

// reportedAt returns the time of the session's last report that cc-ls has answered.
func (c *openClient) reportedAt() (last time.Time) {
	log, _ := os.ReadFile(filepath.Join(c.desk.Home, "events")) // There may have been none.
	for event := range strings.Lines(string(log)) {
		found := timeInReport.FindStringSubmatch(event)
		if found != nil && strings.Contains(event, c.id) {
			milliseconds, _ := strconv.ParseInt(found[1], 10, 64) // It is all digits.
			last = time.UnixMilli(milliseconds)
		}
	}
	return last
}

// openTerminalWith opens a client that has a variable which the later runs of cc-ls don't.
func (d *desk) openTerminalWith(variable string, args ...string) *openClient {
	usual := d.Env
	d.Env = append(slices.Clip(usual), variable)
	defer func() { d.Env = usual }()
	return d.openTerminal(args...)
}

func inState(state string) func(listed) bool {
	return func(seen listed) bool { return seen.Idle.State == state }
}

func (d *desk) followsLaunch() *openClient {
	const threshold, underUsualMinimum = 267_000, 150_000
	c := d.openTerminalWith(catalog.EnvIdleMinimum+"=100000", "--autocompact", "300k")
	c.turn(firstReplyTokens)
	c.turn(threshold - thresholdMargin)
	c.listedAs("the flag's threshold", func(seen listed) bool { return seen.Auto.CompactsAt == threshold })
	c.turn(threshold)
	d.require(c.compactions() == 0, "it compacted below the threshold that the list gave")
	c.compactsAfter(func() { c.turn(firstReplyTokens) })

	c.turn(underUsualMinimum)
	c.listedAs("that it counts down", inState("counting"))
	c.compactsIdle()
	d.report("under --autocompact and a shell variable, it compacted at the list's threshold and countdown")
	return c
}

func (c *openClient) followsSteps() {
	const kept, takenBack = 150_000, 150_500
	c.turn(firstReplyTokens)
	c.turn(kept)
	before := c.look().Context.Tokens
	c.askOnTheSide()
	c.listedAs("that /btw changes nothing", inState("counting"))
	c.turn(takenBack)
	c.rewind()
	c.listedAs("the size from before the rewound turn", func(seen listed) bool {
		return seen.Context.Tokens == before && seen.Idle.State == "waiting"
	})
	c.neverCompactsIdle()

	c.turn(kept)
	c.pickModel("sonnet")
	c.listedAs("that another model stops the countdown", inState("waiting"))
	c.neverCompactsIdle()
	c.desk.report("after /rewind and /model the list had no countdown, and nothing came")
}

func (c *openClient) neverCompactsIdle() {
	d := c.desk
	from := d.nextRequest()
	c.passAndReport(c.deadline().Add(10 * time.Second))
	d.require(d.nextRequest() == from, "it compacted while idle, and is listed as %+v", c.look())
}

func (d *desk) followsSettingsFlag() {
	c := d.openTerminal("--settings", `{"idleCompaction": false, "autoCompactWindow": 500000}`)
	c.grow()
	c.listedAs("what --settings gives", func(seen listed) bool {
		return seen.Idle.State == "off" && seen.Auto.CompactsAt == 467_000
	})
	c.sees("195K to auto-compact · cache warm for ")
	c.neverCompactsIdle()
	d.report("the list and the line followed --settings")
}

// followsSleep moves only the wall clock, as a sleep does.
func (d *desk) followsSleep() {
	c := d.openTerminalWith("FAKETIME_DONT_FAKE_MONOTONIC=1")
	c.grow()
	c.listedAs("that it counts down", inState("counting"))
	d.check(d.Advance(10 * time.Minute))
	c.listedAs("that a sleep stops the countdown", inState("waiting"))
	c.turn(idleTokens)
	c.listedAs("that it counts down again", inState("counting"))
	d.report("a sleep stopped the countdown, until the next turn")
}

// holdsBesideSubagent is for a release whose PreCompact event doesn't say whose compaction it is.
func (d *desk) holdsBesideSubagent() {
	if d.suite.Release.Version >= catalog.HookNamesSubagent {
		return
	}
	c := d.openTerminal()
	c.turn(firstReplyTokens)
	d.ccls("hold")
	c.send(fmt.Sprintf("%sReport %d tokens.", startPrompt, idleTokens))
	d.waitFor("the main turn to end", func() bool { return c.look().Context.Tokens == idleTokens-1 })
	c.listedAs("that it is held", func(seen listed) bool {
		return seen.Idle.State == "held" && !seen.Idle.TurnInFlight
	})
	d.check(d.Advance(catalog.IdleDelay))
	d.waitFor("the client's idle timer", func() bool { return d.events(c.id, "PreCompact") > 0 })
	seen := d.nextRequest()
	d.waitFor("the subagent to work on", func() bool { return d.nextRequest() > seen+1 })
	_, summaries := d.sent(0, "")
	d.require(len(summaries) == 0, "the hold gave way to a running subagent")
	d.report("a hold stood while a subagent ran")
}
