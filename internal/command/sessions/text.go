package sessions

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/base/table"
	"github.com/cc-ls/cc-ls/internal/session/status"
)

var columns = []table.Column{
	{Title: "Session"},
	{Title: "Folder"},
	{Title: "Where"},
	{Title: "Status"},
	{Title: "Context"},
	{Title: "Idle compaction"},
}

const estimateNote = "~ is an estimate. A session's launch flags and shell variables can't be seen from here."

// Text returns the list as a table, with notes below it.
func (l *List) Text() string {
	l.askTmux()
	named := map[string]int{}
	for _, s := range l.Sessions {
		named[s.label()]++
	}
	var rows [][]string
	var notes []string
	for _, s := range l.Sessions {
		label := s.label()
		if named[label] > 1 {
			label += " (" + shortID(s.SessionID) + ")"
		}
		rows = append(rows, []string{label, s.folderText(), s.where(), s.activity(), s.contextText(), s.idleText()})
		notes = append(notes, s.notes(label)...)
	}
	if l.elsewhere > 0 {
		notes = append(notes, "Not listed: "+l.elsewhereText())
	}

	text := "No Claude Code session is open.\n"
	if len(rows) > 0 {
		text = table.Format("", columns, rows)
	}
	if slices.ContainsFunc(l.Sessions, func(s *Session) bool { return s.Report() == nil }) {
		notes = slices.Insert(notes, 0, estimateNote)
	}
	if len(rows) > 0 && len(notes) > 0 {
		text += "\n"
	}
	for _, note := range notes {
		text += source.Printable(note) + "\n"
	}
	return text
}

func (l *List) elsewhereText() string {
	return source.Count(l.elsewhere, "session") + " of another container or machine. Run cc-ls there."
}

func (s *Session) notes(label string) []string {
	var notes []string
	if s.HoldProblem != nil {
		notes = append(notes, fmt.Sprintf("The hold and pins of %s are not in force: %v", label, s.HoldProblem))
	}
	switch {
	case s.Warmth.Stopped:
		notes = append(notes, label+" is no longer kept warm: "+s.Warmth.Obstacle+".")
	case s.Warmth.Obstacle != "":
		notes = append(notes, label+" is not kept warm for now: "+s.Warmth.Obstacle+".")
	}
	if s.Doubt != "" && s.Idle.Timed() {
		notes = append(notes, "The idle compaction of "+label+" is unsure: "+s.Doubt+".")
	}
	if s.offersUndo() {
		notes = append(notes, "To take "+label+" up from before its idle compaction, run: "+s.undoCommand())
	}
	return notes
}

// undoCommand gives the ID, since a closed session may share the name.
func (s *Session) undoCommand() string { return "cc-ls undo " + shortID(s.SessionID) }

func (s *Session) folderText() string {
	if rest, found := s.host.PathRules.Below(s.host.Home(), s.Folder); found {
		return strings.TrimSuffix("~/"+rest, "/")
	}
	return s.Folder
}

func (s *Session) where() string {
	pane := cmp.Or(s.pane, s.terminal().Tmux)
	switch {
	case s.Background && pane != "":
		return "background, tmux " + pane
	case s.Background:
		return "background"
	case s.Entrypoint == "claude-vscode":
		return "VS Code"
	case s.Entrypoint == "claude-desktop":
		return "desktop app"
	case pane != "":
		return "tmux " + pane
	case s.isScript():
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
	if s.waitsForUser() && !s.StatusSince.IsZero() {
		text += " for " + status.Span(s.now.Sub(s.StatusSince))
	}
	if s.Pins > 0 {
		text = strings.TrimPrefix(text+", "+source.Count(s.Pins, "pin"), ", ")
	}
	return text
}

// sizeText is for a session whose Tokens are known.
func (s *Session) sizeText() string {
	if s.SizeInDoubt {
		return "~" + status.Size(s.Tokens)
	}
	return status.Size(s.Tokens)
}

func (s *Session) contextText() string {
	tokens := s.Tokens
	size := s.sizeText()
	if tokens == 0 && s.Tail.JustCompacted() { // Until the next reply, there is only the client's own estimate.
		tokens = s.Compacted.After
		size = "~" + status.Size(tokens)
	}
	percent, known := status.Percent(tokens, s.Layers.PercentBase(s.Auto))
	switch {
	case known && s.Tokens > 0 && s.Report() != nil:
		return fmt.Sprintf("%d%% (%s)", percent, size)
	case known:
		return fmt.Sprintf("~%d%% (%s)", percent, size)
	case s.transcript == "" && s.Stored().From == "":
		return "empty"
	}
	return "?"
}
