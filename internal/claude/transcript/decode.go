package transcript

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/cc-ls/cc-ls/internal/base/source"
)

var (
	errNotRecord = errors.New("not a JSON object")
	errUnwanted  = errors.New("record not wanted")
)

// decoder turns lines into records. It walks tokens, since that can stop as soon as a line
// shows its type: most of a transcript's bytes are in records that nobody here needs.
type decoder struct {
	types []string // The values of "type" to read to the end.
	line  bytes.Buffer
	json  jsontext.Decoder
	err   error
}

// fields are the parts of a line that decide its Kind.
type fields struct {
	Record
	recordType, subtype, tag, uuid, querySource string
	opening                                     string // The start of the first text.
	generated, failed, hasResult                bool
}

// decode reads one line. A whole line that is not wanted gives a record of kind Other.
func (d *decoder) decode(line []byte) (Record, bool) {
	line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte(source.BOM)))
	if len(line) == 0 {
		return Record{}, true
	}
	d.line, d.err = *bytes.NewBuffer(line), nil
	d.json.Reset(&d.line, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	if d.json.PeekKind() != '{' {
		d.err = errNotRecord
	}
	var f fields
	d.members(func(key []byte) { d.field(&f, key) })
	if d.err != nil {
		return Record{}, d.unwanted() && line[len(line)-1] == '}'
	}
	switch f.Kind = f.kind(); f.Kind {
	case Boundary:
		f.ID = f.uuid
	case Prompt:
		f.FromUser = !f.hasResult && !f.opens("<task-notification>")
	default:
	}
	return f.Record, true
}

// unwanted reports whether the last line was left because of its type.
func (d *decoder) unwanted() bool { return errors.Is(d.err, errUnwanted) }

func (d *decoder) field(f *fields, key []byte) {
	switch string(key) {
	case "type":
		if f.recordType = d.text(); d.err == nil && !slices.Contains(d.types, f.recordType) {
			d.err = errUnwanted
		}
	case "attachment": // Large, and written before the record's type.
		d.err = errUnwanted
	case "subtype":
		f.subtype = d.text()
	case "customTitle":
		f.Name = d.text()
	case "tag":
		f.tag = d.text()
	case "uuid":
		f.uuid = d.text()
	case "timestamp":
		f.Time, _ = time.Parse(time.RFC3339, d.text())
	case "promptId":
		f.PromptID = d.text()
	case "cwd":
		f.Dir = d.text()
	case "version":
		f.Version = d.text()
	case "requestedModel":
		f.AskedModel = d.text()
	case "querySource":
		f.querySource = d.text()
	case "isSidechain":
		f.Sidechain = d.flag()
	case "isMeta", "isCompactSummary":
		f.generated = d.flag() || f.generated
	case "isApiErrorMessage":
		f.failed = d.flag()
	case "content":
		d.content(f)
	case "message":
		d.members(func(key []byte) { d.messageField(f, key) })
	case "compactMetadata":
		d.members(func(key []byte) { d.compactionField(f, key) })
	default:
		d.value()
	}
}

func (d *decoder) messageField(f *fields, key []byte) {
	switch string(key) {
	case "id":
		f.ID = d.text()
	case "model":
		f.Model = d.text()
	case "stop_reason":
		reason := string(d.value())
		f.CallsTool, f.EndsTurn = reason == `"tool_use"` || f.CallsTool, reason == `"end_turn"`
	case "content":
		d.content(f)
	case "usage":
		f.Usage = d.usage()
	default:
		d.value()
	}
}

func (d *decoder) compactionField(f *fields, key []byte) {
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
func (d *decoder) content(f *fields) {
	if d.json.PeekKind() != '[' {
		f.open(d.value())
		return
	}
	d.items(func() {
		d.members(func(key []byte) {
			switch string(key) {
			case "type":
				block := string(d.value())
				f.CallsTool, f.hasResult = block == `"tool_use"` || f.CallsTool, block == `"tool_result"` || f.hasResult
			case "text":
				f.open(d.value())
			default:
				d.value()
			}
		})
	})
}

// open keeps enough of the record's first text to recognise the client's own markers.
func (f *fields) open(text jsontext.Value) {
	const enough = 48
	if f.opening == "" && text.Kind() == '"' {
		f.opening = string(text[1:min(len(text), enough)])
	}
}

func (f *fields) opens(marker string) bool { return strings.HasPrefix(f.opening, marker) }

func (f *fields) kind() Kind {
	switch f.recordType {
	case "assistant":
		switch {
		case f.failed:
			return TurnBreak
		case f.Model != "<synthetic>":
			return Reply
		}
	case "user":
		switch {
		case f.opens("[Request interrupted by user"):
			return TurnBreak
		case f.opens("<command-name>/model<"):
			return ModelPick
		// A command that the client handles itself opens with its name; one for the model doesn't.
		case !f.generated && !f.opens("<command-name>") && !f.opens("<local-command-"):
			return Prompt
		}
		return Aside
	case "custom-title":
		return Renamed
	case "api-request":
		if strings.HasPrefix(f.querySource, "repl_main_thread") || f.querySource == "sdk" {
			return Request
		}
	case "system":
		switch {
		case f.subtype == "compact_boundary":
			return Boundary
		case f.subtype == "turn_duration":
			return TurnEnd
		case f.subtype == "informational" && f.tellsOfIdleCompaction():
			return IdleNotice
		case f.subtype == "informational" && f.tellsOfSaving():
			return SavingNotice
		}
	}
	return Other
}

// tellsOfIdleCompaction also goes by the words, since the first releases have no tag. The second
// wording is that of an editor's session, whose summary waits for the next prompt.
func (f *fields) tellsOfIdleCompaction() bool {
	return f.tag == "compacted_while_away" || f.opens("Compacted while idle") || f.opens("Compacted using a summary written while")
}

func (f *fields) tellsOfSaving() bool {
	return f.opens("Compacted because the prompt cache expired") || f.opens("Resumed from a summary")
}
