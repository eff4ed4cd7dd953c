package statusline

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite testdata/lines.golden")

type change func(*scene)

func later(seconds int64) change { return func(s *scene) { s.Now += seconds } }

func sent(path string, value any) change {
	return func(s *scene) {
		if section, key, nested := strings.Cut(path, "."); nested {
			s.Stdin[section].(map[string]any)[key] = value
		} else {
			s.Stdin[path] = value
		}
	}
}

func sized(tokens, percent int) change {
	return func(s *scene) {
		sent("context_window.total_input_tokens", tokens)(s)
		sent("context_window.used_percentage", percent)(s)
		if s.Stdin["prompt_cache"] != nil {
			sent("prompt_cache.recache_tokens_if_cold", tokens)(s)
		}
	}
}

func file(scope, text string) change {
	return func(s *scene) { s.Settings = map[string]json.RawMessage{scope: []byte(text)} }
}

func then(records ...string) change {
	return func(s *scene) {
		for _, record := range records {
			s.Transcript = append(s.Transcript, []byte(record))
		}
	}
}

// Each situation is a captured one, or a captured one with changes.
func TestLines(t *testing.T) {
	const (
		counting     = "ten-minutes@2.1.358"
		prompt       = `{"type":"user","message":{"content":"go on"},"timestamp":"2026-12-25T20:29:00Z"}`
		caveat       = `{"type":"user","isMeta":true,"message":{"content":"<local-command-caveat>"}}`
		shellCommand = `{"type":"user","message":{"content":"<bash-input>ls</bash-input>"},"timestamp":"2026-12-25T20:29:00Z"}`
		afterAuto    = "after-ordinary-auto-compaction@2.1.358"
		oldClient    = "first-prompt-cache@2.1.251"
		gateway      = `{"env": {"ANTHROPIC_BASE_URL": "https://gateway.example"}}`
		pickModel    = `{"type":"user","message":{"content":"<command-name>/model</command-name>"}}`
	)
	situations := []struct {
		name, from string
		changes    []change
	}{
		{"counting", counting, nil},
		{"counting, last minutes", "after-recap-late@2.1.358", nil},
		{"counting, last seconds", "last-minute@2.1.358", nil},
		{"counting, server flag", "counting@2.1.296", nil},
		{"due", "summary-in-flight@2.1.358", nil},
		{"due, server flag", "counting@2.1.296", []change{later(2400)}},
		{"skipped", "summary-in-flight@2.1.358", []change{later(200)}},
		{"compacted", "just-compacted@2.1.358", nil},
		{"cold", "skipped-then-expired@2.1.358", nil},
		{"below the minimum", "small-first-turn@2.1.358", nil},
		{"short cache", "five-minute-cache@2.1.358", nil},
		{"short cache, expired", "five-minute-cache-expired@2.1.358", nil},
		{"idle compaction off", "setting-off@2.1.358", nil},
		{"all compaction off", "auto-compact-off@2.1.358", nil},
		{"off in the state file", counting, []change{file("state", `{"autoCompactEnabled": false}`)}},
		{"off in a rejected file", counting, []change{file("user", `{"idleCompaction": false,}`)}},
		{"unsupported", "first-prompt-cache@2.1.251", nil},
		{"unsupported, no cache figures", "no-prompt-cache@2.1.250", nil},
		{"rewound", counting, []change{sent("context_window.total_input_tokens", 210_000), sent("context_window.used_percentage", 53)}},
		{"rewound past a compaction", counting, []change{sent("context_window.total_input_tokens", 340_000), sent("context_window.used_percentage", 85)}},
		{"a ! command without a reply", counting, []change{then(caveat, shellCommand)}},
		{"a ! command that may get one", counting, []change{then(shellCommand)}},
		{"fresh start", "fresh-start@2.1.358", nil},
		{"resumed", "resumed@2.1.358", nil},
		{"resumed near the threshold", "resumed@2.1.358", []change{sized(350_000, 35)}},
		{"resumed past the threshold", "resumed@2.1.358", []change{sized(369_000, 37)}},
		{"resumed the next day", "resumed@2.1.358", []change{later(86_400)}},
		{"resumed on another model", "resumed@2.1.358", []change{sent("model.id", "claude-opus-5-6")}},
		{"after an auto-compaction", afterAuto, nil},
		{"after an auto-compaction and a prompt", afterAuto, []change{then(prompt)}},
		{"full again after an auto-compaction", afterAuto, []change{file("user", "{}"), sized(272_422, 68)}},
		{"gateway", "gateway-alias-no-countdown", nil},
		{"gateway, model switched", "gateway-alias-no-countdown", []change{sent("model.id", "team-small")}},
		{"gateway, old client", oldClient, []change{file("user", gateway), sent("model.id", "team-large")}},
		{"gateway, old client, model switched", oldClient, []change{file("user", gateway), sent("model.id", "team-large"), then(pickModel)}},
		{"old client, model switched", oldClient, []change{sent("model.id", "team-large")}},
		{"advisor", "advisor-payload", nil},
		{"after /compact", "after-manual-compact@2.1.358", nil},
		{"after /compact, stale payload", "after-manual-compact@2.1.358", []change{sized(150_000, 38)}},
		{"no usage, stale totals", counting, []change{sent("context_window.current_usage", nil)}},
		{"model switched", "model-switched@2.1.358", nil},
		{"interrupted", "interrupted-turn@2.1.358", nil},
		{"turn in flight", "summary-in-flight@2.1.358", []change{then(prompt)}},
		{"turn given up without a record", "summary-in-flight@2.1.358", []change{then(prompt), later(3600)}},
		{"small window, old client", "counting@2.1.296", []change{sized(110_000, 11), file("user", `{"autoCompactWindow": 150000}`)}},
		{"past the threshold", counting, []change{sized(380_000, 95)}},
		{"unknown model", "ten-minutes-no-transcript@2.1.358", []change{sized(120_000, 12), sent("model.id", "new-model")}},
		{"model without a threshold", "model-1m-suffix@2.1.358", nil},
		{"account without the 400K default", counting, []change{sized(272_422, 27)}},
		{"window from a launch flag", counting, []change{sized(272_422, 54)}},
		{"window too coarse to tell", counting, []change{sized(18_000, 4)}},
		{"smaller context than the model's", "counting@2.1.296", []change{sized(100_000, 50), sent("context_window.context_window_size", 200_000)}},
	}
	marks := strings.NewReplacer(string(notable), "<yellow>", string(urgent), "<red>", reset, "</>")
	var got strings.Builder
	for _, situation := range situations {
		all := scenes(t)
		s := all[slices.IndexFunc(all, func(s scene) bool { return s.Name == situation.from })]
		for _, change := range situation.changes {
			change(&s)
		}
		show := s.stage(t)
		fmt.Fprintf(&got, "%s\n  %s\n", situation.name, marks.Replace(show(Options{})))
		for _, columns := range []string{"50", "24"} {
			fmt.Fprintf(&got, "  %s\n", show(Options{Env: []string{"NO_COLOR=1", "COLUMNS=" + columns}}))
		}
	}
	if *update {
		write(t, "testdata/lines.golden", []byte(got.String()))
	}
	if want, _ := os.ReadFile("testdata/lines.golden"); got.String() != string(want) {
		t.Errorf("the lines differ from testdata/lines.golden; run with -update, and read the diff")
	}
}
