package clienttest

import (
	"encoding/json"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/dev/clienttest/client"
	"github.com/cc-ls/cc-ls/internal/dev/clienttest/generate"
)

// greeting is the first prompt, which a subagent never sees.
const greeting = "Good morning, watcher"

// watch is one session of the real client. It credits all that it sees to the file whose mark that holds.
type watch struct {
	project string
	stream  *client.Stream
	effects map[string]effect

	mutex    sync.Mutex
	calls    []client.Reply // What the main conversation has yet to call in this turn.
	requests []client.Request
}

func (w *watch) answer(request client.Request) client.Reply {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.requests = append(w.requests, request)
	if len(w.calls) == 0 || isSubagents(request) {
		return client.Reply{}
	}
	call := w.calls[0]
	w.calls = w.calls[1:]
	return call
}

func isSubagents(request client.Request) bool { return !strings.Contains(request.Text(), greeting) }

// change changes the effect of the file whose mark a text holds, if it holds one.
func (w *watch) change(text string, how func(*effect)) {
	mark := serialInName.FindString(text)
	if mark == "" {
		return
	}
	e := w.effects[mark]
	how(&e)
	w.effects[mark] = e
}

func (w *watch) noteName(name string) {
	w.change(name, func(e *effect) { e.names = append(e.names, name) })
}

func (w *watch) notePower(power string) {
	w.change(power, func(e *effect) { e.powers = append(e.powers, power) })
}

// turn sends a prompt, has the model make some calls, and notes what is sent and run on that occasion.
func (w *watch) turn(occasion, prompt string, calls ...client.Reply) ([]client.Request, error) {
	w.mutex.Lock()
	w.calls = calls
	w.requests = nil
	w.mutex.Unlock()
	events, err := w.stream.Say(prompt)

	w.mutex.Lock()
	defer w.mutex.Unlock()
	for _, event := range events {
		w.notePower(event.Stdout)
		for _, plugin := range event.Plugins {
			w.noteName("plugin " + plugin.Name)
		}
	}
	for _, request := range w.requests {
		for mark, lines := range proseByMark(request.Text()) {
			w.change(mark, func(e *effect) { e.noteFirstRequest(request, occasion, lines) })
		}
	}
	return w.requests, err
}

func (e *effect) noteFirstRequest(request client.Request, occasion string, prose []string) {
	if e.sent != nil {
		return
	}
	e.sent = append(prose, occasion)
	e.model = request.Model
	if !isSubagents(request) {
		return
	}
	e.sent = append(e.sent, "to a subagent")
	for _, tool := range watchedTools {
		if !slices.Contains(request.Tools, struct{ Name string }{tool}) {
			e.limits = append(e.limits, tool)
		}
	}
	for _, sign := range []string{generate.Preloaded, "agent-memory"} {
		if strings.Contains(request.Text(), sign) {
			e.powers = append(e.powers, sign)
		}
	}
}

// start notes what the user is offered, and what the model is told of unasked.
func (w *watch) start() error {
	session := w.stream.Session
	for _, agent := range session.Agents {
		w.noteName("agent " + agent.Name)
	}
	for _, command := range session.Commands {
		w.noteName("command " + strings.Join(append(command.Aliases, command.Name), " "))
	}
	for _, style := range session.Styles {
		w.noteName("style " + style)
	}
	requests, err := w.turn("at the start", greeting)
	if err != nil || len(requests) == 0 {
		return errors.Join(err, errors.New("the first prompt was not sent"))
	}
	for line := range strings.Lines(requests[0].Text()) {
		if entry, isListed := strings.CutPrefix(line, "- "); isListed {
			name, _, _ := strings.Cut(entry, ": ")
			w.noteName("listed " + strings.TrimSpace(name))
		}
	}
	return nil
}

func (w *watch) use(kind *catalog.Kind) error {
	switch {
	case kind.Defines == catalog.NamesAgents:
		return w.startAgents()
	case kind.Defines == catalog.NamesSkills:
		return w.typeCommands()
	case kind.Defines == catalog.NamesStyles:
		return w.chooseStyles()
	case kind == catalog.Rule:
		input := map[string]any{"file_path": filepath.Join(w.project, generate.Matched)}
		_, err := w.turn("after a read", "Go on", client.Reply{Tool: "Read", Input: input})
		return err
	}
	return nil
}

func (w *watch) startAgents() error {
	var calls []client.Reply
	for _, agent := range w.stream.Session.Agents {
		if serialInName.MatchString(agent.Name) {
			input := map[string]any{"subagent_type": agent.Name, "description": "Work", "prompt": "Work"}
			calls = append(calls, client.Reply{Tool: "Agent", Input: input})
		}
	}
	_, err := w.turn("when started", "Go on", calls...)
	return err
}

func (w *watch) typeCommands() error {
	for _, command := range w.stream.Session.Commands {
		if !serialInName.MatchString(command.Name) {
			continue
		}
		if _, err := w.turn("when typed", "/"+command.Name+" one two"); err != nil {
			return err
		}
		var answer struct {
			State struct {
				Rules []struct{ Behavior, Rule string }
			}
		}
		if err := w.stream.Ask("list_permission_rules", &answer); err != nil {
			return err
		}
		for _, rule := range answer.State.Rules {
			w.change(command.Name, func(e *effect) {
				if rule.Behavior == "deny" {
					e.limits = append(e.limits, rule.Rule)
				} else {
					e.powers = append(e.powers, rule.Behavior+" "+rule.Rule)
				}
			})
		}
	}
	return nil
}

func (w *watch) chooseStyles() error {
	for _, style := range w.stream.Session.Styles {
		if !serialInName.MatchString(style) {
			continue
		}
		if err := w.stream.Set(catalog.KeyOutputStyle, style); err != nil {
			return err
		}
		if _, err := w.turn("when chosen", "Go on"); err != nil {
			return err
		}
	}
	return nil
}

// listPowers notes the hooks and the servers that the session has.
func (w *watch) listPowers() error {
	var answer struct {
		Hooks      []json.RawMessage
		MCPServers []struct {
			Name   string
			Config json.RawMessage
		}
	}
	err := errors.Join(w.stream.Ask("get_hooks_listing", &answer), w.stream.Ask("mcp_status", &answer))
	for _, hook := range answer.Hooks {
		w.notePower(string(hook))
	}
	for _, server := range answer.MCPServers {
		w.notePower(server.Name + " " + string(server.Config))
	}
	return err
}
