package transcript

import (
	"bytes"
	"time"
)

// turnSearch looks back through the records for a compaction that came after the user's last prompt.
type turnSearch struct {
	boundary    Record
	idle        bool
	prompted    time.Time
	foundPrompt bool
	done        bool
}

// wants tells from the head of a line whether it could matter. A long turn has megabytes of
// replies and tool results, and decoding those would slow every refresh.
func (s *turnSearch) wants(line []byte) bool {
	const enough = 512
	head := line[:min(len(line), enough)]
	has := func(text string) bool { return bytes.Contains(head, []byte(text)) }
	switch {
	case s.foundPrompt:
		return true
	case has(`role":"assistant"`), has(`_use_id"`): // The commonest lines show these early.
		return false
	}
	return has(`user"`) || has(`_boundary"`) || has(`informational"`)
}

// take goes on past the prompt to the turn before, since the client may write a prompt after
// the compaction that it caused.
func (s *turnSearch) take(record Record) {
	switch {
	case s.done:
	case record.Kind == Boundary:
		s.done = true
		if !s.foundPrompt || record.Time.After(s.prompted) {
			s.boundary = record
		}
	case record.Kind == IdleNotice:
		s.idle = true
	case s.foundPrompt:
		s.done = record.Kind == TurnEnd || record.Kind == Reply
	case record.FromUser:
		s.foundPrompt = true
		s.prompted = record.Time
	}
}
