package transcript

import (
	"bytes"
	"errors"
	"slices"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
)

var (
	errNotRecord = errors.New("not a JSON object")
	errUnwanted  = errors.New("record not wanted")
)

// Decoder turns lines into records. It walks tokens, since that can stop as soon as a line
// shows its type: most of a transcript's bytes are in records that nobody here needs.
type Decoder struct {
	types     []string    // The values of "type" to read to the end.
	hook      *hookFields // Of the line in hand. Nil unless failures of hooks are wanted.
	isRefusal bool        // The line may be one, which makes it wanted whatever its type.
	line      bytes.Buffer
	json      jsontext.Decoder
	err       error
}

var everyType = []string{"assistant", "system", "user", "api-request", "custom-title", "continued-in", "last-prompt"}

// NewDecoder returns a Decoder for every Kind.
func NewDecoder() *Decoder { return &Decoder{types: everyType} }

// Decode reads one line, and reports whether that is whole. A line that is not wanted gives a
// record of kind Other, which has at most its Parent and StopsTurn.
func (d *Decoder) Decode(line []byte) (Record, bool) {
	line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte(source.BOM)))
	if len(line) == 0 {
		return Record{}, true
	}
	d.line = *bytes.NewBuffer(line)
	d.err = nil
	d.json.Reset(&d.line, jsontree.AsJavaScript...)
	if d.json.PeekKind() != '{' {
		d.err = errNotRecord
	}
	if d.hook != nil {
		*d.hook = hookFields{}
		d.isRefusal = mayBeRefusal(line)
	}
	var f fields
	d.members(func(key []byte) { d.field(&f, key) })
	if d.err != nil {
		return Record{Parent: f.Parent, StopsTurn: f.StopsTurn}, d.unwanted() && line[len(line)-1] == '}'
	}
	record := f.record()
	if d.hook != nil && (d.isRefusal || d.hook.attachment != "") {
		record.Failure = d.hook.failure()
	}
	if record.Failure != nil {
		record.Kind = HookFailed
	}
	return record, true
}

// unwanted reports whether the last line was left because of its type.
func (d *Decoder) unwanted() bool { return errors.Is(d.err, errUnwanted) }

func (d *Decoder) field(f *fields, key []byte) {
	switch string(key) {
	case "type":
		f.recordType = d.text()
		if d.err == nil && !d.isRefusal && !slices.Contains(d.types, f.recordType) {
			d.err = errUnwanted
		}
	case "attachment":
		d.attachment(f)
	case "uuid":
		f.UUID = d.text()
	case "parentUuid":
		f.Parent = d.text()
	case "timestamp":
		f.Time, _ = time.Parse(time.RFC3339, d.text())
	case "cwd":
		f.Dir = d.text()
	case "version":
		f.Version = d.text()
	case "isSidechain":
		f.Sidechain = d.flag()
	case "forkedFrom":
		d.members(func(key []byte) { d.originField(f, key) })
	case "message":
		d.members(func(key []byte) { d.messageField(f, key) })
	case "compactMetadata":
		d.members(func(key []byte) { d.compactionField(f, key) })
	default:
		d.kindField(f, key)
	}
}

// kindField reads a member that only some kinds of record have.
func (d *Decoder) kindField(f *fields, key []byte) {
	switch string(key) {
	case "subtype":
		f.subtype = d.text()
	case "content":
		d.content(f)
	case "customTitle", "continuedInSessionId":
		f.Name = d.text()
	case "tag":
		f.tag = d.text()
	case "promptId":
		f.PromptID = d.text()
	case "requestedModel":
		f.AskedModel = d.text()
	case "querySource":
		f.querySource = d.text()
	case "isMeta", "isCompactSummary":
		f.generated = d.flag() || f.generated
	case "isApiErrorMessage":
		f.failed = d.flag()
	case "leafUuid":
		f.leaf = d.text()
	case "rewound":
		f.rewound = d.flag()
	default:
		d.value()
	}
}

func (d *Decoder) originField(f *fields, key []byte) {
	if string(key) == "sessionId" {
		f.CopiedFrom = d.text()
	} else {
		d.value()
	}
}

func (d *Decoder) messageField(f *fields, key []byte) {
	switch string(key) {
	case "id":
		f.ID = d.text()
	case "model":
		f.Model = d.text()
	case "stop_reason":
		reason := string(d.value())
		f.CallsTool = reason == `"tool_use"` || f.CallsTool
		f.EndsTurn = reason == `"end_turn"`
		f.hasStopReason = true
	case "content":
		d.content(f)
	case "usage":
		f.Usage = d.usage()
	default:
		d.value()
	}
}

func (d *Decoder) compactionField(f *fields, key []byte) {
	switch string(key) {
	case "trigger":
		f.Manual = d.text() == "manual"
	case "preTokens":
		f.Before = d.count()
	case "postTokens":
		f.After = d.count()
	case "durationMs":
		f.Took = time.Duration(d.count()) * time.Millisecond
	case "precomputed":
		f.Prepared = d.flag()
	default:
		d.value()
	}
}

// content reads either text or a list of blocks.
func (d *Decoder) content(f *fields) {
	if d.json.PeekKind() != '[' {
		f.open(d.value())
		return
	}
	d.items(func() {
		d.members(func(key []byte) { d.blockField(f, key) })
	})
}

func (d *Decoder) blockField(f *fields, key []byte) {
	switch string(key) {
	case "type":
		block := string(d.value())
		f.CallsTool = block == `"tool_use"` || f.CallsTool
		f.hasResult = block == `"tool_result"` || f.hasResult
	case "text":
		f.open(d.value())
	default:
		d.resultField(key)
	}
}

// open keeps enough of the record's first text to recognise the client's own markers.
func (f *fields) open(text jsontext.Value) {
	const enough = 96
	if f.opening == "" && text.Kind() == '"' {
		f.opening = string(text[1:min(len(text), enough)])
	}
}
