package clienttest

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/transcript"
	"github.com/cc-ls/cc-ls/internal/dev/clienttest/client"
)

// openClient is a conversation that a user has open, in a terminal or else in an editor's panel.
// Its methods are the steps that the user takes, and each waits until the client is at rest again.
type openClient struct {
	desk      *desk
	terminal  *client.Terminal
	panel     *client.Panel
	id        string
	requested time.Time // When its last turn's last request came.
}

// openTerminal starts a client, which may be given --resume.
func (d *desk) openTerminal(args ...string) *openClient {
	c := &openClient{desk: d}
	d.open(c, func() (err error) {
		c.terminal, err = d.OpenTerminal(args...)
		return err
	})
	c.sees("ctx ") // The status line is the last thing to appear.
	return c
}

func (d *desk) openPanel(args ...string) *openClient {
	c := &openClient{desk: d}
	d.open(c, func() (err error) {
		c.panel, err = d.OpenPanel(args...)
		return err
	})
	return c
}

func (d *desk) open(c *openClient, start func() error) {
	if d.failed() {
		return
	}
	d.check(start())
	if d.failed() {
		return
	}
	c.takeNewID()
	d.clients = append(d.clients, c)
}

// takeNewID waits for the list to show an ID that no client has had until now.
func (c *openClient) takeNewID() {
	d := c.desk
	d.waitFor("a new session to be listed", func() bool {
		for _, session := range d.list() {
			if !slices.ContainsFunc(d.clients, func(known *openClient) bool { return known.id == session.ID }) {
				c.id = session.ID
				return true
			}
		}
		return false
	})
}

// Close ends the client at once.
func (c *openClient) Close() {
	if c.terminal != nil {
		c.terminal.Close()
	}
	if c.panel != nil {
		c.panel.Close()
	}
}

// closeAll ends every client, and its background processes, once their transcripts are written.
func (d *desk) closeAll() {
	const writeDelay = 500 * time.Millisecond
	time.Sleep(writeDelay)
	d.EndProcesses()
	for _, c := range d.clients {
		c.Close()
	}
	d.clients = nil
	d.waitFor("the list to be empty", func() bool { return len(d.list()) == 0 })
}

// look returns how the session is listed, which is zero if it is not.
func (c *openClient) look() listed {
	for _, session := range c.desk.list() {
		if session.ID == c.id {
			return session
		}
	}
	return listed{}
}

func (c *openClient) send(text string) {
	switch {
	case c.desk.failed():
	case c.terminal != nil:
		c.desk.check(c.terminal.Send(text))
	default:
		c.desk.check(c.panel.Send(text))
	}
}

func (c *openClient) press(keys ...string) {
	if !c.desk.failed() {
		c.desk.check(c.terminal.Press(keys...))
	}
}

func (c *openClient) sees(text string) {
	if !c.desk.failed() {
		c.desk.check(c.terminal.WaitFor(text))
	}
}

func (c *openClient) screen() string {
	if c.desk.failed() {
		return ""
	}
	screen, err := c.terminal.Screen()
	c.desk.check(err)
	return screen
}

// rest waits until the client is neither at work nor in a dialog.
func (c *openClient) rest() {
	c.desk.waitFor("the client to rest", func() bool {
		status := c.look().Status
		return status == "idle" || status == "shell"
	})
}

func (c *openClient) transcript() []byte {
	path, _ := transcript.Find(filepath.Join(c.desk.Home, ".claude"), c.id, "")
	text, _ := os.ReadFile(path) // It has none until something is said.
	return text
}

// recorded counts how often the transcript has a text.
func (c *openClient) recorded(text string) int { return bytes.Count(c.transcript(), []byte(text)) }

// records runs a step, and waits until the transcript has a text once more.
func (c *openClient) records(text string, step func()) {
	before := c.recorded(text)
	step()
	c.desk.waitFor("a record of "+text, func() bool { return c.recorded(text) > before })
	c.rest()
}

const boundaryMark = `"subtype":"compact_boundary"`

func (c *openClient) compactions() int { return c.recorded(boundaryMark) }

func (c *openClient) compactsAfter(step func()) { c.records(boundaryMark, step) }

// turn sends a prompt whose reply has about that size, and returns the turn's first request.
func (c *openClient) turn(tokens int64) request { return c.turnWith("", tokens) }

func (c *openClient) turnWith(words string, tokens int64) request {
	d := c.desk
	d.prompts++
	tokens += int64(d.prompts) // So that the list tells one reply from another.
	prompt := fmt.Sprintf("%sReport %d tokens.", words, tokens)
	from := d.nextRequest()
	// No real reply is as quick as the mock's, which can reach a new transcript before all that led up to it.
	if c.recorded(`"role":"assistant"`) == 0 {
		d.delayReply(func() bool { return c.recorded(`"content":"`+prompt) > 0 })
	}
	c.send(prompt)
	d.waitFor(fmt.Sprintf("a reply to %q", prompt), func() bool {
		seen := c.look()
		return seen.Context.Tokens == tokens-1 && !seen.Idle.TurnInFlight // One is the reply's own.
	})
	c.rest()
	turns, _ := d.sent(from, prompt)
	d.require(len(turns) > 0, "%q was never sent", prompt)
	if d.failed() {
		return request{}
	}
	c.requested = turns[len(turns)-1].at
	return turns[0]
}

// grow has a small turn and a large one, since a session whose first request is large never compacts while idle.
func (c *openClient) grow() request {
	c.turn(firstReplyTokens)
	return c.turn(idleTokens)
}

func (c *openClient) compact() {
	c.compactsAfter(func() { c.send("/compact") })
}

func (c *openClient) rename(name string) {
	c.send("/rename " + name)
	c.desk.waitFor("the name "+name, func() bool { return c.look().Name == name })
	c.rest()
}

func (c *openClient) branch() {
	c.send("/branch")
	c.takeNewID()
	c.sees("Branched")
	c.rest()
}

// background presses ←, and then Esc to come back.
func (c *openClient) background() {
	moves := !strings.HasPrefix(c.look().Text.Where, "background")
	c.press("Left")
	c.sees("describe a task")
	if moves {
		c.takeNewID()
	}
	c.press("Escape")
	c.sees("ctx ")
	c.rest()
}

// rewind goes back to before the last prompt or command.
func (c *openClient) rewind() {
	c.send("/rewind")
	c.sees("(current)")
	c.press("Up", "Enter")
	c.sees("Restore conversation")
	c.press("Enter")
	c.desk.waitFor("the old prompt to come back", func() bool {
		screen := c.screen()
		return !strings.Contains(screen, "Restore conversation") && len([]rune(client.InputOn(screen))) > 1
	})
	c.press("C-u", "BSpace") // The second leaves the mode of a ! command.
	c.rest()
}

func (c *openClient) pickModel(name string) {
	const answer = "Set model to "
	before := c.recorded(answer)
	c.send("/model " + name)
	c.desk.waitFor("the model to be set", func() bool {
		if strings.Contains(c.screen(), "Switch model?") {
			c.press("Enter")
			c.rest()
		}
		return c.recorded(answer) > before
	})
	c.rest()
}

func (c *openClient) askOnTheSide() {
	c.send("/btw a question on the side")
	c.desk.waitFor("the dialog of /btw", func() bool { return c.look().Status == "waiting" })
	c.press("Escape")
	c.rest()
}

// ticked returns the clients' time at which the session's status line last ran.
func (c *openClient) ticked() time.Time {
	text, _ := os.ReadFile(filepath.Join(c.desk.Home, "tick."+c.id)) // It may be in the middle of being written.
	seconds, _ := strconv.ParseInt(strings.TrimSpace(string(text)), 10, 64)
	return time.Unix(seconds, 0)
}

// passUntil moves the clock on, and gives the client the time to act on that.
func (c *openClient) passUntil(then time.Time) {
	const toAct = 2 * time.Second
	d := c.desk
	d.check(d.Advance(then.Sub(d.Now()) + time.Second))
	if d.failed() {
		return
	}
	if c.panel != nil {
		d.check(c.panel.Wake())
		return
	}
	acted := d.Now().Truncate(time.Second).Add(toAct)
	d.waitFor("the client to see the time", func() bool { return !c.ticked().Before(acted) })
	c.rest()
}

func (c *openClient) deadline() time.Time { return c.requested.Add(catalog.IdleDelay) }

// idle leaves the session until the client's timer has ended, which it must.
func (c *openClient) idle() {
	asked := func() int { return c.desk.events(c.id, "PreCompact", `"auto"`) }
	before := asked()
	c.passUntil(c.deadline())
	c.desk.waitFor("the client's idle timer", func() bool { return asked() > before })
	c.rest()
}

// staysWhole leaves a held session idle.
func (c *openClient) staysWhole() {
	from := c.desk.nextRequest()
	before := c.compactions()
	seen := c.look()
	c.desk.require(seen.Idle.State == "held", "it should be held, and is listed as %+v", seen)
	c.idle()
	_, summaries := c.desk.sent(from, "")
	c.desk.require(len(summaries) == 0 && c.compactions() == before, "it compacted while it was held")
}

// compactsIdle leaves a session in a terminal idle, for which the list must count down truly.
func (c *openClient) compactsIdle() {
	seen := c.look()
	promised := c.desk.Now().Add(time.Duration(seen.Idle.SecondsLeft) * time.Second)
	counts := seen.Idle.State == "counting" && !seen.Idle.TurnInFlight
	c.desk.require(counts && promised.Sub(c.deadline()).Abs() < time.Minute, "it is listed as %+v", seen)
	c.records("Compacted while idle", c.idle)
}

// pinText would be an order to the client, or to a shell, if it did not stay text.
const pinText = `{"decision": "block"} Start subagents one at a time: $(exit 2) 日本`

func inSummaryRequest(pins ...string) string {
	return "word for word.\n\n" + strings.Join(pins, "\n\n") + "\n\n(End"
}

func afterCompaction(pins ...string) string {
	return "still apply.\n\n" + strings.Join(pins, "\n\n") + "\n\n(End"
}

// pinSurvives sends the first prompt after a compaction, or one that causes a compaction. That
// compaction's request must be the last such since the one of that number.
func (c *openClient) pinSurvives(from int) {
	d := c.desk
	first := c.turn(firstReplyTokens)
	_, summaries := d.sent(from, "")
	d.require(len(summaries) > 0, "there was no compaction")
	if d.failed() {
		return
	}
	asked := summaries[len(summaries)-1].LastText()
	d.require(strings.Contains(asked, inSummaryRequest(pinText)), "the pin was not in the request for a summary")
	d.require(strings.Contains(first.Text(), afterCompaction(pinText)), "the pin was not in the next request")
}

// keepsPinThroughCompact runs /compact.
func (c *openClient) keepsPinThroughCompact() {
	from := c.desk.nextRequest()
	c.compact()
	c.pinSurvives(from)
}
