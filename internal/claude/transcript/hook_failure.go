package transcript

import (
	"bytes"
	"slices"
	"strings"
	"time"
)

// HookFailure is one run of a hook that went wrong. Its texts may hold secrets.
type HookFailure struct {
	Event   string
	Hook    string // Its command, prompt, URL or status message, where the client recorded one.
	Said    string // What the hook or the client said of it. It may have many lines.
	Status  int64  // Of the process, or of the HTTP reply.
	Timeout time.Duration
	Async   bool
	Blocked bool // Its status was that of a refusal, though it never got to decide.
}

// The attachments that can tell of a failure.
const (
	hookError     = "hook_non_blocking_error"
	hookCancelled = "hook_cancelled"
	hookBlocked   = "hook_blocking_error"
	hookAsync     = "async_hook_response"
)

const hookStopped = "hook_stopped_continuation"

const (
	refusalStatus = 2
	refusalMark   = " hook error: [" // In the result of a tool call that a hook refused.
)

// startFailures are what Python and the shells say as they exit with refusalStatus, having run nothing of a script.
var startFailures = []string{": can't open file '", ": 0: cannot open ", ": Syntax error: ", ": syntax error"}

// hookFields are the parts of a line that tell of a hook.
type hookFields struct {
	HookFailure
	attachment string
	timedOut   bool
	result     string // Of a tool call.
	isError    bool
}

// mayBeRefusal spares decoding the results of tools, which are most of a transcript.
func mayBeRefusal(line []byte) bool {
	const beforeContent = 512
	return bytes.Contains(line[:min(len(line), beforeContent)], []byte(refusalMark))
}

// attachment reads past the first member only for a Decoder of hooks: the rest are large, and
// written before the record's type.
func (d *Decoder) attachment(f *fields) {
	if d.hook != nil {
		d.members(d.attachmentField)
		return
	}
	d.members(func(key []byte) {
		f.StopsTurn = string(key) == "type" && d.text() == hookStopped && !f.Sidechain
		d.err = errUnwanted
	})
	d.err = errUnwanted
}

func (d *Decoder) attachmentField(key []byte) {
	h := d.hook
	switch string(key) {
	case "type":
		h.attachment = d.text()
		isWanted := slices.Contains([]string{hookError, hookCancelled, hookBlocked, hookAsync}, h.attachment)
		if d.err == nil && !isWanted {
			d.err = errUnwanted
		}
	case "hookEvent":
		h.Event = d.text()
	case "command":
		h.Hook = d.text()
	case "stderr":
		h.Said = d.text()
	case "blockingError": // A map, with its text under the same key.
		if d.json.PeekKind() == '{' {
			d.members(d.attachmentField)
		} else {
			h.Said = d.text()
		}
	case "exitCode":
		h.Status = d.count()
	case "timedOut":
		h.timedOut = d.flag()
	case "timeoutMs":
		h.Timeout = time.Duration(d.count()) * time.Millisecond
	default:
		d.value()
	}
}

func (d *Decoder) resultField(key []byte) {
	switch {
	case d.hook != nil && string(key) == "content":
		d.hook.result = d.text()
	case d.hook != nil && string(key) == "is_error":
		d.hook.isError = d.flag()
	default:
		d.value()
	}
}

// failure returns nil for a hook that did its job, as one does that refuses on purpose, or that the user interrupted.
func (h *hookFields) failure() *HookFailure {
	failure := h.HookFailure
	var failed bool
	switch h.attachment {
	case hookError:
		failed = true
	case hookCancelled:
		failed = h.timedOut
	case hookAsync:
		failure.Async = true
		failed = h.Status != 0 && (h.Status != refusalStatus || neverStarted(h.Said))
	case hookBlocked:
		failure.Blocked = true
		failure.Status = refusalStatus
		failed = neverStarted(h.Said)
	default:
		failure = readRefusal(h.result)
		failed = h.isError && failure.Event != "" && neverStarted(failure.Said)
	}
	if !failed {
		return nil
	}
	failure.trim()
	return &failure
}

// readRefusal reads "EVENT:TOOL hook error: [COMMAND]: TEXT".
func readRefusal(result string) HookFailure {
	name, rest, _ := strings.Cut(result, refusalMark)
	hook, said, isWhole := strings.Cut(rest, "]: ")
	if !isWhole || strings.Contains(name, " ") {
		return HookFailure{}
	}
	event, _, _ := strings.Cut(name, ":")
	return HookFailure{Event: event, Hook: hook, Said: said, Status: refusalStatus, Blocked: true}
}

// neverStarted goes by who speaks, since a hook that checks scripts may pass on the same words about one of those.
func neverStarted(said string) bool {
	if strings.HasPrefix(said, "[") {
		_, said, _ = strings.Cut(said, "]: ")
	}
	line, _, _ := strings.Cut(said, "\n")
	speaker, _, _ := strings.Cut(line, ": ")
	program := speaker[strings.LastIndexAny(speaker, `/\`)+1:]
	isInterpreter := program == "sh" || program == "bash" || strings.HasPrefix(strings.ToLower(program), "python")
	says := func(words string) bool { return strings.Contains(line, words) }
	return isInterpreter && slices.ContainsFunc(startFailures, says)
}

// trim removes the client's own opening words, and takes an HTTP hook's URL from them.
func (f *HookFailure) trim() {
	openings := []string{"Failed with non-blocking status code: ", "Failed to run: ", "[" + f.Hook + "]: "}
	for _, opening := range openings {
		f.Said = strings.TrimPrefix(f.Said, opening)
	}
	if f.Said == "No stderr output" {
		f.Said = ""
	}
	status, url, hasURL := strings.Cut(f.Said, " from ")
	if hasURL && f.Hook == "" && strings.HasPrefix(status, "HTTP ") && strings.HasPrefix(url, "http") {
		f.Hook = url
		f.Said = status
	}
}
