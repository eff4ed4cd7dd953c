package client

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"
)

// Request is what the client sent to the Messages API.
type Request struct {
	Model    string
	Stream   bool
	System   content
	Messages []struct {
		Role    string
		Content content
	}
	Tools []struct{ Name string }
}

// content is a string or a list of blocks.
type content struct {
	text   string
	blocks []string // As JSON, without the marks for the cache, which move with each request.
	marked bool     // It had such a mark.
}

func (c *content) UnmarshalJSON(data []byte) error {
	var blocks []object
	if data[0] == '"' {
		data = fmt.Appendf(nil, `[{"type": "text", "text": %s}]`, data)
	}
	err := json.Unmarshal(data, &blocks)
	for _, block := range blocks {
		text, _ := block["text"].(string)
		c.text += text + "\n"
		c.marked = c.marked || block["cache_control"] != nil
		delete(block, "cache_control")
		written, _ := json.Marshal(block) // It was JSON just now.
		c.blocks = append(c.blocks, string(written))
	}
	return err
}

// Equal reports whether two contents have the same blocks.
func (c content) Equal(other content) bool { return slices.Equal(c.blocks, other.blocks) }

// Blocks returns each block of each message, after its role.
func (r Request) Blocks() []string {
	var blocks []string
	for _, message := range r.Messages {
		for _, block := range message.Content.blocks {
			blocks = append(blocks, message.Role+" "+block)
		}
	}
	return blocks
}

// LastText returns the text of all that follows the last reply.
func (r Request) LastText() string {
	text := ""
	for _, message := range r.Messages {
		text += message.Content.text
		if message.Role == "assistant" {
			text = ""
		}
	}
	return text
}

// IsAside reports whether the conversation won't go on from this request, as it doesn't from /btw or
// a recap. The client then caches nothing of what follows the last reply.
func (r Request) IsAside() bool {
	cached := false
	for _, message := range r.Messages {
		cached = cached || message.Content.marked
		if message.Role == "assistant" {
			cached = false
		}
	}
	return !cached
}

// Text returns the system prompt and every message.
func (r Request) Text() string {
	parts := []string{r.System.text}
	for _, message := range r.Messages {
		parts = append(parts, message.Content.text)
	}
	return strings.Join(parts, "\n")
}

// WantsSummary reports whether the request is a compaction's.
func (r Request) WantsSummary() bool {
	for _, message := range r.Messages {
		if message.Role != "assistant" && strings.Contains(message.Content.text, "<summary>") {
			return true
		}
	}
	return false
}

// Reply is the mock's answer: a call of a tool, or else text that ends the turn.
type Reply struct {
	Tokens int64  // The size of the context that it reports.
	Model  string // What it calls the model, if not what the request does.
	Cached bool   // It read the context from the prompt cache, and wrote nothing there.
	Tool   string
	Input  map[string]any
	Lag    time.Duration // Between its last block and the end of its stream, which opens with no stop reason.
}

// api is the mock. It answers one request at a time.
type api struct {
	mutex   sync.Mutex
	answer  func(Request) Reply
	replies int
}

type object = map[string]any

func (a *api) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var request Request
	bedrock := bedrockPath.FindStringSubmatch(r.URL.Path)
	vertex := vertexPath.FindStringSubmatch(r.URL.Path)
	switch {
	case bedrock != nil:
		request.Model = bedrock[1]
		request.Stream = strings.HasSuffix(r.URL.Path, "-stream")
	case vertex != nil:
		request.Model = vertex[1]
	case r.URL.Path != "/v1/messages":
		http.NotFound(w, r)
		return
	}
	if err := json.NewDecoder(r.Body).Decode(&request); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.replies++
	if !request.Stream && r.URL.Path != "/v1/messages" { // The client tests its access to a model.
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(events(request, Reply{}, a.replies)[0]["message"])
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	if bedrock != nil {
		w.Header().Set("Content-Type", "application/vnd.amazon.eventstream")
	}
	reply := a.answer(request)
	for _, event := range events(request, reply, a.replies) {
		if event["type"] == "message_delta" && reply.Lag > 0 {
			_ = http.NewResponseController(w).Flush() // A client that has gone needs no reply.
			time.Sleep(reply.Lag)
		}
		data, _ := json.Marshal(event) // Maps of plain values.
		if bedrock != nil {
			_, _ = w.Write(bedrockFrame(data))
		} else {
			fmt.Fprintf(w, "event: %s\ndata: %s\n\n", event["type"], data)
		}
	}
}

func events(request Request, reply Reply, serial int) []object {
	block := object{"type": "text", "text": ""}
	delta := object{"type": "text_delta", "text": "Done."}
	stop := "end_turn"
	switch {
	case request.WantsSummary():
		delta["text"] = "<summary>Nothing happened.</summary>"
	case reply.Tool != "":
		input, _ := json.Marshal(reply.Input)
		block = object{"type": "tool_use", "id": fmt.Sprint("toolu_", serial), "name": reply.Tool, "input": object{}}
		delta = object{"type": "input_json_delta", "partial_json": string(input)}
		stop = "tool_use"
	}
	// All but one token each way are written to the one-hour cache, as in a long session.
	cached := max(reply.Tokens-2, 0)
	usage := object{
		"input_tokens": 1, "output_tokens": 1, "cache_read_input_tokens": 0, "cache_creation_input_tokens": cached,
		"cache_creation": object{"ephemeral_1h_input_tokens": cached, "ephemeral_5m_input_tokens": 0},
	}
	if reply.Cached {
		usage = object{"input_tokens": 1, "output_tokens": 1, "cache_read_input_tokens": cached}
	}
	return []object{
		{"type": "message_start", "message": object{
			"id": fmt.Sprint("msg_", serial), "type": "message", "role": "assistant",
			"model": cmp.Or(reply.Model, request.Model), "content": []any{}, "usage": usage,
		}},
		{"type": "content_block_start", "index": 0, "content_block": block},
		{"type": "content_block_delta", "index": 0, "delta": delta},
		{"type": "content_block_stop", "index": 0},
		{"type": "message_delta", "delta": object{"stop_reason": stop}, "usage": usage},
		{"type": "message_stop"},
	}
}
