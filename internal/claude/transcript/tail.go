package transcript

import (
	"bytes"
	"cmp"
	"io"
	"iter"
	"slices"
	"sync"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/host"
)

const (
	firstRead = 8 << 10  // Usually holds the last reply and what led to it.
	longRead  = 64 << 10 // Saves calls in a long turn.
	maxTail   = 4 << 20

	// A reply that only read the cache doesn't say how long it lasts. Behind some proxies none does.
	maxReplies = 16
)

// Tail is how the main conversation stands at the end of its transcript.
// The zero Tail means that nothing is known.
type Tail struct {
	Reply           Record        // The last one.
	Requested       time.Time     // When the request for Reply started, or as near as is recorded.
	RequestRecorded bool          // Requested is exact.
	CacheLife       time.Duration // Of the prompt cache that Reply wrote or read.

	// PromptID names the last prompt or command that has reached the file.
	PromptID string

	// TurnBoundary is a compaction that came after the user's last prompt.
	TurnBoundary Record

	// What has happened since Reply.
	Boundary    Record
	IdleNotice  bool
	ModelPicked bool
	Broken      bool      // Esc or an API error ended the last turn.
	OpenSince   time.Time // The last sign of life of a turn that has not ended.

	// AtRest is proof that Reply ended its turn and nothing has followed: every line back to its
	// request was read.
	AtRest bool
}

// JustCompacted reports whether a compaction has come since the last reply.
func (t *Tail) JustCompacted() bool { return t.Boundary.Kind == Boundary }

// ReadTail reads a bounded part of a transcript, from the end. What it can't read stays unknown.
func ReadTail(path string) Tail { return readTail(path, false) }

// ReadSubagentTail is ReadTail for a subagent's own transcript.
func ReadSubagentTail(path string) Tail { return readTail(path, true) }

func readTail(path string, subagent bool) Tail {
	file, size, err := host.Open(path)
	if err != nil {
		return Tail{}
	}
	defer file.Close()
	return tailOf(file, size, subagent)
}

// tailReader takes lines from the last to the first.
type tailReader struct {
	Tail
	decoder decoder
	search  turnSearch

	turn          Record // The last record that shows how the turn stands.
	ended         bool
	request       Record // One that lies after the last reply. Its time tells whether it came after.
	requestEnded  bool
	damaged       bool
	foundRequest  bool
	repliesToRead int // In search of CacheLife.
}

func tailOf(file io.ReaderAt, size int64, subagent bool) Tail {
	r := tailReader{decoder: decoder{types: []string{"assistant", "system", "user", "api-request"}}}
	for line := range linesBackward(file, size) {
		if r.foundRequest && r.repliesToRead == 0 && !r.search.wants(line) {
			continue
		}
		record, whole := r.decoder.decode(line)
		r.damaged = r.damaged || (!whole && !r.foundRequest)
		if record.Kind != Other && record.Sidechain == subagent {
			r.take(record)
		}
		if r.foundRequest && r.search.done && r.repliesToRead == 0 {
			break
		}
	}
	r.placeRequest()
	r.TurnBoundary = r.search.boundary
	r.Broken = r.turn.Kind == TurnBreak
	if !r.ended && (r.turn.Kind == Prompt || r.turn.Kind == Request || r.turn.CallsTool) {
		r.OpenSince = r.turn.Time
	}
	r.AtRest = r.turn.EndsTurn && r.foundRequest && !r.damaged
	return r.Tail
}

// placeRequest allows for a quick reply, which can reach the file before its own request does.
func (r *tailReader) placeRequest() {
	switch at := r.request.Time; {
	case r.request.Kind != Request:
	case at.IsZero() || !at.Before(r.Reply.Time):
		r.turn, r.ended = r.request, r.requestEnded
	default:
		r.Requested, r.RequestRecorded = at, true
	}
}

func (r *tailReader) take(record Record) {
	if r.Reply.Kind == Reply {
		r.takeBeforeReply(record)
	} else {
		r.takeSinceReply(record)
	}
	r.search.take(record)
	r.PromptID = cmp.Or(r.PromptID, record.PromptID)
}

func (r *tailReader) takeSinceReply(record Record) {
	switch {
	case record.Kind == Aside, record.Kind == ModelPick:
		r.ModelPicked = r.ModelPicked || record.Kind == ModelPick
		return
	case r.turn.Kind != Other:
	case record.Kind == TurnEnd:
		r.ended = true // Whether it ended well is further back.
	case record.Kind == Request:
		if r.request.Kind != Request {
			r.request, r.requestEnded = record, r.ended
		}
	default:
		r.turn = record
	}
	switch {
	case record.Kind == Reply:
		r.Reply, r.Requested, r.CacheLife = record, record.Time, record.CacheLife
		if record.ReadCache && record.CacheLife == 0 {
			r.repliesToRead = maxReplies
		}
	case r.JustCompacted(): // Only the last compaction counts.
	case record.Kind == Boundary:
		r.Boundary = record
	case record.Kind == IdleNotice:
		r.IdleNotice = true
	}
}

func (r *tailReader) takeBeforeReply(record Record) {
	switch record.Kind {
	case Prompt, Aside, Request:
		if !r.foundRequest && !record.Time.IsZero() {
			r.Requested, r.RequestRecorded, r.foundRequest = record.Time, record.Kind == Request, true
		}
	case Reply:
		if r.repliesToRead > 0 {
			r.CacheLife, r.repliesToRead = record.CacheLife, r.repliesToRead-1
		}
		if r.CacheLife > 0 {
			r.repliesToRead = 0
		}
	default:
	}
}

// firstBlocks saves the list of sessions a fresh page of memory, and its fault, for each transcript.
var firstBlocks sync.Pool

// linesBackward yields the lines within maxTail of the end, last first. Each is valid until the next.
func linesBackward(file io.ReaderAt, size int64) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		first, reused := firstBlocks.Get().(*[firstRead]byte)
		if !reused {
			first = new([firstRead]byte)
		}
		defer firstBlocks.Put(first)
		buffer := first[:]
		var lines [][]byte
		limit := max(0, size-maxTail)
		for end := size; end > limit; {
			start := max(limit, end-int64(len(buffer)))
			block := buffer[:end-start]
			if n, _ := file.ReadAt(block, start); n < len(block) {
				return
			}
			lines = slices.AppendSeq(lines[:0], bytes.SplitSeq(block, []byte("\n")))
			whole := lines
			if start > limit { // The first line may begin further back, so it is read again.
				end, whole = start+int64(len(lines[0])), lines[1:]
			} else {
				end = limit
			}
			if len(whole) == 0 || (len(buffer) < longRead && size-end > longRead) {
				buffer = make([]byte, 3*len(buffer))
			}
			for _, line := range slices.Backward(whole) {
				if !yield(line) {
					return
				}
			}
		}
	}
}
