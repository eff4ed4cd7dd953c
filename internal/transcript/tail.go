package transcript

import (
	"bytes"
	"io"
	"iter"
	"slices"
	"time"

	"github.com/cc-ls/cc-ls/internal/host"
)

const (
	firstRead = 8 << 10 // Usually holds the last reply and what led to it.
	maxTail   = 4 << 20
)

// Tail is how the main conversation stands at the end of its transcript.
// The zero Tail means that nothing is known.
type Tail struct {
	Reply     Record    // The last one.
	Requested time.Time // When the request for Reply started, or as near as is recorded.

	// What has happened since Reply.
	Boundary   Record
	IdleNotice bool
	Broken     bool      // Esc or an API error ended the last turn.
	OpenSince  time.Time // The last sign of life of a turn that has not ended.
}

// ReadTail reads a bounded part of a transcript, from the end. What it can't read stays unknown.
func ReadTail(path string) Tail {
	file, size, err := host.Open(path)
	if err != nil {
		return Tail{}
	}
	defer file.Close()
	return tailOf(file, size)
}

func tailOf(file io.ReaderAt, size int64) Tail {
	var tail Tail
	var turn Record // The last record that shows how the turn stands.
	ended := false
	d := decoder{types: []string{"assistant", "system", "user", "api-request"}}
	for line := range linesBackward(file, size) {
		record, _ := d.decode(line)
		replied := tail.Reply.Kind == Reply
		if record.Kind == Other || record.Sidechain || (record.Kind == Aside && !replied) {
			continue
		}
		sent := record.Kind == Prompt || record.Kind == Aside || record.Kind == Request
		if replied && sent && !record.Time.IsZero() {
			tail.Requested = record.Time
			break
		}
		if turn.Kind == Other && record.Kind == TurnEnd {
			ended = true // Whether it ended well is further back.
		} else if turn.Kind == Other {
			turn = record
		}
		tail.note(record)
	}
	tail.Broken = turn.Kind == TurnBreak
	if !ended && (turn.Kind == Prompt || turn.Kind == Request || turn.CallsTool) {
		tail.OpenSince = turn.Time
	}
	return tail
}

func (t *Tail) note(record Record) {
	switch {
	case t.Reply.Kind == Reply:
	case record.Kind == Reply:
		t.Reply, t.Requested = record, record.Time
	case t.Boundary.Kind == Boundary: // Only the last compaction counts.
	case record.Kind == Boundary:
		t.Boundary = record
	case record.Kind == IdleNotice:
		t.IdleNotice = true
	}
}

// linesBackward yields the lines within maxTail of the end, last first. Each is valid until the next.
func linesBackward(file io.ReaderAt, size int64) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		buffer := make([]byte, firstRead)
		limit := max(0, size-maxTail)
		for end := size; end > limit; {
			start := max(limit, end-int64(len(buffer)))
			block := buffer[:end-start]
			if n, _ := file.ReadAt(block, start); n < len(block) {
				return
			}
			lines := bytes.Split(block, []byte("\n"))
			if start > limit { // The first line may begin further back, so it is read again.
				end, lines = start+int64(len(lines[0])), lines[1:]
			} else {
				end = limit
			}
			if len(lines) == 0 {
				buffer = make([]byte, 3*len(buffer))
			}
			for _, line := range slices.Backward(lines) {
				if !yield(line) {
					return
				}
			}
		}
	}
}
