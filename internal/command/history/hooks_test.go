package history

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/host"
)

func readHooks(t *testing.T, config string, since time.Time) *HookReport {
	t.Helper()
	h := host.Host{Dir: t.TempDir(), Env: []string{"CLAUDE_CONFIG_DIR=" + config}}
	report, err := ReadHooks(h, Query{All: true, Since: since})
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// The records are those of 2.1.358: a session, its subagent, and a fork that repeats the session's past.
func TestHooksOfARealSession(t *testing.T) {
	config, _ := filepath.Abs("testdata/hooks")
	report := readHooks(t, config, time.Time{})
	var got []string
	for _, h := range report.Hooks {
		got = append(got, fmt.Sprintf("%s|%s|guard %t|blocked %t|%d|%s", h.Event, h.Hook, h.Guard, h.Blocked, h.Failures, h.Reason))
	}
	for _, want := range []string{
		"PreToolUse|./missing.sh|guard true|blocked false|2|status 127: /bin/sh: 1: ./missing.sh: not found",
		"PreToolUse|sleep 5|guard true|blocked false|2|timed out after 1s",
		"PreToolUse|http://127.0.0.1:36305/fail?token=***|guard true|blocked false|2|HTTP 500",
		"PreToolUse|python3 gone.py|guard true|blocked true|1|status 2: python3: can't open file " +
			"'/home/user/project/gone.py': [Errno 2] No such file or directory",
		"PreToolUse||guard false|blocked false|2|status 5: as",
		"SubagentStop|exit 6|guard false|blocked false|1|status 6, with no message",
		"SessionStart|echo two >&2; exit 2|guard false|blocked false|2|status 2: two",
		"UserPromptSubmit|echo 'bad token hunter2hunter2' >&2; API_TOKEN=*** false|guard false|blocked false|2|bad token ***",
	} {
		if !slices.Contains(got, want) {
			t.Errorf("no %s", want)
		}
	}
	text := report.Text(time.UTC)
	listsARefusal := strings.Contains(text, "lint says no")
	if listsARefusal || !report.Hooks[0].Guard || !strings.HasSuffix(text, "\n23 hooks failed in 2 sessions.\n") {
		t.Errorf("got\n%s", text)
	}
}

func TestHookFailures(t *testing.T) {
	const failed = `"type":"hook_non_blocking_error","exitCode":1,`
	const refused = `"type":"hook_blocking_error","blockingError":{"command":"x","blockingError":`
	for attachment, want := range map[string]string{
		failed + `"stderr":"Traceback:\n  File \"a\"\nOSError: no path\n"`: "OSError: no path",
		failed + `"stderr":"\u001b[2Jgone\r\nmore"`:                        `\x1b[2Jgone`,
		failed + `"stderr":"curl -H 'Authorization: Bearer a1b2c3d4e5f6'"`: "curl -H 'Authorization: Bearer ***'",
		failed + `"stderr":"\u001b[1;31mTOKEN\u001b[0m=a1b2c3"`:            "TOKEN=***",
		refused + `"[x]: /bin/sh: 1: Syntax error: end of file"}`:          "status 2: /bin/sh: 1: Syntax error: end of file",
		refused + `"[x]: deploy.sh: line 3: syntax error near fi"}`:        "",
		`"type":"hook_cancelled"`:                                          "",
		`"type":"async_hook_response","exitCode":0`:                        "",
	} {
		w := newWorld(t)
		line := fmt.Sprintf(`{"attachment":{%s,"hookEvent":"Stop"},"type":"attachment","uuid":"1","timestamp":%q}`,
			attachment, ran.Format(time.RFC3339))
		w.write(w.place(w.project, "a.jsonl"), line)
		config := filepath.Join(w.home, ".claude")
		_, rest, _ := strings.Cut(readHooks(t, config, ran).Text(time.UTC), "Why: ")
		got, _, _ := strings.Cut(rest, "\n")
		if got != want {
			t.Errorf("%s: got %q, want %q", attachment, got, want)
		}
		if later := readHooks(t, config, ran.Add(time.Second)); len(later.Hooks) > 0 {
			t.Errorf("%s is listed after --since", attachment)
		}
	}
}
