package status

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/compaction"
	"github.com/cc-ls/cc-ls/internal/claude/transcript"
	"github.com/cc-ls/cc-ls/internal/session/registry"
)

func tailOf(t *testing.T, text []byte) *transcript.Tail {
	path := filepath.Join(t.TempDir(), "session.jsonl")
	if err := os.WriteFile(path, text, 0o644); err != nil {
		t.Fatal(err)
	}
	return transcript.ReadTail(path)
}

func inferred(config compaction.Config, process registry.Record, tail *transcript.Tail, now time.Time) *State {
	return judge(config, Subject{Process: process}, tail, now)
}

func read(t *testing.T, path string) []byte {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

// capture is a row of the status line's table.
type capture struct {
	Name, Client  string
	Now           int64
	Settings, Env map[string]any
	Transcript    []json.RawMessage
	Want          struct {
		Tokens  *int64  `json:"context.tokens"`
		Percent *int64  `json:"context.percent"`
		State   string  `json:"idle.state"`
		Left    []int64 `json:"idle.secondsLeft"`
	}
}

// The captured sessions that run on default settings are judged again, without their payloads.
func TestTranscriptAloneAgreesWithTheClient(t *testing.T) {
	// In the last of these, the mock reported more tokens than the context holds.
	onlyInThePayload := map[string]bool{"model-switched": true, "opusplan-in-plan-mode": true, "over-the-window": true}
	table := append(read(t, "../../../testdata/conformance/statusline.jsonl"), read(t, "../../../testdata/conformance/set-ups.jsonl")...)
	for line := range bytes.Lines(table) {
		var row capture
		if err := json.Unmarshal(line, &row); err != nil {
			t.Fatal(err)
		}
		name, _, _ := strings.Cut(row.Name, "@")
		if len(row.Transcript) > 0 && len(row.Settings)+len(row.Env) == 0 && !onlyInThePayload[name] {
			t.Run(row.Name, row.judge)
		}
	}
}

func (row capture) judge(t *testing.T) {
	var text []byte
	for _, record := range row.Transcript {
		text = append(append(text, record...), '\n')
	}
	version, _ := catalog.ParseVersion(row.Client)
	process := registry.Record{Entrypoint: "cli"}
	now := time.Unix(row.Now, 0)
	want := row.Want
	if strings.HasPrefix(row.Name, "resumed@") { // Its client shows a share of the whole context until it has a reply.
		process.Started = now
		want.Percent = nil
	}
	mock := []compaction.Setting{{Name: catalog.EnvBaseURL, Value: "http://127.0.0.1"}}
	s := inferred(compaction.Config{Version: version, Settings: mock}, process, tailOf(t, text), now)
	if want.State != "" && string(s.Idle.State) != want.State {
		t.Errorf("got %+v, want %s", s.Idle, want.State)
	}
	left := int64(s.Idle.Left.Seconds())
	if want.Left != nil && (left < want.Left[0]-10 || left > want.Left[1]) {
		t.Errorf("%d seconds are left, want %v", left, want.Left)
	}
	if (want.Tokens != nil && s.Tokens != *want.Tokens) || (want.Percent != nil && s.Percent != *want.Percent) {
		t.Errorf("got %d tokens, %d%%", s.Tokens, s.Percent)
	}
	if s.Trust == compaction.Exact {
		t.Error("an estimate passes for exact")
	}
}

func TestSessionOutsideATerminal(t *testing.T) {
	whole := read(t, "../../claude/transcript/testdata/idle-deferred-2.1.358.jsonl")
	away, _, _ := bytes.Cut(whole, []byte(`{"type":"queue-operation","operation":"enqueue","timestamp":"2026-12-26T10:01`))
	requested := time.Date(2026, 12, 26, 8, 58, 20, 811e6, time.UTC)
	for _, c := range []struct {
		entrypoint string
		version    catalog.Version
		minutes    time.Duration
		want       compaction.IdleState
		pending    bool
	}{
		{"claude-vscode", catalog.Newest, 10, compaction.IdleCounting, false},
		{"claude-vscode", catalog.Newest, 55, compaction.IdleDue, false},
		{"claude-vscode", catalog.Newest, 58, compaction.IdleDue, false},
		{"claude-vscode", catalog.Newest, 61, compaction.IdleCompacted, true},
		{"claude-desktop", catalog.Newest, 600, compaction.IdleCompacted, true},
		{"claude-vscode", catalog.FirstIdleCompaction, 10, compaction.IdleUnsupported, false},
		{"cli", catalog.Newest, 600, compaction.IdleCold, false},
		{"claude-code-github-action", catalog.Newest, 10, compaction.IdleUnsupported, false},
		{"sdk-ts", catalog.Newest, 10, compaction.IdleUnsupported, false},
	} {
		idle := c.minutes * time.Minute
		s := inferred(compaction.Config{Version: c.version}, registry.Record{Entrypoint: c.entrypoint}, tailOf(t, away), requested.Add(idle))
		if s.Idle.State != c.want || s.Idle.Pending != c.pending || (s.Idle.Left != 0 && s.Idle.Left != catalog.IdleDelay-idle) {
			t.Errorf("%s after %v: got %+v", c.entrypoint, idle, s.Idle)
		}
	}

	s := inferred(compaction.Config{Version: catalog.Newest}, registry.Record{Entrypoint: "claude-vscode"}, tailOf(t, whole), requested.Add(70*time.Minute))
	if s.Idle.State != compaction.IdleBelowMinimum || s.Compacted.Before != 272_423 {
		t.Errorf("after the next prompt: got %+v and %+v", s.Idle, s.Compacted)
	}
}
