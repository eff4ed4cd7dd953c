package clienttest

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/settings"
	"github.com/cc-ls/cc-ls/internal/dev/clienttest/client"
)

const (
	// clockSpeed is low enough that the client's timer is not so late that it gives up.
	clockSpeed = 25
	// countdownSlack covers a countdown in whole minutes that is redrawn at intervals.
	countdownSlack = 2 * time.Minute
	idleTokens     = 272_422
	bigPrompt      = "Grow the context"
)

var (
	percentOnScreen   = regexp.MustCompile(`ctx (\d+)%`)
	countdownOnScreen = regexp.MustCompile(`compact in (\d+)m`)
)

// statusLine leaves a large session idle in a terminal, and holds the status line against what happens.
func (s *suite) statusLine() error {
	summaries := make(chan time.Time, 1)
	box, err := s.Release.NewSandbox(func(request client.Request) client.Reply {
		switch {
		case request.WantsSummary() && len(summaries) == 0:
			summaries <- time.Now()
		case strings.Contains(request.Text(), bigPrompt):
			return client.Reply{Tokens: idleTokens, Model: gatewayName} // The countdown must outlast a new name.
		}
		return client.Reply{Tokens: firstReplyTokens}
	})
	if err != nil {
		return err
	}
	defer box.Close()
	box.Env = append(box.Env, "ANTHROPIC_MODEL="+catalog.DefaultModel, "ENABLE_PROMPT_CACHING_1H=1")
	if err := s.installStatusLine(box); err != nil {
		return err
	}
	terminal, err := box.OpenTerminal(clockSpeed)
	if err != nil {
		return err
	}
	defer terminal.Close()
	for _, step := range []func() error{
		func() error { return terminal.WaitFor("ctx ") },
		func() error { return terminal.Send("Hello") },
		func() error { return terminal.WaitFor(fmt.Sprintf("(%dK)", firstReplyTokens/1000)) },
		func() error { return terminal.Send(bigPrompt) },
		func() error { return terminal.WaitFor(fmt.Sprintf("(%dK)", idleTokens/1000)) },
	} {
		if err := step(); err != nil {
			return err
		}
	}

	layers := settings.Load(host.Host{Dir: box.Project, Env: box.Env}, box.Project, s.Release.Version, nil)
	main := layers.Main("")
	window := main.Model.Context
	if s.Release.Version >= catalog.PercentOfWindow {
		window = main.Window.Tokens
	}
	screen, err := terminal.Screen()
	if err != nil {
		return err
	}
	percent, _ := numberOn(screen, percentOnScreen)
	if want := (100*idleTokens + window/2) / window; percent != want {
		return fmt.Errorf("%d tokens of %d are %d%%, but the screen shows:\n%s", idleTokens, window, want, screen)
	}
	s.printf("the screen shows %d%% for %d tokens", percent, idleTokens)
	rule := layers.IdleRule()
	return s.watchCountdown(terminal, summaries, rule.On() && !rule.NeedsFlag)
}

// installStatusLine installs it as a user would. libfaketime does not reach into a Go program, so
// the command is then told the client's time.
func (s *suite) installStatusLine(box *client.Sandbox) error {
	install := exec.Command(filepath.Join(s.Programs, "cc-ls"), "statusline", "install")
	install.Dir, install.Env = box.Project, box.Env
	if _, err := client.Output(install); err != nil {
		return err
	}
	path := filepath.Join(box.Home, ".claude", "settings.json")
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var installed map[string]map[string]any
	if err := json.Unmarshal(data, &installed); err != nil {
		return err
	}
	entry := installed["statusLine"]
	entry["command"] = fmt.Sprint(entry["command"], " --now ", client.NowInShell)
	if data, err = json.Marshal(installed); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o644)
}

func numberOn(screen string, pattern *regexp.Regexp) (int64, bool) {
	match := pattern.FindStringSubmatch(screen)
	if match == nil {
		return 0, false
	}
	number, err := strconv.ParseInt(match[1], 10, 64)
	return number, err == nil
}

// watchCountdown reads the countdown again and again, until the client compacts or the cache has expired.
func (s *suite) watchCountdown(terminal *client.Terminal, summaries <-chan time.Time, fires bool) error {
	var promises []time.Time // When each reading said that the compaction would come.
	expired := time.After(catalog.LongCache / clockSpeed)
	for {
		select {
		case came := <-summaries:
			if !fires {
				return errors.New("the client compacted while idle, though we say that this release does not by default")
			}
			return errors.Join(s.judgePromises(promises, came), terminal.WaitFor("compacted while idle"))
		case <-expired:
			if fires {
				return errors.New("the client never compacted while idle")
			}
			s.printf("this release does not compact while idle by default, and no countdown said that it would")
			return nil
		case <-time.After(time.Minute / clockSpeed):
		}
		screen, err := terminal.Screen()
		if err != nil {
			return err
		}
		// A release that needs a server flag gets "may compact in", which promises nothing.
		if minutes, shown := numberOn(screen, countdownOnScreen); shown && !strings.Contains(screen, "may compact") {
			if !fires {
				return fmt.Errorf("the screen counts down to a compaction that will not come:\n%s", screen)
			}
			promises = append(promises, time.Now().Add(time.Duration(minutes)*time.Minute/clockSpeed))
		}
	}
}

func (s *suite) judgePromises(promises []time.Time, came time.Time) error {
	if len(promises) == 0 {
		return errors.New("the client compacted while idle, but the screen showed no countdown")
	}
	var worst time.Duration
	for _, promise := range promises {
		worst = max(worst, came.Sub(promise).Abs()*clockSpeed)
	}
	s.printf("the compaction came within %s of each of %d readings of the countdown", worst.Round(time.Second), len(promises))
	if worst > countdownSlack {
		return fmt.Errorf("the countdown was out by more than %s", countdownSlack)
	}
	return nil
}
