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
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/dev/clienttest/client"
)

const (
	idleTokens = 272_422
	fullTokens = 380_000
)

// desk is a home folder in which clients are open, and a user runs cc-ls.
//
// A scene at a desk is a plain list of steps. After one has failed the rest do nothing, and Close
// returns that failure.
type desk struct {
	*client.Sandbox
	suite   *suite
	clients []*openClient
	prompts int
	err     error

	mutex    sync.Mutex
	requests []request
	mayReply func() bool // If it is set, the mock waits for it once.
}

// request is one that a conversation made, and so offers tools, with its time on the clients' clock.
type request struct {
	client.Request
	at time.Time
}

// listed is a session in the JSON of cc-ls sessions.
type listed struct {
	ID, Name, Status string
	PID              int
	Context          struct{ Tokens int64 }
	Idle             struct {
		State, Doubt string
		SecondsLeft  int64
		TurnInFlight bool
	}
	Auto struct {
		Mode       string
		CompactsAt int64
		Estimated  bool
	}
	Cache struct{ SecondsLeft int64 }
	Hold  struct {
		Active, Warm bool
		WarmProblem  string
	}
	Pins struct{ Count int }
	Text struct{ Where, Status, Context, Idle string }
}

var sizeInPrompt = regexp.MustCompile(`Report (\d+) tokens`)

// newDesk starts a mock that reports the size that the last prompt asks for. answer, which may be
// nil, can change that reply.
func (s *suite) newDesk(answer func(client.Request, *client.Reply)) (*desk, error) {
	d := &desk{suite: s}
	var err error
	d.Sandbox, err = s.Release.NewSandbox(func(sent client.Request) client.Reply {
		d.mutex.Lock()
		defer d.mutex.Unlock()
		if len(sent.Tools) > 0 {
			d.requests = append(d.requests, request{sent, d.Now()})
			d.awaitLeaveToReply()
		}
		reply := client.Reply{Tokens: firstReplyTokens}
		for _, size := range sizeInPrompt.FindAllStringSubmatch(sent.Text(), -1) {
			reply.Tokens, _ = strconv.ParseInt(size[1], 10, 64) // It is all digits.
		}
		if answer != nil {
			answer(sent, &reply)
		}
		return reply
	})
	if err != nil {
		return nil, err
	}
	d.Env = append(d.Env, "ENABLE_PROMPT_CACHING_1H=1")
	d.check(d.Write(map[string]string{"~/.claude/settings.json": "{}", "~/bin/.keep": ""}))
	d.editSettings(func(settings map[string]any) { settings["model"] = catalog.DefaultModel })
	return d, nil
}

// delayReply keeps the mock's next reply back until ready, for a minute at most.
func (d *desk) delayReply(ready func() bool) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.mayReply = ready
}

func (d *desk) awaitLeaveToReply() {
	const patience, pause = time.Minute, 20 * time.Millisecond
	deadline := time.Now().Add(patience)
	for d.mayReply != nil && !d.mayReply() && time.Now().Before(deadline) {
		time.Sleep(pause)
	}
	d.mayReply = nil
}

// atDesk plays a scene with the hooks and the status line installed, on a release that compacts at 367,000 tokens.
func (s *suite) atDesk(answer func(client.Request, *client.Reply), scene func(*desk)) error {
	d, err := s.newDesk(answer)
	if err != nil {
		return err
	}
	d.GiveServerFlag()
	d.editSettings(func(settings map[string]any) {
		settings["permissions"] = map[string]any{"allow": []string{"Bash(seq:*)"}}
		if s.Release.Version < catalog.TrialWindowDefault {
			settings["autoCompactWindow"] = catalog.TrialWindow
		}
	})
	d.installHooks()
	d.installStatusLine()
	scene(d)
	return d.Close()
}

func (d *desk) Close() error {
	for _, c := range d.clients {
		c.Close()
	}
	d.EndProcesses()
	d.Sandbox.Close()
	return d.err
}

func (d *desk) failed() bool { return d.err != nil }

func (d *desk) check(err error) {
	if d.err == nil {
		d.err = err
	}
}

func (d *desk) require(holds bool, format string, args ...any) {
	if !holds {
		d.check(fmt.Errorf(format, args...))
	}
}

// report says what the steps so far have shown.
func (d *desk) report(format string, args ...any) {
	if !d.failed() {
		d.suite.printf(format, args...)
	}
}

func (d *desk) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir = d.Project
	cmd.Env = d.Env
	return cmd
}

func (d *desk) run(program string, args ...string) string {
	if d.failed() {
		return ""
	}
	output, err := client.Output(d.command(program, args...))
	d.check(err)
	return output
}

func (d *desk) program() string { return filepath.Join(d.suite.Programs, "cc-ls") }

func (d *desk) nowFlag() string { return "--now=" + strconv.FormatInt(d.Now().Unix(), 10) }

// ccls runs a command of cc-ls on the clients' clock.
func (d *desk) ccls(args ...string) string { return d.run(d.program(), append(args, d.nowFlag())...) }

func (d *desk) editSettings(edit func(settings map[string]any)) {
	path := filepath.Join(d.Home, ".claude", "settings.json")
	text, err := os.ReadFile(path)
	settings := map[string]any{}
	d.check(errors.Join(err, json.Unmarshal(text, &settings)))
	if d.failed() {
		return
	}
	edit(settings)
	text, err = json.Marshal(settings)
	d.check(errors.Join(err, os.WriteFile(path, text, 0o644)))
}

// installHooks installs them as a user would, and then puts a script in the place of cc-ls, which
// tells it the clients' time and logs each event once it is answered.
func (d *desk) installHooks() {
	d.run("cp", d.program(), d.hooked())
	d.run(d.hooked(), "hooks", "install")
	d.wrapHooked()
}

func (d *desk) wrapHooked() {
	script := `event=$(cat); printf %%s "$event" | %q "$@" --now %s; printf '%%s\n' "$event" >>"$HOME/events"`
	d.replaceHooked(fmt.Sprintf(script, d.program(), client.NowInShell))
}

func (d *desk) hooked() string { return filepath.Join(d.Home, "bin", "cc-ls") }

func (d *desk) replaceHooked(script string) {
	d.check(os.WriteFile(d.hooked()+".new", []byte("#!/bin/sh\n"+script+"\n"), 0o755))
	d.check(os.Rename(d.hooked()+".new", d.hooked()))
}

// events counts those that the hook has answered which have all the texts.
func (d *desk) events(texts ...string) int {
	log, _ := os.ReadFile(filepath.Join(d.Home, "events")) // There may have been none.
	count := 0
	for event := range strings.Lines(string(log)) {
		if !slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(event, text) }) {
			count++
		}
	}
	return count
}

// installStatusLine installs it as a user would. Then it is told the clients' time, and run every
// second, which keeps a terminal's client looking at its clock. Each run leaves that time in a file.
func (d *desk) installStatusLine() {
	d.run(d.program(), "statusline", "install")
	d.wrapStatusLine()
}

func (d *desk) wrapStatusLine() {
	d.editSettings(func(settings map[string]any) {
		entry, _ := settings["statusLine"].(map[string]any)
		const command = `now=%s; echo $now >"$HOME/tick.$CLAUDE_CODE_SESSION_ID"; %s --now $now`
		entry["command"] = fmt.Sprintf(command, client.NowInShell, entry["command"])
		entry["refreshInterval"] = 1
	})
}

func (d *desk) list() []listed {
	var list struct{ Sessions []listed }
	output := d.ccls("sessions", "--format", "json")
	d.check(json.Unmarshal([]byte(output), &list))
	return list.Sessions
}

// waitFor is patient, since a busy machine is no failure.
func (d *desk) waitFor(what string, happened func() bool) {
	const patience, pause = 2 * time.Minute, 50 * time.Millisecond
	for deadline := time.Now().Add(patience); !d.failed() && !happened(); time.Sleep(pause) {
		if time.Now().After(deadline) {
			d.check(fmt.Errorf("gave up waiting for %s; the list is:\n%s%s", what, d.ccls("sessions"), d.screens()))
		}
	}
}

func (d *desk) screens() (all string) {
	for _, c := range d.clients {
		if c.terminal != nil {
			screen, _ := c.terminal.Screen() // One that is closed shows nothing.
			all += strings.TrimSpace(screen) + "\n"
		}
	}
	return all
}

// requestsFrom returns the requests from that number on.
func (d *desk) requestsFrom(from int) []request {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	return slices.Clone(d.requests[from:])
}

// sent returns the requests of turns and of compactions, from that number on, that have that text.
func (d *desk) sent(from int, text string) (turns, summaries []request) {
	for _, request := range d.requestsFrom(from) {
		switch {
		case !strings.Contains(request.Text(), text):
		case isSummary(request.Request):
			summaries = append(summaries, request)
		case !request.IsAside():
			turns = append(turns, request)
		}
	}
	return turns, summaries
}

// nextRequest returns the number that the next request will have.
func (d *desk) nextRequest() int {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	return len(d.requests)
}

// isSummary leaves out the news of a finished subagent, which has a <summary> too.
func isSummary(request client.Request) bool {
	text := request.LastText()
	return strings.LastIndex(text, "<summary>") > strings.LastIndex(text, "</task-notification>")
}
