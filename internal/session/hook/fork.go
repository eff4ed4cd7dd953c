package hook

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/cc-ls/cc-ls/internal/claude/transcript"
	"github.com/cc-ls/cc-ls/internal/session/holds"
)

// inherit gives a session that starts as a copy the hold and pins of its original.
func (c call) inherit() {
	original, found := c.findOriginal()
	if found {
		_ = c.store.Copy(original, c.Session) // A hook has nobody to tell. The list shows what the session has.
	}
}

// candidate is a session that the new one may be a copy of.
type candidate struct {
	holds.Session
	sure     int           // 1 if both the size and the time of its last reply fit the event.
	named    int           // 1 if it has the new session's name, and -1 if it has another.
	off      time.Duration // Between its last reply and the time that the event gives.
	modified time.Time
}

// findOriginal goes by the trail of /branch or ←. --fork-session leaves none, and has no transcript
// until its first prompt. But its event gives the size of the last reply and how long ago that came.
func (c call) findOriginal() (holds.Session, bool) {
	branchedFrom := transcript.ReadFirst(c.Transcript).CopiedFrom
	if branchedFrom != "" {
		path, _ := transcript.Find(c.store.ConfigDir, branchedFrom, c.folder)
		return holds.Session{ID: branchedFrom, Transcript: path}, true
	}
	sessions := c.store.Transcripts() // A session can be resumed from another folder.
	for _, path := range transcript.In(filepath.Dir(c.Transcript)) {
		sessions = append(sessions, holds.Session{ID: transcript.SessionOf(path), Transcript: path})
	}
	var candidates []candidate
	for _, session := range sessions {
		tail := transcript.ReadTail(session.Transcript)
		if tail.MovedTo == c.ID {
			return session, true
		}
		if fit, fits := c.fit(session, tail); fits {
			candidates = append(candidates, fit)
		}
	}
	if len(candidates) == 0 {
		return holds.Session{}, false
	}
	// A branch shares its last reply with its original until it has a turn. --continue takes the later file.
	best := slices.MinFunc(candidates, func(a, b candidate) int {
		return cmp.Or(b.sure-a.sure, b.named-a.named, cmp.Compare(a.off, b.off), b.modified.Compare(a.modified))
	})
	return best.Session, true
}

func (c call) fit(session holds.Session, tail *transcript.Tail) (candidate, bool) {
	const timeToStart = 5 * time.Second
	info, err := os.Stat(session.Transcript)
	if err != nil || session.ID == c.ID || tail.Reply.Kind != transcript.Reply {
		return candidate{}, false
	}
	replied := c.now.Add(-c.sinceReply)
	fit := candidate{Session: session, off: replied.Sub(tail.Reply.Time).Abs(), modified: info.ModTime()}
	tokens := tail.Reply.Tokens
	if tail.JustCompacted() {
		tokens = tail.Boundary.After
	}
	sameSize := c.tokens > 0 && tokens == c.tokens
	sameTime := c.timesReply && fit.off < timeToStart
	if sameSize && sameTime {
		fit.sure = 1
	}
	switch {
	case tail.Name == "": // Its name, if it has one, is further back.
	case strings.HasPrefix(c.title+"-", tail.Name+"-"): // The client adds to a name that is in use.
		fit.named = 1
	default:
		fit.named = -1
	}
	return fit, sameSize || sameTime
}
