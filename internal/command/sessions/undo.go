package sessions

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/secret"
	"github.com/cc-ls/cc-ls/internal/base/shell"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/compaction"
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
	flag       string // Of Resume, to keep the copy from compacting at once.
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
		Folder:     cmp.Or(plan.Folder, s.Folder),
		original:   cmp.Or(s.Name, plan.Title, s.label()),
		compaction: plan.Compaction,
		lacks:      plan.Lacks,
		lacksReply: plan.LacksReply,
		now:        s.now,
	}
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
	u.Tokens = cmp.Or(plan.Compaction.Before, u.state.Used)
	u.flag = u.flagForRoom()
	u.Resume = strings.TrimSpace("claude --resume " + u.ID + " " + u.flag)
	u.Notes = u.notes()
	return u, nil
}

func (s *Session) planUndo() (*undo.Plan, error) {
	path := s.transcript
	if s.MovedFrom != nil && transcript.ReadFirst(path).UUID == "" { // The client has yet to write the new one.
		path, _ = transcript.Find(s.host.ConfigDir(), s.MovedFrom.SessionID, s.Folder)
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

// flagForRoom returns the flag without which the copy's first turn would compact it again, or "".
func (u *Undone) flagForRoom() string {
	const oneTurn, headroom, step = 10_000, 150_000, 50_000
	config := u.state.Layers.Config
	model := cmp.Or(u.state.Tail.Reply.AskedModel, u.state.Tail.Reply.Model)
	hasRoom := func() bool {
		auto := config.Recorded(model, u.Tokens)
		return auto.Mode != compaction.Threshold || u.Tokens+oneTurn < auto.CompactsAt
	}
	if hasRoom() {
		return ""
	}
	window := strconv.FormatInt(min((u.Tokens+headroom)/step*step, catalog.LargeContext), 10)
	config.Settings = append([]compaction.Setting{{Name: catalog.KeyWindow, Value: window}}, config.Settings...)
	if hasRoom() {
		return "--autocompact " + window
	}
	// The model has no more room to give, or a variable beats that flag.
	return `--settings '{"autoCompactEnabled":false}'`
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
	switch {
	case strings.HasPrefix(u.flag, "--autocompact"):
		lines = append(lines, "It would compact again at once, so the command gives it a larger window.")
	case u.flag != "":
		lines = append(lines, "It would compact again at once, so the command turns auto-compaction off.")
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
