// Package transcript reads the JSONL files in which Claude Code records its conversations.
// It keeps counts, times, kinds, names and what a failed hook said, and never any conversation text.
package transcript

import "time"

// Kind is what a record tells.
type Kind uint8

// The kinds of record. The format is the client's own and grows, so most records are Other.
const (
	Other        Kind = iota
	Prompt            // A prompt or a tool result, which the client sends to the model.
	Aside             // Written in the user's name by the client. It may or may not start a request.
	Caveat            // Says that the command after it gets no reply.
	Shell             // A ! command or its output. It may or may not start a request.
	ModelPick         // The user ran /model, or what that answered.
	Request           // The start of a request of the main conversation.
	Reply             // One content block of a reply. The blocks of a reply share an ID.
	TurnEnd           // The client's note that a turn is over.
	TurnBreak         // Esc or an API error.
	Boundary          // A compaction.
	IdleNotice        // Marks the last Boundary as an idle compaction.
	SavingNotice      // Marks the last Boundary as made on coming back, to save resending a cold conversation.
	Renamed           // The user has named the session.
	Moved             // The conversation goes on under another ID.
	Rewind            // An editor's client has gone back to Parent. A terminal's records nothing.
	HookFailed        // Only a Scanner of hooks tells of these.
)

// Record is one line of a transcript.
type Record struct {
	Kind         Kind
	Time         time.Time
	UUID, Parent string // A copy keeps its UUID.
	CopiedFrom   string // The session that /branch or cc-ls undo copied it from.
	Dir          string // The client's working folder.
	Version      string // Of the client.
	Sidechain    bool   // It belongs to a subagent.

	// Of a Prompt.
	PromptID string // Of a command too. The client gives its hooks the same.
	FromUser bool   // Neither a tool's result nor the news of a background task. A Shell record is too.
	IsResult bool   // A tool's.

	// StopsTurn is of an Other record: a hook of the main conversation has answered "continue": false.
	StopsTurn bool

	// Of a Reply.
	Usage
	ID         string // The message's.
	Model      string // As the API named it. A gateway may name another than was asked for.
	AskedModel string // Old clients don't record it. Of a ModelPick, the model that it names, if any.
	CallsTool  bool
	EndsTurn   bool
	Early      bool // It has no stop reason: behind some gateways, the client writes it before its stream ends.

	// Of a Boundary.
	Manual        bool
	Before, After int64 // Tokens. Zero when not recorded.
	Took          time.Duration
	Prepared      bool // The summary had been written beforehand.

	// Of Renamed, the name. Of Moved, the new ID.
	Name string

	Failure *HookFailure // Of HookFailed.
}
