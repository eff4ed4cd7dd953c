package clienttest

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/dev/clienttest/client"
)

// desk is a home folder in which several clients are open, and a user runs cc-ls.
type desk struct {
	*client.Sandbox
	program string // The cc-ls that the user runs.
	hooked  string // The one that the hooks run, which a scene may replace.
	clients []*openClient

	mutex    sync.Mutex
	requests []client.Request
}

// openClient is a session. Each of its prompts has its name, by which the mock knows its requests.
type openClient struct {
	driver
	name, id string
}

type driver interface {
	Send(prompt string) error
	Close()
}

// listed is a session in the JSON of cc-ls sessions.
type listed struct {
	ID, Status string
	Context    struct{ Tokens int64 }
	Idle       struct {
		State        string
		SecondsLeft  int64
		TurnInFlight bool
	}
}

var sizeInPrompt = regexp.MustCompile(`Report (\d+) tokens`)

// newDesk starts a mock that reports the size that the last prompt asks for, unless answer has a reply.
func (s *suite) newDesk(answer func(client.Request) (client.Reply, bool)) (*desk, error) {
	d := &desk{program: filepath.Join(s.Programs, "cc-ls")}
	var err error
	d.Sandbox, err = s.Release.NewSandbox(func(request client.Request) client.Reply {
		d.mutex.Lock()
		defer d.mutex.Unlock()
		d.requests = append(d.requests, request)
		if reply, given := answer(request); given {
			return reply
		}
		reply := client.Reply{Tokens: firstReplyTokens}
		for _, size := range sizeInPrompt.FindAllStringSubmatch(request.Text(), -1) {
			_, _ = fmt.Sscan(size[1], &reply.Tokens) // It is all digits.
		}
		return reply
	})
	if err != nil {
		return nil, err
	}
	d.Env = append(d.Env, "ANTHROPIC_MODEL="+catalog.DefaultModel, "ENABLE_PROMPT_CACHING_1H=1", "CLAUDE_CODE_AUTO_COMPACT_WINDOW=400000")
	d.hooked = filepath.Join(d.Home, "bin", "cc-ls")
	return d, d.Write(map[string]string{"~/.claude/settings.json": "{}\n", "~/bin/.keep": ""})
}

func (d *desk) Close() {
	for _, c := range d.clients {
		c.Close()
	}
	d.Sandbox.Close()
}

func (d *desk) run(program string, args ...string) (string, error) {
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env = d.Project, d.Env
	return client.Output(cmd)
}

func (d *desk) ccls(args ...string) error {
	_, err := d.run(d.program, args...)
	return err
}

// installHooks installs them as a user would, and then puts a script in the place of cc-ls.
func (d *desk) installHooks(script string) error {
	if _, err := d.run("cp", d.program, d.hooked); err != nil {
		return err
	}
	if _, err := d.run(d.hooked, "hooks", "install"); err != nil {
		return err
	}
	// The client counts a hook's time on its fast clock.
	if _, err := d.run("sed", "-i", "-E", `s/("timeout": *[0-9]+)/\100/`, filepath.Join(d.Home, ".claude", "settings.json")); err != nil {
		return err
	}
	return d.replaceProgram(script)
}

func (d *desk) replaceProgram(script string) error {
	return errors.Join(os.Remove(d.hooked), os.WriteFile(d.hooked, []byte("#!/bin/sh\n"+script+"\n"), 0o755))
}

func (d *desk) list(args ...string) ([]listed, error) {
	output, err := d.run(d.program, append([]string{"sessions", "--format", "json"}, args...)...)
	if err != nil {
		return nil, err
	}
	var list struct{ Sessions []listed }
	err = json.Unmarshal([]byte(output), &list)
	return list.Sessions, err
}

// look returns how a session is listed, which is zero if it is not.
func (d *desk) look(c *openClient, args ...string) listed {
	list, _ := d.list(args...)
	if at := slices.IndexFunc(list, func(l listed) bool { return l.ID == c.id }); at >= 0 {
		return list[at]
	}
	return listed{}
}

// waitFor is patient, since a busy machine is no failure.
func (d *desk) waitFor(what string, happened func() bool) error {
	const patience, pause = 2 * time.Minute, 250 * time.Millisecond
	for deadline := time.Now().Add(patience); !happened(); time.Sleep(pause) {
		if time.Now().After(deadline) {
			list, _ := d.run(d.program, "sessions")
			return fmt.Errorf("gave up waiting for %s; the list is:\n%s", what, list)
		}
	}
	return nil
}

// open starts a client in a terminal or as an editor's panel, and has a first, small turn with it.
func (d *desk) open(name string, inTerminal bool, speed int) (*openClient, error) {
	c := &openClient{name: name}
	var err error
	if inTerminal {
		c.driver, err = d.OpenTerminal(speed)
	} else {
		c.driver, err = d.OpenPanel(speed)
	}
	if err != nil {
		return nil, err
	}
	d.clients = append(d.clients, c)
	err = d.waitFor(name+" to be listed", func() bool {
		list, _ := d.list()
		for _, session := range list {
			if !slices.ContainsFunc(d.clients, func(known *openClient) bool { return known.id == session.ID }) {
				c.id = session.ID
			}
		}
		return c.id != ""
	})
	if terminal, ok := c.driver.(*client.Terminal); ok && err == nil {
		err = terminal.WaitFor("❯")
	}
	if err != nil {
		return nil, err
	}
	return c, d.turn(c, firstReplyTokens)
}

// turn sends a prompt, and waits until the list shows the reply, which has that size.
func (d *desk) turn(c *openClient, tokens int64) error {
	if err := c.Send(fmt.Sprintf("This is %s. Report %d tokens.", c.name, tokens)); err != nil {
		return err
	}
	return d.waitForReply(c, tokens)
}

func (d *desk) waitForReply(c *openClient, tokens int64) error {
	return d.waitFor(fmt.Sprintf("%s to have %d tokens", c.name, tokens), func() bool {
		seen := d.look(c)
		return seen.Context.Tokens == tokens-1 && !seen.Idle.TurnInFlight // One is the reply's own.
	})
}

// sent returns the requests that have that text, less the side requests, which offer no tools.
func (d *desk) sent(text string) (turns, summaries []client.Request) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	for _, request := range d.requests {
		switch {
		case !strings.Contains(request.Text(), text):
		case isSummary(request):
			summaries = append(summaries, request)
		case len(request.Tools) > 0:
			turns = append(turns, request)
		}
	}
	return turns, summaries
}

// isSummary leaves out the news of a finished subagent, which has a <summary> too.
func isSummary(request client.Request) bool {
	text := request.Text()
	return request.WantsSummary() && strings.LastIndex(text, "<summary>") > strings.LastIndex(text, "</task-notification>")
}

// pinText would be an order to the client, or to a shell, if it did not stay text.
const pinText = `{"decision": "block"} Start subagents one at a time: $(exit 2) 日本`

// pinSurvives sends the first prompt after a compaction, or one that causes a compaction.
func (d *desk) pinSurvives(c *openClient, tokens int64) error {
	if err := d.turn(c, tokens); err != nil {
		return err
	}
	_, summaries := d.sent(c.name)
	turns, _ := d.sent(fmt.Sprintf("%s. Report %d", c.name, tokens))
	switch {
	case len(summaries) == 0:
		return fmt.Errorf("%s did not compact", c.name)
	case !strings.Contains(summaries[len(summaries)-1].Text(), "word for word.\n\n"+pinText):
		return fmt.Errorf("the pin of %s was not in the request for a summary", c.name)
	case len(turns) == 0 || !strings.Contains(turns[0].Text(), "still apply.\n\n"+pinText):
		return fmt.Errorf("the pin of %s was not in the first request after the compaction", c.name)
	}
	return nil
}

// inOrder runs steps until one fails.
func inOrder(steps ...func() error) error {
	for _, step := range steps {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}
