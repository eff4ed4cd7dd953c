package status

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/compaction"
	"github.com/cc-ls/cc-ls/internal/session/holds"
	"github.com/cc-ls/cc-ls/internal/session/registry"
)

var lastTurn = time.Date(2026, 12, 26, 1, 0, 0, 0, time.UTC)

// turn is a prompt and its reply, whose UUID is its size in thousands.
func turn(thousands string) string {
	return `{"type":"user","message":{"content":"go"},"timestamp":"2026-12-26T01:00:00Z"}
{"type":"assistant","uuid":"` + thousands + `","timestamp":"2026-12-26T01:00:00Z","message":{"id":"` + thousands + `","model":"claude-opus-5-6",` +
		`"stop_reason":"end_turn","usage":{"input_tokens":` + thousands + `000,"cache_creation":{"ephemeral_1h_input_tokens":1}}}}
`
}

func TestWhatHasHappenedSinceTheLastTurn(t *testing.T) {
	said := func(parent, text string) string {
		return `{"parentUuid":"` + parent + `","type":"user","timestamp":"2026-12-26T01:05:00Z","message":{"content":"` + text + `"}}` + "\n"
	}
	picked := func(name string) string { return said("340", "<local-command-stdout>Set model to "+name+" and saved") }
	const counting, waiting = compaction.IdleCounting, compaction.IdleWaiting
	later := lastTurn.Add(5 * time.Minute)
	for name, c := range map[string]struct {
		records string
		process registry.Record
		want    compaction.IdleState
		tokens  int64
		unsure  bool
	}{
		"nothing":                   {"", registry.Record{Status: "idle", StatusSince: lastTurn}, counting, 340_000, false},
		"a dialog":                  {"", registry.Record{Status: "idle", StatusSince: later}, counting, 340_000, true},
		"a recorded command":        {said("340", "<command-name>/usage"), registry.Record{Status: "idle", StatusSince: later}, counting, 340_000, false},
		"a command after a rewind":  {said("18", "<command-name>/usage"), registry.Record{}, waiting, 18_000, false},
		"a parent that was lost":    {said("lost", "<command-name>/usage"), registry.Record{}, counting, 340_000, false},
		"an editor's rewind":        {`{"type":"last-prompt","leafUuid":"18","rewound":true}`, registry.Record{}, waiting, 18_000, false},
		"a rewind to the start":     {`{"type":"last-prompt","leafUuid":null,"rewound":true}`, registry.Record{}, waiting, 0, false},
		"another model":             {picked("`Sonnet 5.6`"), registry.Record{}, waiting, 340_000, false},
		"another model, in bold":    {picked(`\u001b[1mSonnet 5.5 (1M context)\u001b[22m`), registry.Record{}, waiting, 340_000, false},
		"a switch that is undone":   {picked("`Sonnet 5.6`") + picked("`Opus 5.6`"), registry.Record{}, counting, 340_000, false},
		"a model that we can't say": {picked("`Opus in plan mode`"), registry.Record{}, counting, 340_000, true},
		"a ! command":               {said("340", "<bash-input>ls") + said("", "<bash-stdout>"), registry.Record{}, counting, 340_000, false},
		"/resume in the process":    {"", registry.Record{Switched: later}, waiting, 340_000, false},
		"a move to the background":  {"", registry.Record{Background: true}, compaction.IdleUnsupported, 340_000, false},
	} {
		tail := tailOf(t, []byte(turn("18")+turn("340")+c.records))
		s := inferred(compaction.Config{Version: catalog.Newest}, c.process, tail, lastTurn.Add(10*time.Minute))
		if s.Idle.State != c.want || s.Tokens != c.tokens || s.Unsure() != c.unsure || s.Idle.InFlight {
			t.Errorf("%s: got %+v, %d tokens, and the doubt %q", name, s.Idle, s.Tokens, s.Doubt)
		}
	}
}

func TestABranchOfACompactedSessionIsCompacted(t *testing.T) {
	const boundary = `{"type":"system","subtype":"compact_boundary","timestamp":"2026-12-26T01:05:00Z"}` + "\n"
	prompt, reply, _ := strings.Cut(turn("340"), "\n")
	branch := strings.ReplaceAll(prompt+"\n"+boundary+reply, `{"type"`, `{"forkedFrom":{"sessionId":"a"},"type"`)
	s := inferred(compaction.Config{Version: catalog.Newest}, registry.Record{}, tailOf(t, []byte(branch)), lastTurn.Add(10*time.Minute))
	if s.Tokens != 0 || s.Idle.State != compaction.IdleWaiting || s.Compacted.Time.IsZero() {
		t.Errorf("got %d tokens and %+v", s.Tokens, s.Idle)
	}
}

func TestASleepMakesOnlyItsOwnCountdownUnsure(t *testing.T) {
	dir := t.TempDir()
	session := holds.Session{ID: "a", Transcript: filepath.Join(dir, "a.jsonl")}
	if err := os.WriteFile(session.Transcript, []byte(turn("340")), 0o600); err != nil {
		t.Fatal(err)
	}
	defer func(saved func() time.Duration) { slept = saved }(slept)
	isUnsure := func(inAll time.Duration, minute time.Duration) bool {
		slept = func() time.Duration { return inAll }
		observer := NewObserver(host.Host{Env: []string{"CLAUDE_CONFIG_DIR=" + dir}})
		s := observer.Observe(Subject{Session: session}, lastTurn.Add(minute*time.Minute))
		return s.Unsure()
	}
	isUnsure(time.Hour, -30)
	if isUnsure(time.Hour, 10) {
		t.Error("a sleep that had ended before the turn counts")
	}
	if !isUnsure(70*time.Minute, 20) || !isUnsure(70*time.Minute, 30) {
		t.Error("a sleep during the countdown doesn't count")
	}
}
