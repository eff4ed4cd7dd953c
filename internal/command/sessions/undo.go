package sessions

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/secret"
	"github.com/cc-ls/cc-ls/internal/base/shell"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/transcript"
	"github.com/cc-ls/cc-ls/internal/session/holds"
	"github.com/cc-ls/cc-ls/internal/session/status"
	"github.com/cc-ls/cc-ls/internal/session/undo"
)

// Undone is a new session, which has a conversation as it was before its last compaction.
type Undone struct {
	ID     string   `json:"id"`
	Resume string   `json:"resume"`
	Name   string   `json:"name"`
	Folder string   `json:"folder"` // Where to run Resume.
	Tokens int64    `json:"tokens"` // What the next prompt sends.
	Notes  []string `json:"notes"`  // What the copy has, lacks and costs, in words.

	original   string
	compaction transcript.Record
	lacks      []string
	lacksReply bool
	lastFolder string
	room       *room
	state      *status.State
	now        time.Time
}

// Undo makes that session. It finds the original as Find does, among the closed ones too.
func Undo(h host.Host, name string, now time.Time) (*Undone, error) {
	s, err := findAny(h, name, now)
	if err != nil {
		return nil, err
	}
	undone, err := s.undo()
	if err != nil {
		return nil, fmt.Errorf("can't undo a compaction of %s: %w", s.label(), err)
	}
	return undone, nil
}

func (s *Session) undo() (*Undone, error) {
	plan, err := s.planUndo()
	if err != nil {
		return nil, err
	}
	defer plan.Close()
	u := &Undone{
		ID:         newSessionID(),
		lastFolder: cmp.Or(plan.Folder, s.Folder, s.host.Dir),
		original:   cmp.Or(s.Name, plan.Title, s.label()),
		compaction: plan.Compaction,
		lacks:      plan.Lacks,
		lacksReply: plan.LacksReply,
		now:        s.now,
	}
	u.Folder = stillThere(u.lastFolder)
	u.Name = u.original + " (undo " + u.ID[:4] + ")"
	copied := holds.Session{ID: u.ID, Transcript: plan.Path(u.ID)}
	keepPins := func() error {
		if s.HoldProblem == nil && s.Stored().IsEmpty() {
			return nil
		}
		return storeOf(s.host).Copy(s.key(), copied)
	}
	if err := plan.Write(undo.Copy{ConfigDir: s.host.ConfigDir(), ID: u.ID, Title: u.Name}, keepPins); err != nil {
		return nil, err
	}

	u.state = s.observer.Observe(status.Subject{Session: copied, Folder: u.Folder, Version: s.Version}, s.now)
	u.Tokens = u.nextSize()
	u.room = makeRoom(u.state, u.Tokens)
	u.Resume = "claude --resume " + u.ID
	for _, flag := range u.room.flags {
		u.Resume += " " + asArgument(flag)
	}
	u.Notes = u.notes()
	return u, nil
}

func (s *Session) planUndo() (*undo.Plan, error) {
	path := s.transcript
	old, found := s.beforeMove()
	if found {
		path = old.Transcript
	}
	switch {
	case path == "":
		return nil, undo.ErrNoCompaction
	case s.PID != 0 && s.Idle.Pending: // Only the next prompt will record the summary.
		return undo.Whole(path)
	}
	return undo.BeforeCompaction(path)
}

// newSessionID returns a random UUID, which is all that the client resumes.
func newSessionID() string {
	var b [16]byte
	_, _ = rand.Read(b[:]) // It never fails.
	b[6] = b[6]&0x0f | 0x40
	b[8] = b[8]&0x3f | 0x80
	return fmt.Sprintf("%x-%x-%x-%x-%x", b[:4], b[4:6], b[6:8], b[8:10], b[10:])
}

// nextSize leaves out a prompt that set the compaction off, which the compaction's own figure counts.
func (u *Undone) nextSize() int64 {
	tail := u.state.Tail
	endsWithReply := tail.AtRest && tail.ShellSince.IsZero()
	if endsWithReply {
		return cmp.Or(u.state.Used, u.compaction.Before)
	}
	return cmp.Or(u.compaction.Before, u.state.Used)
}

// stillThere returns the checkout of a worktree that the client has since removed, and else the folder itself.
func stillThere(folder string) string {
	end := strings.Index(filepath.ToSlash(folder), "/.claude/worktrees/")
	if end > 0 && !host.Exists(folder) && host.Exists(folder[:end]) {
		return folder[:end]
	}
	return folder
}

// Lines returns the notes, and last the command that resumes the copy.
func (u *Undone) Lines() []string {
	then := " && "
	if shell.Native() == shell.Windows { // Windows PowerShell has no &&.
		then = "; "
	}
	return slices.Concat(u.Notes, []string{"", "  cd " + asArgument(u.Folder) + then + u.Resume})
}

func (u *Undone) notes() []string {
	when := "now, before its next prompt applies the summary"
	if u.compaction.Kind == transcript.Boundary {
		when = "before its compaction at " + status.Clock(u.compaction.Time, u.now)
	}
	lines := []string{fmt.Sprintf("Copied %s as of %s. The original is unchanged.", source.Quote(u.original), when)}
	lines = append(lines, "The copy is called "+source.Quote(u.Name)+u.keptClause()+".", u.costLine())
	lines = append(lines, u.lacksLines()...)
	lines = append(lines, u.room.notes...)
	switch {
	case u.Folder != u.lastFolder:
		lines = append(lines, "Its worktree is gone, so the command resumes it in the main checkout.")
	case !host.Exists(u.Folder):
		lines = append(lines, "Its folder is gone. If the project has moved, go to the new folder instead.")
	}
	return lines
}

func (u *Undone) keptClause() string {
	kept := u.state.Stored().Describe(u.now)
	if kept == "" {
		return ""
	}
	return ", and keeps your " + kept
}

func (u *Undone) costLine() string {
	line := "Its next prompt sends about " + status.Size(u.Tokens) + " tokens"
	cache := u.state.Cache
	switch {
	case !cache.Known:
		return line + "."
	case cache.Left > 0:
		return line + ", which the prompt cache may hold until " + status.Clock(u.now.Add(cache.Left), u.now) + "."
	}
	return line + ", at the full price, since the prompt cache is cold."
}

func (u *Undone) lacksLines() []string {
	const most = 10
	switch {
	case len(u.lacks) > 0:
	case u.lacksReply:
		return []string{"It lacks what Claude has said and done since."}
	default:
		return []string{"Nothing has been said since."}
	}
	lines := []string{"It lacks what was said since: " + source.Count(len(u.lacks), "prompt") + ", and the replies."}
	for _, prompt := range u.lacks[:min(len(u.lacks), most)] {
		oneLine := strings.Join(strings.Fields(secret.Hide(prompt)), " ")
		lines = append(lines, "- "+source.Quote(oneLine))
	}
	if len(u.lacks) > most {
		lines = append(lines, fmt.Sprintf("- and %d more", len(u.lacks)-most))
	}
	return lines
}
