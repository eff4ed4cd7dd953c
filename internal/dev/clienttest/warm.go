package clienttest

import (
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/dev/clienttest/client"
)

const refreshWords = "keeps the prompt cache warm"

// warm leaves a warm hold alone for four hours, has the mock report a miss, and tries one in a panel.
func (s *suite) warm() error {
	var misses atomic.Bool
	answer := func(request client.Request, reply *client.Reply) {
		reply.Cached = strings.Contains(request.LastText(), refreshWords) && !misses.Load()
	}
	return s.withPlugin(answer, func(d *desk) {
		c := d.openTerminal()
		c.staysWarm(c.grow())
		misses.Store(true)
		c.stopsAfterMiss()
		d.closeAll()
		misses.Store(false)
		d.openPanel().staysWarmInPanel()
	})
}

// refreshes returns the requests from that number on, which must all be refreshes.
func (d *desk) refreshes(from int) []request {
	refreshes := d.requestsFrom(from)
	for _, refresh := range refreshes {
		d.require(strings.Contains(refresh.Text(), refreshWords), "a request was no refresh: %q", refresh.LastText())
	}
	return refreshes
}

// awaitRefresh moves the clock to shortly before the cache expires, and returns the one refresh that comes.
func (c *openClient) awaitRefresh(cached time.Time) request {
	d := c.desk
	from := d.nextRequest()
	settled := d.events(`"refreshed"`)
	c.passAndReport(cached.Add(catalog.LongCache - 6*time.Minute + 15*time.Second))
	d.require(d.nextRequest() == from, "a refresh came early")
	c.passUntil(cached.Add(catalog.LongCache - 4*time.Minute))
	d.waitFor("the outcome of a refresh", func() bool { return d.events(`"refreshed"`) > settled })
	refreshes := d.refreshes(from)
	d.require(len(refreshes) == 1, "there were %d refreshes at once", len(refreshes))
	if d.failed() {
		return request{}
	}
	d.require(refreshes[0].at.Before(cached.Add(catalog.LongCache)), "a refresh came after the cache had expired")
	return refreshes[0]
}

func (c *openClient) staysWarm(last request) {
	const length, needed = 4 * time.Hour, 4
	d := c.desk
	c.slash("/hold --warm --for 4h", "about 4 refreshes")
	end := d.Now().Add(length)
	c.sees("held, warm until ")
	from := d.nextRequest()
	c.idle()
	cached := c.requested
	for range needed {
		refresh := c.awaitRefresh(cached)
		cached = refresh.at
		prefix := last.Blocks()
		blocks := refresh.Blocks()
		samePrefix := len(blocks) > len(prefix) && slices.Equal(blocks[:len(prefix)], prefix)
		d.require(samePrefix && refresh.System.Equal(last.System) && slices.Equal(refresh.Tools, last.Tools),
			"a refresh lacks the conversation's prefix")
		seen := c.look()
		isRenewed := time.Duration(seen.Cache.SecondsLeft)*time.Second > catalog.IdleDelay
		d.require(isRenewed && strings.HasPrefix(seen.Text.Idle, "held, warm until "), "it is listed as %+v", seen)
	}
	d.require(cached.Add(catalog.LongCache).After(end), "the cache doesn't last until the end")
	c.passAndReport(cached.Add(catalog.LongCache - 3*time.Minute))
	d.require(len(d.refreshes(from)) == needed && c.compactions() == 0, "more was sent, or it compacted")
	d.report("a warm hold of four hours sent %d requests, each in time and with the prefix, and none after", needed)
}

func (c *openClient) stopsAfterMiss() {
	d := c.desk
	c.turn(idleTokens)
	d.ccls("hold", "--warm", "--for", "4h")
	from := d.nextRequest()
	c.idle()
	missed := c.awaitRefresh(c.requested)
	c.sees("no longer warm: a refresh missed the cache")
	d.waitFor("a notification", func() bool { return d.events("plugin_notification", "missed the cache") == 1 })
	c.passAndReport(missed.at.Add(catalog.LongCache - 3*time.Minute))
	d.require(len(d.refreshes(from)) == 1, "it went on after a miss")
	d.report("a refresh that missed the cache stopped it, and it said so")
}

func (c *openClient) staysWarmInPanel() {
	d := c.desk
	c.grow()
	c.slash("/hold --warm --for 90m", "about 1 refresh ")
	c.shows("held, warm until ")
	if d.suite.Release.Version >= catalog.FirstDeferredIdleCompaction {
		c.idle()
	}
	refresh := c.awaitRefresh(c.requested)
	c.passAndReport(refresh.at.Add(catalog.LongCache / 2))
	c.comesBackWhole()
	d.report("a panel was kept warm, and came back whole")
}
