package hook

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/session/holds"
)

// project has sessions side by side, each pinned with its own ID unless that starts with "plain".
type project struct {
	*testing.T
	store holds.Store
}

func newProject(t *testing.T, transcripts map[string]string) project {
	p := project{t, holds.Store{ConfigDir: t.TempDir()}}
	// The pins come first, since a branch gets none that are added later.
	for id := range transcripts {
		if id == "new" || strings.HasPrefix(id, "plain") {
			continue
		}
		if err := p.store.Update(p.session(id), func(e *holds.Entry) error { return e.AddPin("of " + id) }); err != nil {
			t.Fatal(err)
		}
	}
	for id, text := range transcripts {
		session := p.session(id)
		_ = os.MkdirAll(filepath.Dir(session.Transcript), 0o700) // The write then fails too.
		if err := os.WriteFile(session.Transcript, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return p
}

func (p project) session(id string) holds.Session {
	return holds.Session{ID: id, Transcript: filepath.Join(p.store.ConfigDir, "projects", "-app", id+".jsonl")}
}

// answer runs the hook a minute after the usual reply.
func (p project) answer(id string, event map[string]any) string {
	event["session_id"] = id
	event["transcript_path"] = p.session(id).Transcript
	input, _ := json.Marshal(event)
	h := host.Host{Env: []string{"CLAUDE_CONFIG_DIR=" + p.store.ConfigDir}}
	return Answer(h, string(input), requested.Add(4*time.Minute))
}

func TestAForkGetsThePinsOfItsOriginal(t *testing.T) {
	const usual = prompt + reply
	named := func(name string) string { return usual + `{"type":"custom-title","customTitle":"` + name + `"}` + "\n" }
	earlier := strings.ReplaceAll(usual, "01:03:00", "00:03:00")
	smaller := strings.ReplaceAll(usual, "272422", "100000")
	compacted := smaller + `{"type":"system","subtype":"compact_boundary","compactMetadata":{"postTokens":272422}}` + "\n"
	for name, c := range map[string]struct {
		transcripts map[string]string
		want        string
	}{
		"by its last reply":       {map[string]string{"a": usual, "b": earlier, "c": smaller}, "of a"},
		"just after a compaction": {map[string]string{"a": compacted, "b": earlier}, "of a"},
		"one that has no pins":    {map[string]string{"plain": usual, "b": earlier}, ""},
		"none that fits":          {map[string]string{"a": strings.ReplaceAll(earlier, "272422", "9")}, ""},
		"by its name":             {map[string]string{"a": usual, "b": named("work"), "c": named("play")}, "of b"},
		"by the trail of /branch": {map[string]string{"a": usual, "b": earlier, "new": `{"type":"user","forkedFrom":{"sessionId":"b"}}`}, "of b"},
		"by the trail of a move":  {map[string]string{"a": usual, "b": earlier + `{"type":"continued-in","continuedInSessionId":"new"}`}, "of b"},
	} {
		p := newProject(t, c.transcripts)
		said := p.answer("new", map[string]any{
			"hook_event_name": "SessionStart", "source": "fork",
			"context_tokens": 272422, "seconds_since_last_response": 59, "session_title": "work-memoized-puzzle",
		})
		entry, err := p.store.Read(holds.Session{ID: "new"})
		if got := strings.Join(entry.Pins, ""); got != c.want || err != nil || said != "" {
			t.Errorf("%s: got %q, %v, and printed %q", name, got, err, said)
		}
	}
}

func TestTheUserIsToldOnceWhatClearLeavesBehind(t *testing.T) {
	p := newProject(t, map[string]string{"a": prompt, "plain": prompt})
	start := func() string {
		return p.answer("new", map[string]any{"hook_event_name": "SessionStart", "source": "clear"})
	}
	p.answer("plain", map[string]any{"hook_event_name": "SessionEnd", "reason": "clear"})
	p.answer("a", map[string]any{"hook_event_name": "SessionEnd", "reason": "resume"})
	if said := start(); said != "" {
		t.Errorf("with nothing lost, printed %q", said)
	}
	p.answer("a", map[string]any{"hook_event_name": "SessionEnd", "reason": "clear"})
	var order map[string]string
	said := start()
	if json.Unmarshal([]byte(said), &order) != nil || len(order) != 1 || !strings.Contains(order["systemMessage"], `"of a"`) {
		t.Errorf("printed %q", said)
	}
	if said := start(); said != "" {
		t.Errorf("the second time, printed %q", said)
	}
}
