package clienttest

import (
	"strings"
	"time"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// idleHolds leaves a held and a pinned session idle in terminals, and two more as editor panels.
func (s *suite) idleHolds() error {
	if s.Release.Version < catalog.IdleForEveryAccount {
		s.printf("this release does not compact while idle by default, so there is nothing to hold")
		return nil
	}
	d, err := s.newDesk(nil)
	if err != nil {
		return err
	}
	d.installStatusLine()
	terminals := []*openClient{d.openTerminal(), d.openTerminal()}
	panels := []*openClient{d.openPanel(), d.openPanel()}
	for _, c := range d.clients {
		c.turn(firstReplyTokens)
	}
	d.installHooks() // The sessions that are open must pick them up.
	d.ccls("pin", "--session", terminals[1].id, pinText)
	d.ccls("pin", "--session", panels[1].id, pinText)
	time.Sleep(settingsDelay)

	terminals[0].isSparedInTerminal()
	terminals[1].compactsWithPin()
	panels[0].isSparedInPanel()
	panels[1].defersWithPin()
	return d.Close()
}

// settingsDelay is longer than a client waits for a changed settings file to be still.
const settingsDelay = 3 * time.Second

func (c *openClient) isSparedInTerminal() {
	c.turn(idleTokens)
	// A command after the last reply must not cost the session its hold. /color takes a prompt ID
	// that never reaches the transcript.
	c.rename("renamed")
	c.records("/color", func() { c.send("/color red") })
	c.desk.ccls("hold", "renamed")
	c.staysWhole()
	c.comesBackWhole()
	c.desk.report("a held session in a terminal was spared")
}

func (c *openClient) isSparedInPanel() {
	c.turn(idleTokens)
	c.desk.ccls("hold", c.id)
	c.staysWhole()
	c.comesBackWhole()
	c.desk.report("a held session in a panel was spared")
}

// comesBackWhole sends a prompt once the cache is cold, which is when a panel applies a summary.
func (c *openClient) comesBackWhole() {
	c.passUntil(c.requested.Add(catalog.LongCache + catalog.SummaryTime))
	first := c.turn(firstReplyTokens)
	c.desk.require(c.compactions() == 0, "it compacted at the next prompt")
	c.desk.require(!strings.Contains(first.Text(), pinText), "it was given another session's pin")
}

func (c *openClient) compactsWithPin() {
	c.turn(idleTokens)
	from := c.desk.nextRequest()
	c.compactsIdle()
	c.pinSurvives(from)
	c.desk.report("one in a terminal compacted when the list said, and kept its pin")
}

func (c *openClient) defersWithPin() {
	c.turn(idleTokens)
	from := c.desk.nextRequest()
	c.defersIdle()
	c.pinSurvives(from)
	c.desk.report("one in a panel compacted at its next prompt, as the list said, and kept its pin")
}

// defersIdle leaves a panel until it has written its summary, and the cache is cold.
func (c *openClient) defersIdle() {
	const toStore = 2 * time.Second // The client leaves no sign of having read the summary.
	d := c.desk
	from := d.nextRequest()
	d.require(c.look().Idle.State == "counting", "it is listed as %+v", c.look())
	c.idle()
	d.waitFor("the request for a summary", func() bool {
		_, summaries := d.sent(from, "")
		return len(summaries) > 0
	})
	time.Sleep(toStore)
	c.passUntil(c.requested.Add(catalog.LongCache + catalog.SummaryTime))
	d.require(c.look().Idle.State == "compacted", "it is listed as %+v", c.look())
}
