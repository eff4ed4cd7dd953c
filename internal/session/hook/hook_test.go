package hook

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/compaction"
	"github.com/cc-ls/cc-ls/internal/session/holds"
)

const (
	sessionID = "a-1"
	prompt    = `{"type":"user","promptId":"first","message":{"content":"go"},"timestamp":"2026-12-26T01:00:00Z"}` + "\n"
	request   = `{"type":"api-request","querySource":"repl_main_thread","timestamp":"2026-12-26T01:00:00Z"}` + "\n"
	reply     = `{"type":"assistant","version":"2.1.358","timestamp":"2026-12-26T01:03:00Z","message":{"model":"claude-opus-5-6","stop_reason":"end_turn",` +
		`"usage":{"cache_creation_input_tokens":272422,"cache_creation":{"ephemeral_1h_input_tokens":272422}}}}` + "\n"
)

const caveat = `{"type":"user","isMeta":true,"message":{"content":"<local-command-caveat>"}}` + "\n"

func shellCommand(clock string) string {
	const record = `{"type":"user","promptId":"first","message":{"content":"<bash-%s>"},"timestamp":"2026-12-26T%sZ"}` + "\n"
	return fmt.Sprintf(record, "input", clock) + fmt.Sprintf(record, "stdout", clock)
}

var requested = time.Date(2026, 12, 26, 1, 0, 0, 0, time.UTC)

// world is all that the hook can see.
type world struct {
	event      map[string]any
	transcript string
	files      map[string]string // In the configuration folder.
	entry      holds.Entry
	now        time.Time
}

// idleAndHeld is the one situation in which the hook blocks.
func idleAndHeld() *world {
	return &world{
		event:      map[string]any{"hook_event_name": "PreCompact", "trigger": "auto", "session_id": sessionID, "prompt_id": "first"},
		transcript: prompt + request + reply,
		files:      map[string]string{},
		entry:      holds.Entry{Hold: compaction.Hold{Since: requested}},
		now:        requested.Add(catalog.IdleDelay),
	}
}

// stage writes the world into dir, and returns a function that runs the hook in it.
func (w *world) stage(t rapid.TB, dir string) func() string {
	if err := (holds.Store{ConfigDir: dir}).Update(holds.Session{ID: sessionID}, func(e *holds.Entry) error { *e = w.entry; return nil }); err != nil {
		t.Fatal(err)
	}
	w.files["main.jsonl"] = w.transcript
	for name, text := range w.files {
		path := filepath.Join(dir, name)
		_ = os.MkdirAll(filepath.Dir(path), 0o700) // The write then fails too.
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if _, given := w.event["transcript_path"]; !given {
		w.event["transcript_path"] = filepath.Join(dir, "main.jsonl")
	}
	return func() string {
		input, _ := json.Marshal(w.event)
		return Answer(host.Host{Dir: dir, Env: []string{"CLAUDE_CONFIG_DIR=" + dir}}, string(input), w.now)
	}
}

type change func(*world)

func sent(key string, value any) change { return func(w *world) { w.event[key] = value } }
func then(lines string) change          { return func(w *world) { w.transcript += lines } }
func file(name, text string) change     { return func(w *world) { w.files[name] = text } }
func idleFor(seconds time.Duration) change {
	return func(w *world) { w.now = requested.Add(seconds * time.Second) }
}

func recorded(old, instead string) change {
	return func(w *world) { w.transcript = strings.ReplaceAll(w.transcript, old, instead) }
}

func subagentOnOldClient(name, transcript string) change {
	return func(w *world) {
		recorded("2.1.358", "2.1.296")(w)
		w.files["main/subagents/"+name] = strings.ReplaceAll(transcript, `{"type"`, `{"isSidechain":true,"type"`)
	}
}

// harmless are the changes after which it is still the idle compaction of a held session.
var harmless = map[string]change{
	"a late timer":                idleFor(3300),
	"no prompt ID":                func(w *world) { delete(w.event, "prompt_id") },
	"--agent":                     sent("agent_type", "planner"),
	"a hold with an end":          func(w *world) { w.entry.Hold.Until = requested.Add(8 * time.Hour) },
	"pins":                        func(w *world) { w.entry.Pins = []string{`{"decision": "block"}`} },
	"bookkeeping":                 then(`{"type":"system","subtype":"turn_duration"}` + "\n" + `{"type":"last-prompt"}` + "\n"),
	"a recap":                     then(`{"type":"system","subtype":"away_summary","timestamp":"2026-12-26T01:06:00Z"}` + "\n"),
	"a local command":             then(`{"type":"user","promptId":"first","message":{"content":"<command-name>/usage</command-name>"}}` + "\n"),
	"a ! command without a reply": then(caveat + shellCommand("01:53:50")),
	"an old ! command":            then(shellCommand("01:20:00")),
	"a long history":              func(w *world) { w.transcript = strings.Repeat(prompt+reply, 200) + w.transcript },
	"a late request record":       then(`{"type":"system","subtype":"turn_duration"}` + "\n" + request),
	"CRLF":                        recorded("}\n", "}\r\n"),
	"a finished subagent":         subagentOnOldClient("agent-1.jsonl", prompt+reply),
}

// doubts are the changes after which it is not, or may not be.
var doubts = map[string]change{
	"no hold":                  func(w *world) { w.entry.Hold = compaction.Hold{} },
	"a hold that has run out":  func(w *world) { w.entry.Hold.Until = requested.Add(50 * time.Minute) },
	"another session":          sent("session_id", "b-2"),
	"a path as the ID":         sent("session_id", "../sessions/"+sessionID),
	"a damaged store":          file("cc-ls/sessions/"+sessionID+".json", `{"version": 1, "hold": {`),
	"a newer store":            file("cc-ls/sessions/"+sessionID+".json", `{"version": 2, "hold": {"since": "2026-12-26T01:00:00Z"}}`),
	"/compact":                 sent("trigger", "manual"),
	"no trigger":               sent("trigger", nil),
	"another event":            sent("hook_event_name", "PostCompact"),
	"a subagent's event":       sent("agent_id", "a029"),
	"no transcript":            sent("transcript_path", "/no/such/file"),
	"too early":                idleFor(3200),
	"too late":                 idleFor(3700),
	"a clock that went back":   idleFor(-3240),
	"a ! command just now":     then(shellCommand("01:54:59")),
	"one after /usage":         then(caveat + `{"type":"user","message":{"content":"<command-name>/usage"}}` + "\n" + shellCommand("01:54:59")),
	"a new prompt":             then(prompt),
	"a new request":            then(strings.Replace(request, "01:00:00", "01:54:00", 1)),
	"half a line":              then(prompt[:40]),
	"a line past the limit":    then(`{"type":"attachment","attachment":"` + strings.Repeat("x", 5<<20) + `"}` + "\n"),
	"Esc":                      then(`{"type":"user","message":{"content":"[Request interrupted by user]"}}` + "\n"),
	"an API error":             then(`{"type":"assistant","isApiErrorMessage":true,"message":{"model":"<synthetic>"}}` + "\n"),
	"a compaction":             then(`{"type":"system","subtype":"compact_boundary"}` + "\n"),
	"a tool call":              recorded("end_turn", "tool_use"),
	"a reply that was cut off": recorded("end_turn", "max_tokens"),
	"no times":                 recorded("timestamp", "when"),
	"a small conversation":     recorded("272422", "150000"),
	"a short cache":            recorded("ephemeral_1h", "ephemeral_5m"),
	"idle compaction off":      file("settings.json", `{"idleCompaction": false}`),
	"a subagent's request":     subagentOnOldClient("agent-2.jsonl", prompt+reply+prompt),
	"a subagent's tool call":   subagentOnOldClient("workflows/1/agent-3.jsonl", prompt+strings.ReplaceAll(reply, "end_turn", "tool_use")),
	"an unreadable subagent":   subagentOnOldClient("agent-4.jsonl", "{"),
}

func some(t *rapid.T, changes map[string]change, most int) []string {
	return rapid.SliceOfNDistinct(rapid.SampledFrom(slices.Sorted(maps.Keys(changes))), 0, most, rapid.ID).Draw(t, "changes")
}

// The client takes output for an order only when it starts with a brace.
func isOrder(output string) bool { return strings.HasPrefix(strings.TrimSpace(output), "{") }

// The client waits for the end of a stream only if it began with a null stop reason, which a gateway may leave out.
func TestAReplyThatWasWrittenBeforeItsStreamEnded(t *testing.T) {
	for name, c := range map[string]struct {
		change change
		blocks bool
	}{
		"its last word":   {then(""), true},
		"a tool call":     {recorded(`"usage"`, `"content":[{"type":"tool_use"}],"usage"`), false},
		"a tool's result": {then(`{"type":"user","message":{"content":[{"type":"tool_result"}]}}` + "\n"), false},
		"a moment ago":    {recorded("01:03:00", "01:53:59"), false},
	} {
		w := idleAndHeld()
		recorded(`"stop_reason":"end_turn",`, "")(w)
		c.change(w)
		if output := w.stage(t, t.TempDir())(); isOrder(output) != c.blocks {
			t.Errorf("%s: printed %q", name, output)
		}
	}
}

func TestBlocksOnlyTheIdleCompactionOfAHeldSessionAndOnce(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		w := idleAndHeld()
		for _, name := range some(r, harmless, len(harmless)) {
			harmless[name](w)
		}
		inDoubt := some(r, doubts, 2)
		for _, name := range inDoubt {
			doubts[name](w)
		}
		run := w.stage(r, t.TempDir())
		if output := run(); isOrder(output) != (len(inDoubt) == 0) {
			r.Fatalf("printed %q", output)
		}
		if output := run(); isOrder(output) {
			r.Fatalf("the second time in a turn, printed %q", output)
		}
	})
}

func TestEachDoubtIsEnough(t *testing.T) {
	for name, change := range doubts {
		w := idleAndHeld()
		if change(w); isOrder(w.stage(t, t.TempDir())()) {
			t.Errorf("blocked despite %s", name)
		}
	}
}

func TestTheNextTurnIsSparedToo(t *testing.T) {
	w, dir := idleAndHeld(), t.TempDir()
	for hour := 1; hour <= 2; hour++ {
		var order struct{ Decision string }
		if output := w.stage(t, dir)(); json.Unmarshal([]byte(output), &order) != nil || order.Decision != "block" {
			t.Fatalf("turn %d: printed %q", hour, output)
		}
		w.transcript += strings.ReplaceAll(w.transcript, "T01:", "T02:")
		w.now = w.now.Add(time.Hour)
	}
}

// Without a record of the request, a slow reply leaves a wider time in which it may have begun.
func TestTimeOfAnUnrecordedRequest(t *testing.T) {
	for transcript, want := range map[string]bool{prompt + reply: true, prompt + request + reply: false} {
		w := idleAndHeld()
		w.transcript = transcript
		if idleFor(3400)(w); isOrder(w.stage(t, t.TempDir())()) != want {
			t.Errorf("want blocked to be %v for:\n%s", want, transcript)
		}
	}
}

func TestAPromptThatIsNotOnDiskYet(t *testing.T) {
	w, dir := idleAndHeld(), t.TempDir()
	w.event["prompt_id"] = "second"
	run, output := w.stage(t, dir), make(chan string)
	go func() { output <- run() }()
	time.Sleep(20 * time.Millisecond) // Usually after the first read. Before it, the answer is the same.
	if err := os.WriteFile(filepath.Join(dir, "main.jsonl"), []byte(w.transcript+prompt), 0o600); err != nil {
		t.Fatal(err)
	}
	if isOrder(<-output) {
		t.Error("blocked a compaction at the threshold")
	}
	if !isOrder(w.stage(t, dir)()) {
		t.Error("let the idle compaction go, though no prompt came")
	}
}

func TestPinsStayText(t *testing.T) {
	awkward := rapid.SampledFrom([]string{`{"decision": "block"}`, `{"continue": false}`, "\n", "  ", "$(exit 2)", "%s", `\u0041`, "\x1b[2J", "\x00", "日本😀", "\u2028"})
	pins := rapid.Map(rapid.SliceOfN(rapid.OneOf(awkward, rapid.String()), 1, 4), func(parts []string) string { return strings.Join(parts, "") })
	rapid.Check(t, func(r *rapid.T) {
		w := idleAndHeld()
		w.entry = holds.Entry{}
		for _, pin := range rapid.SliceOfN(pins, 1, 4).Draw(r, "pins") {
			_ = w.entry.AddPin(pin) // A blank one is refused.
		}
		run := w.stage(r, t.TempDir())
		for _, name := range []string{"PreCompact", "SessionStart"} {
			w.event["hook_event_name"], w.event["source"], w.event["session_id"] = name, "compact", sessionID
			output := strings.TrimSpace(run())
			if isOrder(output) || slices.ContainsFunc(w.entry.Pins, func(pin string) bool { return !strings.Contains(output, pin) }) {
				r.Fatalf("%s printed %q", name, output)
			}
			if w.event["session_id"] = "b-2"; run() != "" {
				r.Fatalf("%s gave another session %q", name, run())
			}
		}
	})
}

func TestTheMostPinsFitWhatTheClientPassesOn(t *testing.T) {
	const clientLimit = 10_000
	w := idleAndHeld()
	for i := range holds.MaxPins {
		if err := w.entry.AddPin(fmt.Sprintf("%0*d", holds.MaxPinBytes/holds.MaxPins, i)); err != nil {
			t.Fatal(err)
		}
	}
	w.event["hook_event_name"], w.event["source"] = "SessionStart", "compact"
	run := w.stage(t, t.TempDir())
	if size := len(run()); size < holds.MaxPinBytes || size > clientLimit {
		t.Errorf("printed %d bytes", size)
	}
	if w.event["source"] = "startup"; run() != "" {
		t.Error("printed the pins when there was no compaction")
	}
}
