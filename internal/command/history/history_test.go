package history

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/transcript"
)

const samples = "../../../examples/transcripts"

func TestRealTranscripts(t *testing.T) {
	config, _ := filepath.Abs(samples)
	report, err := Read(host.Host{Dir: t.TempDir(), Env: []string{"CLAUDE_CONFIG_DIR=" + config}}, Query{All: true})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range report.Compactions {
		got = append(got, fmt.Sprint(c.Session[:4], " ", c.Agent, " ", c.Kind, " ", c.Before, c.After, c.NextReply, c.Resume))
	}
	want := []string{
		"1111  manual 90000 926 25000 {0 0}",
		"1111  auto 370018 1126 30000 {0 0}",
		"2222 log-digger auto 120018 648 14000 {0 0}",
		"3333 log-digger auto 120040 627 14000 {0 0}",
		"a730  idle 272472 3064 19050 {19752 544944}",
	}
	if !slices.Equal(got, want) || report.Sessions != 4 || report.Subagents != 2 || report.UnreadableLines != 0 {
		t.Errorf("got %q in\n%s", got, report.Text(time.UTC))
	}
}

func TestResumeCost(t *testing.T) {
	for model, with := range map[string]int64{"claude-opus-5": 54_286, "claude-opus-5-6": 40_665, "claude-fable-5-2": 33_855} {
		if got := resumeCost(Compaction{Model: model, Before: 272_422, After: 13_522}); got != (ResumeCost{with, 544_844}) {
			t.Errorf("%s: got %+v", model, got)
		}
	}
}

var ran = time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)

// world is a home folder and a project, with transcripts made up to order.
type world struct {
	*testing.T
	home, project string
	paths         host.PathRules
}

func newWorld(t *testing.T) world {
	top, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	w := world{T: t, home: filepath.Join(top, "home"), project: filepath.Join(top, "my-app")}
	w.write(filepath.Join(w.project, ".git", "HEAD"), "")
	return w
}

func (w world) write(path, text string) {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		w.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		w.Fatal(err)
	}
}

func (w world) place(dir, name string) string {
	return filepath.Join(w.home, ".claude", "projects", transcript.FolderName(dir), name)
}

// records turns "100 auto:120 14" into a reply of 100K tokens, a compaction and another reply, a minute apart.
func records(dir, version, steps string) string {
	var out strings.Builder
	for i, step := range strings.Fields(steps) {
		fmt.Fprintf(&out, `{"cwd":%q,"version":%q,"timestamp":%q,`, dir, version, ran.Add(time.Duration(i)*time.Minute).Format(time.RFC3339))
		if trigger, before, compacts := strings.Cut(step, ":"); compacts {
			fmt.Fprintf(&out, `"type":"system","subtype":"compact_boundary","uuid":"%s","compactMetadata":{"trigger":%q,"preTokens":%s000}}`+"\n", step+version, trigger, before)
		} else {
			fmt.Fprintf(&out, `"type":"assistant","message":{"id":"%d","model":"claude-opus-5-5","usage":{"input_tokens":%s000}}}`+"\n", i, step)
		}
	}
	return out.String()
}

func (w world) read(query Query) *Report {
	report, err := Read(host.Host{Dir: w.project, Env: []string{"HOME=" + w.home, "USERPROFILE=" + w.home}, PathRules: w.paths}, query)
	if err != nil {
		w.Fatal(err)
	}
	return report
}

func TestVerdicts(t *testing.T) {
	const window = "autoCompactWindow: 150000"
	for name, c := range map[string]struct {
		key, settings string
		editedSince   bool
		runs          []string // Each a version and its steps.
		want          Verdict
		detail        string
	}{
		"compacted":          {key: window, runs: []string{"2.1.358 110 120 auto:120 14"}, want: TookEffect, detail: "117,000"},
		"small":              {key: window, runs: []string{"2.1.358 50 110"}, want: NeverReached},
		"ended on the line":  {key: window, runs: []string{"2.1.358 50 130"}, want: NeverReached, detail: "finished"},
		"old client":         {key: window, editedSince: true, runs: []string{"2.1.290 120 130"}, want: Passed, detail: "2.1.290 ignores"},
		"variable won":       {key: window, settings: `{"env": {"CLAUDE_CODE_AUTO_COMPACT_WINDOW": "500000"}}`, runs: []string{"2.1.300 120 130"}, want: Passed, detail: "CLAUDE_CODE_AUTO_COMPACT_WINDOW"},
		"compaction off":     {key: window, settings: `{"autoCompactEnabled": false}`, runs: []string{"2.1.358 120 130"}, want: Passed, detail: "autoCompactEnabled"},
		"compacted too late": {key: window, runs: []string{"2.1.358 120 370 auto:370 9"}, want: Passed, detail: "other settings"},
		"lowered since":      {key: window, editedSince: true, runs: []string{"2.1.358 120 130"}, want: ChangedSince},
		"raised since":       {key: window, editedSince: true, runs: []string{"2.1.358 70 auto:70 9"}, want: ChangedSince},
		"smaller setting":    {key: window, settings: `{"autoCompactWindow": 100000}`, runs: []string{"2.1.358 70 auto:70 9"}, want: NeverReached, detail: "100,000"},
		"cured by updating":  {key: window, runs: []string{"2.1.290 120 130", "2.1.358 9 120 auto:120 9", "2.1.358 1 2 3 4 5"}, want: TookEffect, detail: "1 earlier run"},
		"invalid window":     {key: "autoCompactWindow: 50000", runs: []string{"2.1.358 120 130"}, want: NoWindow},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			file := filepath.Join(w.project, ".claude", "agents", "any.md")
			w.write(file, "---\nname: digger\ndescription: Digs\n"+c.key+"\n---\n")
			w.write(filepath.Join(w.project, ".claude", "settings.json"), c.settings)
			edited := ran.Add(-time.Hour)
			if c.editedSince {
				edited = ran.Add(time.Hour)
			}
			if err := os.Chtimes(file, edited, edited); err != nil {
				t.Fatal(err)
			}
			for i, run := range c.runs {
				version, steps, _ := strings.Cut(run, " ")
				path := w.place(w.project, fmt.Sprintf("s/subagents/agent-%d", i))
				w.write(path+".jsonl", records(w.project, version, steps))
				w.write(path+".meta.json", `{"agentType": "digger"}`)
			}
			agents := w.read(Query{}).Agents
			if len(agents) != 1 || agents[0].Verdict != c.want || !strings.Contains(agents[0].Detail, c.detail) || agents[0].Runs != len(c.runs) {
				t.Errorf("got %+v, want %s with %q", agents, c.want, c.detail)
			}
		})
	}
}

func TestPicksTheProjectsSessions(t *testing.T) {
	w := newWorld(t)
	sub, namesake := filepath.Join(w.project, "web"), filepath.Join(filepath.Dir(w.project), "my", "app")
	w.write(w.place(w.project, "own.jsonl"), records(w.project, "", "9 auto:1"))
	w.write(w.place(w.project, "fork.jsonl"), strings.SplitAfter(records(w.project, "", "9 auto:1"), "\n")[1])
	w.write(w.place(sub, "sub.jsonl"), records(sub, "", "9 9 auto:2")+`{"type":"assis`)
	w.write(w.place(w.project, "moved.jsonl"), records("/old/place", "", "9 9 9 auto:3"))
	w.write(w.place(namesake, "namesake.jsonl"), records(namesake, "", "9 9 9 9 auto:4"))
	w.write(w.place(w.project+"2", "sibling.jsonl"), records(w.project+"2", "", "9 9 9 9 9 auto:5")+"garbage")

	for want, query := range map[string]Query{
		"own sub moved, 1":                  {},
		"own sub moved namesake sibling, 2": {All: true},
		"moved, 1":                          {Since: ran.Add(3 * time.Minute)},
	} {
		report := w.read(query)
		var sessions []string
		for _, c := range report.Compactions {
			sessions = append(sessions, c.Session)
		}
		if got := fmt.Sprint(strings.Join(sessions, " "), ", ", report.UnreadableLines); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestFindsASessionUnderAnotherSpelling(t *testing.T) {
	w := newWorld(t)
	top := filepath.Dir(w.project)
	w.project = filepath.Join(top, "İl Cafe\u0301")
	w.write(filepath.Join(w.project, ".git", "HEAD"), "")
	for name, dir := range map[string]string{"same": w.project, "case": filepath.Join(top, "İL cafe\u0301"), "accent": filepath.Join(top, "İl Caf\u00e9")} {
		w.write(w.place(dir, name+".jsonl"), records(dir, "", "9"))
	}
	for want, rules := range map[int]host.PathRules{2: host.WindowsPaths(), 3: host.MacPaths()} {
		w.paths = rules
		if got := w.read(Query{}).Sessions; got != want {
			t.Errorf("found %d sessions, want %d", got, want)
		}
	}
	if host.SamePath("a", "A") { // Here two of the folders have become one.
		return
	}
	w.paths = host.LinuxPaths()
	if got := w.read(Query{}).Sessions; got != 1 {
		t.Errorf("found %d sessions by the rules of Linux", got)
	}
}

func TestFindsAFolderWhoseNameWasCut(t *testing.T) {
	long := "/" + strings.Repeat("x", 300)
	if !(scope{root: long}).mayHold("-" + strings.Repeat("x", 199) + "-hash") {
		t.Error("a name that was cut is not found")
	}
}

func TestChartOfALongConversation(t *testing.T) {
	w := newWorld(t)
	var steps []string
	for i := range 300 {
		steps = append(steps, fmt.Sprint(20+i%200*7/4))
	}
	w.write(w.place(w.project, "long.jsonl"), records(w.project, "2.1.358", strings.Join(slices.Insert(steps, 200, "auto:368"), " ")))
	chart, err := w.read(Query{}).Chart("")
	if err != nil {
		t.Fatal(err)
	}
	const want = `
  367,000 │╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌▃▆█╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌
          │                          ▂▅████
          │                       ▂▄███████
          │                    ▁▄▇█████████
  245,000 │                  ▃▆████████████
          │               ▃▅███████████████               ▃
          │            ▂▅██████████████████            ▂▅██
          │         ▁▄▇████████████████████         ▁▄▇████
  123,000 │      ▁▄▇███████████████████████      ▁▄▇███████
          │   ▁▃▆██████████████████████████    ▃▆██████████
          │ ▃▅█████████████████████████████ ▃▅█████████████
          │████████████████████████████████████████████████
        0 └────────────────────────────────A───────────────
           Mar 1 12:00   13:27   14:17   15:08   15:58
`
	if got := chart.Text(60, time.UTC); !strings.Contains(got, want) {
		t.Errorf("got\n%s", got)
	}
}

func TestWhatIsCharted(t *testing.T) {
	w := newWorld(t)
	w.write(w.place(w.project, "old.jsonl"), records(w.project, "2.1.358", "9 auto:9"))
	w.write(w.place(w.project, "new.jsonl"), records(w.project, "2.1.358", "9 9 9"))
	for _, agent := range []string{"Explore", "gone"} {
		path := w.place(w.project, "new/subagents/agent-1"+agent)
		w.write(path+".jsonl", records(w.project, "2.1.358", "9 9 9 9 auto:120"))
		w.write(path+".meta.json", `{"agentType": "`+agent+`"}`)
	}
	report := w.read(Query{})
	for name, want := range map[string]string{
		"": "new  367000", "main": "new  367000", "ol": "old  367000", "Explore": "new Explore 367000", "gone": "new gone 0",
	} {
		chart, err := report.Chart(name)
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(chart.Session, " ", chart.Agent, " ", chart.CompactsAt); got != want {
			t.Errorf("%q: got %q, want %q", name, got, want)
		}
	}
}

func TestAnAgentHasOneVerdictWhereverItsSessionsStart(t *testing.T) {
	w := newWorld(t)
	w.write(filepath.Join(w.project, ".claude", "agents", "a.md"), "---\nname: digger\ndescription: Digs\n---\n")
	for _, dir := range []string{w.project, filepath.Join(w.project, "web")} {
		w.write(w.place(dir, "s/subagents/agent-1.jsonl"), records(dir, "2.1.358", "9"))
		w.write(w.place(dir, "s/subagents/agent-1.meta.json"), `{"agentType": "digger"}`)
	}
	if agents := w.read(Query{}).Agents; len(agents) != 1 || agents[0].Runs != 2 {
		t.Errorf("got %+v", agents)
	}
}

// copyOf marks records as /branch does.
func copyOf(records string) string {
	return strings.ReplaceAll(records, `{"cwd"`, `{"forkedFrom":{"sessionId":"original"},"cwd"`)
}

func TestABranchLeavesThePastAsItWas(t *testing.T) {
	w := newWorld(t)
	const notice = `{"cwd":"","type":"system","subtype":"informational","content":"Compacted while idle"}` + "\n"
	lines := strings.SplitAfter(records(w.project, "2.1.358", "9 272 auto:272 19"), "\n")
	original := w.place(w.project, "original.jsonl")
	w.write(original, lines[0]+lines[1]+lines[2]+notice+lines[3])
	run := records(w.project, "2.1.358", "120 auto:120")
	w.write(w.place(w.project, "original/subagents/agent-1.jsonl"), run)
	past := func() string {
		report := w.read(Query{})
		var events []string
		for _, c := range report.Compactions {
			events = append(events, fmt.Sprint(c.Session, " ", c.Kind, " ", c.NextReply, " ", c.Reason[:7]))
		}
		return fmt.Sprint(events, report.Sessions, report.Subagents)
	}
	before := past()

	// The branch has the kept reply after the compaction, and comes first by name.
	w.write(w.place(w.project, "branch.jsonl"), copyOf(lines[0]+lines[2]+lines[1]+notice+lines[3]))
	w.write(w.place(w.project, "branch/subagents/agent-1.jsonl"), run)
	if got := past(); got != before || !strings.Contains(got, "original idle 19000 idle 1 ") {
		t.Errorf("got %s, and had %s", got, before)
	}
	if err := os.Remove(original); err != nil {
		t.Fatal(err)
	}
	if got := past(); !strings.Contains(got, "branch idle 19000 idle 1 ") {
		t.Errorf("without the original: got %s", got)
	}
}

func TestASubagentsManyCompactionsAreOneRow(t *testing.T) {
	w := newWorld(t)
	w.write(w.place(w.project, "s.jsonl"), records(w.project, "2.1.358", "9 manual:1 9 manual:2 9 manual:3"))
	w.write(w.place(w.project, "s/subagents/agent-1.jsonl"), records(w.project, "2.1.358", "9 auto:120 9 auto:123 9 auto:121 9 auto:122"))
	report := w.read(Query{})
	text := report.Text(time.UTC)
	if len(report.Compactions) != 7 || strings.Count(text, " manual ") != 3 || strings.Count(text, " auto ") != 1 || !strings.Contains(text, "auto ×4  123,000") {
		t.Errorf("got\n%s", text)
	}
}

func TestParseSince(t *testing.T) {
	now := time.Date(2026, 3, 20, 12, 0, 0, 0, time.FixedZone("", 3600))
	for text, want := range map[string]string{
		"90m": "03-20 09:30", "7d": "03-13 11:00", "2w": "03-06 11:00", "2026-03-02": "03-01 23:00",
		"2026-03-02 08:00": "03-02 07:00", "2026-03-02T08:00:00Z": "03-02 08:00",
		"d": "", "7": "", "-1h": "", "01/02/2026": "",
	} {
		if got, err := ParseSince(text, now); (err != nil) != (want == "") || (err == nil && got.UTC().Format("01-02 15:04") != want) {
			t.Errorf("%s: got %v, %v", text, got, err)
		}
	}
}
