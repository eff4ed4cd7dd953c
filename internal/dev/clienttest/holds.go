package clienttest

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/dev/clienttest/client"
)

// errTimerLate is no verdict on cc-ls: a busy machine makes a fast clock's timers late.
var errTimerLate = errors.New("a client never tried to compact while idle")

// idleHolds leaves a held and a pinned session idle in terminals, and two more as editor panels.
func (s *suite) idleHolds() error {
	if s.Release.Version < catalog.IdleForEveryAccount {
		s.printf("this release does not compact while idle by default, so there is nothing to hold")
		return nil
	}
	err := s.leaveFourIdle(clockSpeed)
	if errors.Is(err, errTimerLate) {
		s.printf("%v; trying again on a slower clock", err)
		return s.leaveFourIdle(clockSpeed / 2)
	}
	return err
}

// idleClient is a session, and when the list said that it would compact, on its own clock.
type idleClient struct {
	*openClient
	held     bool
	promised time.Time
}

func (s *suite) leaveFourIdle(speed int) error {
	d, err := s.newDesk(func(client.Request) (client.Reply, bool) { return client.Reply{}, false })
	if err != nil {
		return err
	}
	defer d.Close()
	var clients []*idleClient
	for _, name := range []string{"held-terminal", "pinned-terminal", "held-panel", "pinned-panel"} {
		c, err := d.open(name, strings.HasSuffix(name, "terminal"), speed)
		if err != nil {
			return err
		}
		clients = append(clients, &idleClient{openClient: c, held: strings.HasPrefix(name, "held")})
	}
	// libfaketime does not reach into a Go program, so the script passes on the client's time.
	err = d.installHooks(fmt.Sprintf(`now=%s; echo $now >>"$HOME/$CLOCK_START.time"; tee -a "$HOME/$CLOCK_START.event" | %q "$@" --now $now`, client.NowInShell, d.program))
	if err != nil {
		return err
	}
	for _, c := range clients {
		if err := d.startCountdown(c); err != nil {
			return err
		}
	}
	// A panel applies its summary only once the cache is cold.
	time.Sleep((catalog.LongCache + catalog.SummaryTime) / time.Duration(speed))
	for _, c := range clients {
		if err := s.judgeIdle(d, c); err != nil {
			return err
		}
	}
	return nil
}

func (d *desk) startCountdown(c *idleClient) error {
	if err := d.turn(c.openClient, idleTokens); err != nil {
		return err
	}
	// The list is read on the real clock. That is behind the client's, but leads to the same deadline.
	now := time.Now().Truncate(time.Second)
	seen := d.look(c.openClient, "--now", strconv.FormatInt(now.Unix(), 10))
	if seen.Idle.State != "counting" {
		return fmt.Errorf("%s is listed as %+v", c.name, seen)
	}
	c.promised = now.Add(time.Duration(seen.Idle.SecondsLeft) * time.Second)
	if !c.held {
		return d.ccls("pin", "--session", c.id, pinText)
	}
	name := c.id
	// A command after the last reply must not cost the session its hold. /color takes a prompt ID
	// that never reaches the transcript.
	if _, inTerminal := c.driver.(*client.Terminal); inTerminal {
		name = "renamed"
		if err := errors.Join(c.Send("/rename "+name), c.Send("/color red")); err != nil {
			return err
		}
	}
	if err := d.waitFor("a hold on "+name, func() bool { return d.ccls("hold", name) == nil }); err != nil {
		return err
	}
	if seen := d.look(c.openClient); seen.Idle.State != "held" {
		return fmt.Errorf("after the hold, %s is listed as %+v", c.name, seen)
	}
	return nil
}

// firstHook returns when a session's hook first ran, on the client's clock, or zero.
func (d *desk) firstHook(c *openClient) time.Time {
	logs, _ := filepath.Glob(filepath.Join(d.Home, "*.event"))
	for _, log := range logs {
		if events, _ := os.ReadFile(log); strings.Contains(string(events), c.id) {
			times, _ := os.ReadFile(strings.TrimSuffix(log, ".event") + ".time")
			first, _, _ := strings.Cut(string(times), "\n")
			seconds, _ := strconv.ParseInt(first, 10, 64)
			return time.Unix(seconds, 0)
		}
	}
	return time.Time{}
}

func (s *suite) judgeIdle(d *desk, c *idleClient) error {
	tried := d.firstHook(c.openClient)
	if tried.IsZero() {
		return fmt.Errorf("%w: %s", errTimerLate, c.name)
	}
	late := tried.Sub(c.promised)
	if late.Abs() > countdownSlack {
		return fmt.Errorf("%s tried to compact %s after the list said", c.name, late)
	}
	if c.held {
		return inOrder(func() error { return d.turn(c.openClient, idleTokens+1000) }, func() error {
			turns, summaries := d.sent(c.name)
			if len(summaries) > 0 || strings.Contains(turns[len(turns)-1].Text(), pinText) {
				return fmt.Errorf("%s was compacted, or was given another session's pin", c.name)
			}
			s.printf("%s was spared", c.name)
			return nil
		})
	}
	return inOrder(func() error {
		later := strconv.FormatInt(c.promised.Add(catalog.LongCache).Unix(), 10)
		return d.waitFor(c.name+" to compact", func() bool {
			_, summaries := d.sent(c.name)
			seen := d.look(c.openClient, "--now", later)
			return len(summaries) > 0 && seen.Idle.State == "compacted" && seen.Status == "idle"
		})
	}, func() error {
		s.printf("%s compacted %s after the list said", c.name, late)
		return d.pinSurvives(c.openClient, firstReplyTokens+1000)
	})
}
