package sessions

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/base/table"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/compaction"
	"github.com/cc-ls/cc-ls/internal/claude/transcript"
	"github.com/cc-ls/cc-ls/internal/session/status"
)

// Text returns the list as a table, with notes below it.
func (l *List) Text() string {
	named := map[string]int{}
	for _, s := range l.Sessions {
		named[s.label()]++
	}
	var rows [][]string
	var notes strings.Builder
	for _, s := range l.Sessions {
		label := s.label()
		if named[label] > 1 {
			label += " (" + shortID(s.SessionID) + ")"
		}
		rows = append(rows, []string{label, s.folderText(), s.where(), s.activity(), s.contextText(), s.idleText()})
		if s.HoldProblem != nil {
			fmt.Fprintln(&notes, source.Printable(fmt.Sprintf("The hold and pins of %s are not in force: %v", label, s.HoldProblem)))
		}
	}
	if l.elsewhere > 0 {
		fmt.Fprintf(&notes, "Not listed: %s of another container or machine. Run cc-ls there.\n", count(l.elsewhere, "session"))
	}
	if len(rows) == 0 {
		return "No Claude Code session is open.\n" + notes.String()
	}
	columns := []table.Column{{Title: "Session"}, {Title: "Folder"}, {Title: "Where"}, {Title: "Status"}, {Title: "Context"}, {Title: "Idle compaction"}}
	return table.Format("", columns, rows) + "\n~ is an estimate. A session's launch flags and shell variables can't be seen from here.\n" + notes.String()
}

func (s *Session) folderText() string {
	if rest, found := host.Below(s.host.Home(), s.Folder); found {
		return strings.TrimSuffix("~/"+rest, "/")
	}
	return s.Folder
}

func (s *Session) where() string {
	switch {
	case s.Background:
		return "background"
	case s.Entrypoint == "claude-vscode":
		return "VS Code"
	case s.Entrypoint == "claude-desktop":
		return "desktop app"
	case s.Tmux != "":
		return "tmux " + s.Tmux
	case strings.HasPrefix(s.Entrypoint, "sdk-"):
		return "script"
	case s.Entrypoint == "cli" || s.Entrypoint == "":
		return "terminal"
	}
	return s.Entrypoint
}

func (s *Session) activity() string {
	text := s.Status
	switch {
	case s.waitsForUser() && s.WaitingFor == "permission prompt":
		text = "needs permission"
	case s.waitsForUser() && s.WaitingFor != "":
		text += ": " + s.WaitingFor
	}
	if s.Pins > 0 {
		text = strings.TrimPrefix(text+", "+count(s.Pins, "pin"), ", ")
	}
	return text
}

func (s *Session) contextText() string {
	tokens, about := s.Tokens, ""
	if s.tail.JustCompacted() { // Until the next reply, there is only the client's own estimate.
		tokens, about = s.Compacted.After, "~"
	}
	percent, known := status.Percent(tokens, s.layers.PercentBase(s.Auto))
	switch {
	case known:
		return fmt.Sprintf("~%d%% (%s%s)", percent, about, status.Size(tokens))
	case s.transcript == "":
		return "empty"
	}
	return "?"
}

// idleText says what will become of the session if it is left alone.
func (s *Session) idleText() string {
	outlook := s.outlook()
	if !s.Held() {
		return outlook
	}
	held := "held" + s.holdEnd()
	switch {
	case s.Idle.State == compaction.IdleCounting && s.countdown() > 0:
		return held + ", but not this turn: " + outlook
	case s.Idle.State != compaction.IdleHeld:
		return held + "; " + strings.TrimPrefix(outlook, "no: ")
	case s.countdown() > 0:
		return held + "; then compacts at " + s.clock(s.deadline())
	}
	return held
}

func (s *Session) holdEnd() string {
	if s.Hold.Until.IsZero() {
		return ""
	}
	return " until " + s.clock(s.Hold.Until)
}

func (s *Session) outlook() string {
	maybe := ""
	if s.Rule.NeedsFlag {
		maybe = "maybe "
	}
	state := s.Idle.State
	switch {
	case s.Idle.Pending:
		return "summarised at ~" + s.clock(s.deadline()) + "; the next prompt applies it"
	case state == compaction.IdleCompacted && s.Compacted.Before > 0:
		return "compacted at " + s.clock(s.Compacted.Time) + ", from " + status.Size(s.Compacted.Before)
	case state == compaction.IdleCompacted:
		return "compacted"
	case state == compaction.IdleUnsupported && !s.Rule.Supported:
		return "no: not before " + catalog.FirstIdleCompaction.String()
	case state == compaction.IdleUnsupported:
		return "no: not in this kind of session"
	case state == compaction.IdleOff:
		return "no: " + s.Idle.Reason
	case state == compaction.IdleBelowMinimum:
		return "no: under " + status.Size(s.Rule.Minimum)
	case state == compaction.IdleShortCache:
		return "no: the cache lasts " + catalog.ShortCacheTTL
	case s.Idle.InFlight:
		return "not until this turn ends"
	case s.countdown() > 0:
		text := maybe + "in " + status.Minutes(s.countdown()) + ", at " + s.clock(s.deadline())
		if s.WaitingFor == "dialog open" { // The client skips the compaction while one is.
			text += ", if its dialog is closed"
		}
		return text
	case s.due() && s.defers():
		return "now, unless you reply by ~" + s.clock(s.now.Add(s.Cache.Left))
	case s.due():
		return maybe + "now"
	case state == compaction.IdleDue:
		return "no: skipped at " + s.clock(s.deadline())
	case state == compaction.IdleCold:
		return "no: the cache is cold, " + status.Size(s.Cache.Resend) + " to resend"
	case s.transcript != "" && s.tail.Reply.Kind != transcript.Reply:
		return "no countdown: found no reply"
	}
	return "not until the next turn ends"
}

// clock writes a time of day, with the date when that could be in doubt.
func (s *Session) clock(at time.Time) string {
	layout := "15:04"
	if at.Sub(s.now).Abs() > 20*time.Hour {
		layout = "Jan 2 15:04"
	}
	return at.In(s.now.Location()).Format(layout)
}

// Line returns one short line for a status bar, which is empty when no session is open.
func (l *List) Line() string {
	if len(l.Sessions) == 0 {
		return "\n"
	}
	var parts []string
	first, verb := l.Sessions[0], " compacts"
	if first.Rule.NeedsFlag {
		verb = " may compact"
	}
	switch {
	case first.countdown() > 0:
		parts = append(parts, barLabel(first.label())+verb+" in "+status.Minutes(first.countdown()))
	case first.due():
		parts = append(parts, barLabel(first.label())+verb+" now")
	}
	tally := func(word string, applies func(*Session) bool) {
		if n := len(slices.DeleteFunc(slices.Clone(l.Sessions), func(s *Session) bool { return !applies(s) })); n > 0 {
			parts = append(parts, fmt.Sprint(n, " ", word))
		}
	}
	tally("waiting", (*Session).waitsForUser)
	tally("held", (*Session).Held)
	tally("compacted", (*Session).compacted)
	parts = append(parts, fmt.Sprint(len(l.Sessions), " open"))
	return strings.Join(parts, " · ") + "\n"
}

// barLabel shortens a name, and takes out what tmux and Vim would read as an order.
func barLabel(name string) string {
	const longest = 24
	if letters := []rune(name); len(letters) > longest {
		name = string(letters[:longest-1]) + "…"
	}
	return strings.NewReplacer("#", "_", "%", "_").Replace(source.Printable(name))
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
