package history

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"
)

func TestReasons(t *testing.T) {
	const notice = `{"type":"system","subtype":"informational","content":"Compacted while idle"}` + "\n"
	for name, c := range map[string]struct{ steps, settings, old, new, then, want string }{
		"manual":          {steps: "90 manual:90", want: "on request"},
		"threshold":       {steps: "300 370 auto:370", want: "crossed 367,000"},
		"sooner":          {steps: "120 auto:120", want: "sooner than today's settings: a launch flag?"},
		"later":           {steps: "400 470 auto:470", want: "later than today's 367,000"},
		"late only once":  {steps: "400 470 auto:470 9 370 auto:370", want: "crossed 367,000"},
		"a setting":       {steps: "120 auto:120", settings: `{"autoCompactWindow": 150000}`, want: "crossed 117,000"},
		"off now":         {steps: "370 auto:370", settings: `{"autoCompactEnabled": false}`, want: "compaction is off in today's settings"},
		"no threshold":    {steps: "190 auto:199", old: "claude-opus-5-5", new: "claude-haiku-4-5", want: "filled the context"},
		"a gateway":       {steps: "370 auto:370", old: `"message":{`, new: `"requestedModel":"team-large[1m]","message":{`, want: "sooner than today's settings: a launch flag?"},
		"no reply before": {steps: "auto:370", want: "unknown: too little was recorded"},
		"a slow summary": {
			steps: "270 auto:270", old: `12:01:00Z","type":"system","subtype":"compact_boundary","uuid":"auto:2702.1.358","compactMetadata":{`,
			new: `12:56:00Z","type":"system","subtype":"compact_boundary","compactMetadata":{"durationMs":120000,`, then: notice, want: "idle 54 min",
		},
		"an expired cache":                    {steps: "270 auto:270", then: strings.Replace(notice, "while idle", "because the prompt cache expired", 1), want: "to save usage after a pause"},
		"a resume":                            {steps: "270 manual:270", then: strings.Replace(notice, "Compacted while idle", "Resumed from a summary", 1), want: "to save usage after a pause"},
		"a prepared summary at the threshold": {steps: "370 auto:370", old: `"trigger"`, new: `"precomputed":true,"trigger"`, want: "crossed 367,000"},
	} {
		w := newWorld(t)
		w.write(filepath.Join(w.project, ".claude", "settings.json"), c.settings)
		w.write(w.place(w.project, "s.jsonl"), strings.ReplaceAll(records(w.project, "2.1.358", c.steps), c.old, c.new)+c.then)
		if all := w.read(Query{}).Compactions; all[len(all)-1].Reason != c.want {
			t.Errorf("%s: got %q, want %q", name, all[len(all)-1].Reason, c.want)
		}
	}
}

func TestIdleCompactionOfAnEditorsSession(t *testing.T) {
	tagged, err := os.ReadFile("../../claude/transcript/testdata/idle-deferred-2.1.358.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{string(tagged), strings.ReplaceAll(string(tagged), `"tag":"compacted_while_away",`, "")} {
		w := newWorld(t)
		w.write(w.place(w.project, "s.jsonl"), text)
		got := w.read(Query{}).Compactions
		if len(got) != 1 || got[0].Kind != Idle || got[0].Reason != "idle 64 min, applied at the next prompt" || got[0].Resume.Without != 544_846 {
			t.Errorf("got %+v", got)
		}
	}
}

func TestAdvisorTurnCountsOnce(t *testing.T) {
	const pass = `{"type":"message","input_tokens":70000}`
	w := newWorld(t)
	w.write(filepath.Join(w.project, ".claude", "agents", "a.md"), "---\nname: digger\ndescription: Digs\nautoCompactWindow: 150000\n---\n")
	run := strings.Replace(records(w.project, "2.1.358", "140 71"), ":140000", `:140000,"iterations":[`+pass+`,{"type":"advisor_message","input_tokens":70000},`+pass+"]", 1)
	w.write(w.place(w.project, "s/subagents/agent-1.jsonl"), run)
	w.write(w.place(w.project, "s/subagents/agent-1.meta.json"), `{"agentType": "digger"}`)
	if got := w.read(Query{}).Agents; len(got) != 1 || got[0].Peak != 71_000 || got[0].Verdict != NeverReached {
		t.Errorf("got %+v", got)
	}
}

func TestSessionNames(t *testing.T) {
	w := newWorld(t)
	named := func(name string) string { return `{"type":"custom-title","customTitle":"` + name + `"}` + "\n" }
	w.write(w.place(w.project, "aaaa.jsonl"), named("draft")+records(w.project, "", "9 auto:1")+named("Auth bug"))
	w.write(w.place(w.project, "aaaa/subagents/agent-1.jsonl"), records(w.project, "", "9 9 auto:2"))
	w.write(w.place(w.project, "bbbb.jsonl"), records(w.project, "", "9 9 9 auto:3")+named("cc"))
	w.write(w.place(w.project, "cccc.jsonl"), records(w.project, "", "9 9 9 9 auto:4")+named(`twin\u001b`))
	w.write(w.place(w.project, "dddd.jsonl"), records(w.project, "", "9 9 9 9 9 auto:5")+named(`twin\u001b`))
	report := w.read(Query{})
	text := report.Text(time.UTC)
	for label, rows := range map[string]int{"Auth bug": 2, "draft": 0, "aaaa": 0, `twin\x1b (cccc)`: 1, `twin\x1b (dddd)`: 1} {
		if strings.Count(text, label) != rows {
			t.Errorf("want %d rows of %s in\n%s", rows, label, text)
		}
	}
	for name, want := range map[string]string{"auth bug": "aaaa", "aa": "aaaa", "cc": "bbbb", "ccc": "cccc", "twin\x1b": "dddd"} {
		if chart, err := report.Chart(name); err != nil || chart.Session != want || chart.Agent != "" {
			t.Errorf("%q: got %+v, %v", name, chart, err)
		}
	}
}

func TestAnOpenSessionGoesByTheNameThatTheClientDerived(t *testing.T) {
	w := newWorld(t)
	w.write(w.place(w.project, "aaaa.jsonl"), records(w.project, "", "9 auto:1"))
	w.write(w.place(w.project, "bbbb.jsonl"), records(w.project, "", "9 9 auto:2"))
	w.write(filepath.Join(w.home, ".claude", "sessions", strconv.Itoa(os.Getpid())+".json"), `{"sessionId": "aaaa", "name": "proj-6a"}`)
	report := w.read(Query{})
	if text := report.Text(time.UTC); !strings.Contains(text, "proj-6a") {
		t.Errorf("got\n%s", text)
	}
	if chart, err := report.Chart("proj-6a"); err != nil || chart.Session != "aaaa" {
		t.Errorf("got %+v, %v", chart, err)
	}
}
