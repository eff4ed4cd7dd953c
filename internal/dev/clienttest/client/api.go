package client

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync"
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

// content is the text of a string or of a list of blocks.
type content string

func (c *content) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, (*string)(c))
	}
	var blocks []struct{ Text string }
	err := json.Unmarshal(data, &blocks)
	for _, block := range blocks {
		*c += content(block.Text + "\n")
	}
	return err
}

// Text returns the system prompt and every message.
func (r Request) Text() string {
	parts := []string{string(r.System)}
	for _, message := range r.Messages {
		parts = append(parts, string(message.Content))
	}
	return strings.Join(parts, "\n")
}

// WantsSummary reports whether the request is a compaction's.
func (r Request) WantsSummary() bool {
	for _, message := range r.Messages {
		if message.Role != "assistant" && strings.Contains(string(message.Content), "<summary>") {
			return true
		}
	}
	return false
}

// Reply is the mock's answer: a call of a tool, or else text that ends the turn.
type Reply struct {
	Tokens int64  // The size of the context that it reports.
	Model  string // What it calls the model, if not what the request does.
	Tool   string
	Input  map[string]any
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
	switch vertex := vertexPath.FindStringSubmatch(r.URL.Path); {
	case bedrock != nil:
		request.Model, request.Stream = bedrock[1], strings.HasSuffix(r.URL.Path, "-stream")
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
	for _, event := range events(request, a.answer(request), a.replies) {
		data, _ := json.Marshal(event) // Maps of plain values.
		if bedrock != nil {
			_, _ = w.Write(bedrockFrame(data))
		} else {
			fmt.Fprintf(w, "event: %s\ndata: %s\n\n", event["type"], data)
		}
	}
}

func events(request Request, reply Reply, serial int) []object {
	block, delta, stop := object{"type": "text", "text": ""}, object{"type": "text_delta", "text": "Done."}, "end_turn"
	switch {
	case request.WantsSummary():
		delta["text"] = "<summary>Nothing happened.</summary>"
	case reply.Tool != "":
		input, _ := json.Marshal(reply.Input)
		block = object{"type": "tool_use", "id": fmt.Sprint("toolu_", serial), "name": reply.Tool, "input": object{}}
		delta, stop = object{"type": "input_json_delta", "partial_json": string(input)}, "tool_use"
	}
	// All but one token each way are written to the one-hour cache, as in a long session.
	cached := max(reply.Tokens-2, 0)
	usage := object{
		"input_tokens": 1, "output_tokens": 1, "cache_read_input_tokens": 0, "cache_creation_input_tokens": cached,
		"cache_creation": object{"ephemeral_1h_input_tokens": cached, "ephemeral_5m_input_tokens": 0},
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
