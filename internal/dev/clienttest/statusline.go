package clienttest

import (
	"fmt"
	"strings"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/settings"
	"github.com/cc-ls/cc-ls/internal/dev/clienttest/client"
)

// statusLine leaves a large session idle in a terminal, and holds the status line against what happens.
func (s *suite) statusLine() error {
	d, err := s.newDesk(func(_ client.Request, reply *client.Reply) {
		if reply.Tokens >= idleTokens {
			reply.Model = gatewayName // The countdown must outlast a new name.
		}
	})
	if err != nil {
		return err
	}
	d.installStatusLine()
	c := d.openTerminal()
	c.grow()

	layers := settings.Load(host.Host{Dir: d.Project, Env: d.Env}, d.Project, s.Release.Version, nil)
	window := layers.PercentBase(layers.Main(""))
	percent := (100*idleTokens + window/2) / window
	c.sees(fmt.Sprintf("ctx %d%% (%dK)", percent, idleTokens/1000))
	d.report("the screen shows %d%% for %d tokens", percent, idleTokens)

	rule := layers.IdleRule()
	if rule.On() && !rule.NeedsFlag {
		c.countsDown()
	} else {
		c.promisesNothing()
	}
	return d.Close()
}

// countsDown reads the countdown along the way, and the compaction must come in its last minute.
func (c *openClient) countsDown() {
	for _, minutes := range []time.Duration{50, 30, 5} {
		c.passUntil(c.deadline().Add(-minutes*time.Minute - 25*time.Second)) // It is rounded to the nearest.
		c.sees(fmt.Sprintf("idle compact in %dm", minutes))
	}
	c.passUntil(c.deadline().Add(-time.Minute))
	c.sees("idle compact in <1m")
	c.desk.require(c.compactions() == 0, "the client compacted before the countdown had ended")
	c.passUntil(c.deadline())
	c.sees("compacted while idle")
	c.sees("cc-ls undo")
	c.desk.report("the compaction came in the last minute of the countdown, and the line offers the undo")
}

// promisesNothing allows "may compact in", for a release that needs a server flag.
func (c *openClient) promisesNothing() {
	screen := c.screen()
	c.desk.require(!strings.Contains(screen, "idle compact in"), "the screen counts down to nothing:\n%s", screen)
	c.passUntil(c.deadline())
	c.passUntil(c.requested.Add(catalog.LongCache))
	c.desk.require(c.compactions() == 0, "the client compacted while idle, though we say that it does not by default")
	c.desk.report("this release does not compact while idle by default, and no countdown said that it would")
}
