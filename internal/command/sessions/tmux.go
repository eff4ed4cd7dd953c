package sessions

import (
	"context"
	"os/exec"
	"strings"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/session/registry"
)

// terminal returns the record of the process that the user started, which ← leaves in its terminal.
func (s *Session) terminal() registry.Record {
	if s.MovedFrom != nil {
		return *s.MovedFrom
	}
	return s.Record
}

// askTmux finds what tmux calls each session's pane. A record has work:@7.%12 for what is shown as work:2.1.
func (l *List) askTmux() {
	servers := map[string]map[string]string{}
	for _, s := range l.Sessions {
		recorded := s.terminal().Tmux
		if recorded == "" {
			continue
		}
		socket := s.terminal().TmuxSocket()
		if servers[socket] == nil {
			servers[socket] = listPanes(s.host, socket)
		}
		// A pane keeps its ID when it is moved or its session renamed. But every server counts from %0,
		// so where the server is a guess, the rest must fit too.
		if socket != "" {
			recorded = recorded[strings.LastIndexByte(recorded, '.')+1:]
		}
		s.pane = servers[socket][recorded]
	}
}

// listPanes returns the shown name of each pane, by its ID and by the whole form in a record.
func listPanes(h host.Host, socket string) map[string]string {
	const patience = 2 * time.Second
	const format = "#{pane_id} #{window_id} #{window_index}.#{pane_index} #{session_name}"
	panes := map[string]string{}
	program := h.LookPath("tmux")
	if program == "" {
		return panes
	}
	args := []string{"-u", "list-panes", "-a", "-F", format}
	if socket != "" {
		args = append([]string{"-S", socket}, args...)
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	command := exec.CommandContext(ctx, program, args...)
	command.Env = h.Env
	command.WaitDelay = patience  // The server is handed the pipe, and a stopped one keeps it open.
	output, _ := command.Output() // Without an answer, the record's own form is shown.
	for line := range strings.SplitSeq(string(output), "\n") {
		fields := strings.SplitN(line, " ", 4)
		if len(fields) < 4 {
			continue
		}
		pane, window, place, session := fields[0], fields[1], fields[2], fields[3]
		panes[pane] = session + ":" + place
		panes[session+":"+window+"."+pane] = panes[pane]
	}
	return panes
}
