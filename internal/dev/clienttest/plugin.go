package clienttest

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/command/install"
	"github.com/cc-ls/cc-ls/internal/dev/clienttest/client"
)

// typedPin has what a shell, a parser of flags or Markdown would not leave as it is.
const typedPin = `# Say "yes",  it's $(exit 2) \n *not* --clear 日本 https://a.b/c_d`

// withPlugin plays a scene after cc-ls install, on a release that compacts at 367,000 tokens.
func (s *suite) withPlugin(answer func(client.Request, *client.Reply), scene func(*desk)) error {
	if s.Release.Version < catalog.FirstMods {
		s.printf("this release runs no plugin's code")
		return nil
	}
	d, err := s.newDesk(answer)
	if err != nil {
		return err
	}
	d.GiveServerFlag()
	d.check(os.RemoveAll(filepath.Join(d.Home, ".claude")))
	d.run("cp", d.program(), filepath.Join(s.Programs, install.Program), filepath.Dir(d.hooked()))
	d.run(d.hooked(), "install")
	d.run(d.hooked(), "check", "--user", "--claude-version", s.Release.Version.String())
	d.wrapHooked()
	d.wrapStatusLine()
	d.editSettings(func(settings map[string]any) {
		settings["model"] = catalog.DefaultModel
		if s.Release.Version < catalog.TrialWindowDefault {
			settings["autoCompactWindow"] = catalog.TrialWindow
		}
		log := map[string]any{"type": "command", "command": `{ cat; echo; } >>"$HOME/events"`}
		hooks, _ := settings["hooks"].(map[string]any)
		hooks["Notification"] = []any{map[string]any{"hooks": []any{log}}}
	})
	scene(d)
	return d.Close()
}

// plugin tries what a user sees of the plugin, and that a broken cc-ls harms no session.
func (s *suite) plugin() error {
	return errors.Join(
		s.withPlugin(nil, func(d *desk) {
			d.validatesPlugin()
			terminal := d.openTerminal()
			terminal.holdsItself()
			terminal.pinsDuringTurn()
			terminal.leavesUsersCommand()
			d.closeAll()
			d.openPanel().showsAndHoldsItself()
		}),
		s.withPlugin(nil, (*desk).outlivesBrokenProgram),
	)
}

func (d *desk) pluginDir() string {
	return filepath.Join(d.Home, ".claude", "skills", install.PluginName)
}

func (d *desk) validatesPlugin() {
	output := d.run(d.suite.Release.Executable(), "plugin", "validate", d.pluginDir())
	d.require(strings.HasSuffix(strings.TrimSpace(output), "Validation passed"), "%s", output)
	d.report("from an empty home, what cc-ls install wrote passes claude plugin validate and cc-ls check --user")
}

// shown returns what is on the terminal's screen, or all that the panel has been sent.
func (c *openClient) shown() string {
	if c.terminal != nil || c.desk.failed() {
		return strings.ReplaceAll(c.screen(), "\u00a0", " ") // The client keeps a number from starting a line.
	}
	output, err := c.panel.Output()
	c.desk.check(err)
	return output
}

func (c *openClient) shows(text string) {
	c.desk.waitFor("the client to show "+text, func() bool { return strings.Contains(c.shown(), text) })
}

// slash runs a command of the plugin, which must send no request.
func (c *openClient) slash(command, answer string) {
	from := c.desk.nextRequest()
	c.send(command)
	c.shows(answer)
	c.rest()
	c.desk.require(c.desk.nextRequest() == from, "%s sent a request", command)
}

// listedAs waits until the session has reported, and is listed so.
func (c *openClient) listedAs(what string, isSo func(listed) bool) {
	c.desk.waitFor("the list to say, with no estimate, "+what, func() bool {
		seen := c.look()
		return isSo(seen) && !seen.Auto.Estimated && seen.Idle.Doubt == "" && !strings.Contains(seen.Text.Context, "~")
	})
}

// passAndReport moves the clock on, and waits until cc-ls has answered two reports from after that.
// By the second, the plugin has acted on the answer to the first.
func (c *openClient) passAndReport(then time.Time) {
	const reportEvery = 25 * time.Second
	d := c.desk
	for _, stop := range []time.Time{then.Add(-reportEvery), then} {
		c.passUntil(stop)
		d.waitFor("a report", func() bool { return !c.reportedAt().Before(stop) })
	}
}

func (c *openClient) holdsItself() {
	d := c.desk
	c.grow()
	c.slash("/hold", "Holding ")
	screen := c.screen()
	d.require(!strings.Contains(screen, "⚠ "+install.PluginName), "the plugin shows a line beside ours:\n%s", screen)
	from := d.nextRequest()
	c.staysWhole()
	c.passUntil(c.requested.Add(catalog.LongCache + catalog.SummaryTime))
	d.require(d.nextRequest() == from && d.events("plugin_notification") == 0, "the held hour was not quiet")
	d.report("/hold spared a session in a terminal, with no request, and nothing was shown twice")
}

func (c *openClient) pinsDuringTurn() {
	d := c.desk
	var mayEnd atomic.Bool
	d.delayReply(mayEnd.Load)
	c.send("Take your time.")
	c.listedAs("that a turn runs", func(seen listed) bool { return seen.Idle.TurnInFlight })
	c.send("/pin " + typedPin)
	c.shows("Pinned to ")
	d.require(c.look().Idle.TurnInFlight, "/pin was answered only after the turn")
	mayEnd.Store(true)
	c.rest()
	d.require(strings.HasSuffix(d.ccls("pin"), "1. "+typedPin+"\n"), "the pins are: %s", d.ccls("pin"))
	c.slash("/pin", "1. "+typedPin)
	c.slash("/pin --remove 1", "which has 0 pins")
	d.report("/pin took its text exactly, during a turn")
}

func (c *openClient) leavesUsersCommand() {
	const own = "The user's own pin."
	d := c.desk
	d.check(d.Write(map[string]string{"~/.claude/commands/pin.md": own}))
	c.send("/reload-plugins")
	c.sees("Reloaded")
	c.rest()
	c.send("/pin it")
	d.waitFor("the user's own /pin", func() bool {
		turns, _ := d.sent(0, own)
		return len(turns) > 0
	})
	d.report("a /pin of the user's own wins")
}

func (c *openClient) showsAndHoldsItself() {
	d := c.desk
	c.grow()
	c.shows("% (272K) · 95K to auto-compact")
	if d.suite.Release.Version < catalog.FirstDeferredIdleCompaction {
		c.slash("/hold", "Holding ")
		d.report("a panel shows the context, and has /hold")
		return
	}
	c.shows("idle compact in ")
	c.passAndReport(c.deadline().Add(-6 * time.Minute))
	d.require(d.events("plugin_notification") == 0, "a notification came early")
	c.passAndReport(c.deadline().Add(-4 * time.Minute))
	d.waitFor("a notification", func() bool { return d.events("plugin_notification", "compacts in ") > 0 })
	c.passAndReport(c.deadline().Add(-2 * time.Minute))
	d.require(d.events("plugin_notification") == 1, "there was more than one notification")

	c.slash("/hold", "Holding ")
	from := d.nextRequest()
	c.staysWhole()
	d.require(d.nextRequest() == from, "the held panel sent a request")
	c.comesBackWhole()
	d.report("a panel showed the countdown, notified once, and was spared by /hold with no request")
}

// hangs leaves a file as it starts, and another shortly before the plugin would give up on it.
const hangs = `touch "$HOME/hung"; sleep 25; touch "$HOME/waited"; exec sleep 3600`

func (d *desk) outlivesBrokenProgram() {
	waited := func() bool { return host.Exists(filepath.Join(d.Home, "waited")) }
	d.editSettings(func(settings map[string]any) { delete(settings, "hooks") }) // The part "hook" tries those.
	d.replaceHooked(hangs)
	_, err := d.RunTurn()
	d.check(err)
	d.require(!waited(), "a script waited for cc-ls before it exited")

	d.replaceHooked("echo 'unknown command' >&2; exit 2")
	c := d.openPanel()
	c.turn(firstReplyTokens)
	c.turn(fullTokens)
	c.compactsAfter(func() { c.turn(firstReplyTokens) })
	c.slash("/hold", "Run cc-ls install")

	d.replaceHooked(hangs)
	d.check(os.RemoveAll(filepath.Join(d.Home, "hung")))
	c.turn(firstReplyTokens)
	d.waitFor("cc-ls to hang", func() bool { return host.Exists(filepath.Join(d.Home, "hung")) })
	c.turn(fullTokens)
	c.compactsAfter(func() { c.turn(firstReplyTokens) })
	d.require(!waited(), "a turn waited for cc-ls")
	c.turn(idleTokens)
	c.compact()
	c.send("/pin")
	c.shows("/pin got no answer")
	d.report("with a cc-ls that exits with 2, and one that hangs, turns and compactions still happen")
}
