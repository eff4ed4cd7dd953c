package transcript

import (
	"cmp"
	"io"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/host"
)

// A reply that only read the cache doesn't say how long it lasts. Behind some proxies none does.
const maxReplies = 16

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
	TurnBoundary     Record
	TurnBoundaryIdle bool

	// What has happened since Reply.
	Boundary    Record
	IdleNotice  bool
	ModelPicked bool
	PickedModel string // Empty when /model's answer doesn't say.
	Name        string // The client also repeats the session's name from time to time.
	MovedTo     string
	Rewound     bool
	RewoundTo   Record    // The reply that is now the last, if that is known.
	Broken      bool      // Esc, an API error or a hook on a tool call ended the last turn.
	OpenSince   time.Time // The last sign of life of a turn that has not ended.
	ShellSince  time.Time // The end of a ! command that may be about to get a reply.
	Written     time.Time // The latest time of any record.

	// AtRest is proof that Reply ended its turn and no other has begun, unless ShellSince begins
	// one: every line back to its request was read. Of an Early reply, it is proof only once
	// enough time has passed for more of it to come.
	AtRest bool
}

// JustCompacted reports whether a compaction has come since the last reply.
func (t *Tail) JustCompacted() bool { return t.Boundary.Kind == Boundary }

// ReadTail reads a bounded part of a transcript, from the end. What it can't read stays unknown.
func ReadTail(path string) *Tail { return readTail(path, false) }

// ReadSubagentTail is ReadTail for a subagent's own transcript.
func ReadSubagentTail(path string) *Tail { return readTail(path, true) }

func readTail(path string, subagent bool) *Tail {
	file, size, err := host.Open(path)
	if err != nil {
		return &Tail{}
	}
	defer file.Close()
	return tailOf(file, size, subagent)
}

// tailReader takes lines from the last to the first.
type tailReader struct {
	Tail
	subagent bool
	decoder  Decoder
	search   turnSearch
	chain    chain

	turn          Record // The last record that shows how the turn stands.
	ended         bool
	stopped       bool   // By a hook, since the last reply.
	request       Record // One that lies after the last reply. Its time tells whether it came after.
	requestEnded  bool
	shellRecords  int
	pastShell     bool // What came before the last ! command has been read.
	damaged       bool
	foundRequest  bool
	repliesToRead int // In search of CacheLife.
}

func tailOf(file io.ReaderAt, size int64, subagent bool) *Tail {
	r := tailReader{subagent: subagent, decoder: Decoder{types: everyType}}
	for line := range linesBackward(file, size) {
		if !r.onlySearches() || r.search.wants(line) {
			r.takeLine(line)
		}
		if r.onlySearches() && r.search.done {
			break
		}
	}
	r.placeRequest()
	r.placeBoundary()
	// A Stop hook leaves the same record, but after the model's last word, and the idle timer then runs.
	cutShort := r.stopped && r.turn.IsResult
	r.Broken = r.turn.Kind == TurnBreak || cutShort
	begun := r.turn.Kind == Prompt || r.turn.Kind == Request || r.turn.CallsTool
	if begun && !r.ended && !cutShort {
		r.OpenSince = r.turn.Time
	}
	isLastWord := r.turn.EndsTurn || (r.turn.Early && !r.turn.CallsTool)
	r.AtRest = isLastWord && r.foundRequest && !r.damaged
	if isLastWord || r.chain.stated {
		r.RewoundTo, r.Rewound = r.chain.rewoundPast(r.Reply, file, size)
	}
	return &r.Tail
}

// onlySearches reports whether all is known of the last reply.
func (r *tailReader) onlySearches() bool { return r.foundRequest && r.repliesToRead == 0 }

// placeRequest allows for a quick reply, which can reach the file before its own request does.
func (r *tailReader) placeRequest() {
	switch {
	case r.request.Kind != Request:
	case r.request.Time.IsZero() || !r.request.Time.Before(r.Reply.Time):
		r.turn = r.request
		r.ended = r.requestEnded
	default:
		r.Requested = r.request.Time
		r.RequestRecorded = true
	}
}

// placeBoundary allows for /branch, which moves the reply that a compaction kept to after it.
func (r *tailReader) placeBoundary() {
	r.TurnBoundary = r.search.boundary
	r.TurnBoundaryIdle = r.search.idle && r.TurnBoundary.Kind == Boundary
	if !r.JustCompacted() && r.Reply.CopiedFrom != "" && r.TurnBoundary.Time.After(r.Reply.Time) {
		r.Boundary = r.TurnBoundary
	}
}

func (r *tailReader) takeLine(line []byte) {
	record, whole := r.decoder.Decode(line)
	r.damaged = r.damaged || (!whole && !r.foundRequest)
	if record.Sidechain != r.subagent {
		return
	}
	if record.Time.After(r.Written) {
		r.Written = record.Time
	}
	switch {
	case r.Reply.Kind == Reply:
		r.takeBeforeReply(record)
	case record.Kind == Reply:
		r.takeReply(record)
	default:
		r.stopped = r.stopped || record.StopsTurn
		r.chain.take(line, record)
		r.takeShell(record)
		r.takeSinceReply(record)
	}
	r.search.take(record)
	r.PromptID = cmp.Or(r.PromptID, record.PromptID)
}

func (r *tailReader) takeSinceReply(record Record) {
	switch record.Kind {
	case Other, Aside, Caveat, Shell, Rewind:
	case ModelPick:
		r.ModelPicked = true
		r.PickedModel = cmp.Or(r.PickedModel, record.AskedModel)
	case Renamed:
		r.Name = cmp.Or(r.Name, record.Name)
	case Moved:
		if r.turn.Kind == Other {
			r.MovedTo = cmp.Or(r.MovedTo, record.Name)
		}
	default:
		r.takeTurn(record)
		r.takeCompaction(record)
	}
}

// takeShell finds out whether the last ! command comes with the note that it gets no reply. The
// note lies just before the command, and the output just after it.
func (r *tailReader) takeShell(record Record) {
	const commandAndOutput = 2
	switch {
	case r.pastShell, record.Kind == Other:
	case record.Kind == Shell && r.shellRecords < commandAndOutput:
		r.shellRecords++
		r.ShellSince = cmp.Or(r.ShellSince, record.Time)
	case r.shellRecords == 0:
	case record.Kind == Caveat:
		r.ShellSince = time.Time{}
		r.pastShell = true
	default:
		r.pastShell = true
	}
}

func (r *tailReader) takeTurn(record Record) {
	switch {
	case r.turn.Kind != Other:
	case record.Kind == TurnEnd:
		r.ended = true // Whether it ended well is further back.
	case record.Kind != Request:
		r.turn = record
	case r.request.Kind != Request:
		r.request = record
		r.requestEnded = r.ended
	}
}

func (r *tailReader) takeCompaction(record Record) {
	switch {
	case r.JustCompacted(): // Only the last compaction counts.
	case record.Kind == Boundary:
		r.Boundary = record
	case record.Kind == IdleNotice:
		r.IdleNotice = true
	}
}

func (r *tailReader) takeReply(reply Record) {
	r.Reply = reply
	r.Requested = reply.Time
	// While the client is making the file, a quick reply can get there before its own prompt.
	if r.turn.Kind == Prompt && r.turn.UUID != "" && r.turn.Time.Before(reply.Time) {
		r.takeBeforeReply(r.turn)
		r.turn = Record{}
		r.chain = chain{}
	}
	r.takeTurn(reply)
	r.CacheLife = reply.CacheLife
	if reply.ReadCache && reply.CacheLife == 0 {
		r.repliesToRead = maxReplies
	}
}

func (r *tailReader) takeBeforeReply(record Record) {
	switch record.Kind {
	case Prompt, Aside, Caveat, Shell, Request:
		if !r.foundRequest && !record.Time.IsZero() {
			r.Requested = record.Time
			r.RequestRecorded = record.Kind == Request
			r.foundRequest = true
		}
	case Reply:
		if r.repliesToRead > 0 {
			r.CacheLife = record.CacheLife
			r.repliesToRead--
		}
		if r.CacheLife > 0 {
			r.repliesToRead = 0
		}
	default:
	}
}
