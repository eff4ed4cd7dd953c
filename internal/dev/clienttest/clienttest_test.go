package clienttest

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/dev/clienttest/client"
)

// standIn returns a suite whose client is our own model, after a change to each file.
func standIn(change func(text string) string) (*suite, *strings.Builder) {
	out := new(strings.Builder)
	return &suite{
		Options: Options{Release: client.Release{Version: catalog.Newest}, Seed: 1, Files: 200, Out: out},
		load: func(files map[string]string) ([]client.Agent, error) {
			var agents []client.Agent
			for _, text := range files {
				if agent := predict(change(text), catalog.Newest); agent != (reading{}) {
					agents = append(agents, agent)
				}
			}
			return agents, nil
		},
	}, out
}

func TestComparePassesWhenBothSidesAgree(t *testing.T) {
	s, out := standIn(strings.Clone)
	if err := s.compare(); err != nil || !strings.Contains(out.String(), "200 of 200 files agree") {
		t.Errorf("%v\n%s", err, out)
	}
}

func TestCompareFailsAndPrintsASmallRow(t *testing.T) {
	s, out := standIn(func(text string) string { return strings.ReplaceAll(text, "\nmodel: haiku\n", "\n") })
	if err := s.compare(); err == nil {
		t.Fatalf("no failure:\n%s", out)
	}
	var row agentRow
	if err := json.Unmarshal([]byte(strings.Split(out.String(), "\n")[1]), &row); err != nil {
		t.Fatal(err)
	}
	if row.Outcome != "loads" || !strings.Contains(row.Text, "model: haiku") || len(row.Text) > 70 {
		t.Errorf("got %+v", row)
	}
}

func TestSkillsAreAskedForAgainWhileSomeAreMissing(t *testing.T) {
	files := map[string]string{".claude/commands/n00001x.md": "Work."}
	ours := map[string]skillReading{"n00001x": {Typed: "n00001x"}}
	for _, test := range []struct{ failures, calls, found int }{{0, 1, 1}, {2, 3, 1}, {100, skillTries, 0}} {
		s, _ := standIn(strings.Clone)
		calls := 0
		s.loadSkills = func(map[string]string) (client.Skills, error) {
			calls++
			if calls <= test.failures {
				return client.Skills{}, nil
			}
			return client.Skills{Menu: []client.Command{{Name: "n00001x"}}}, nil
		}
		if theirs, err := s.askSkills(files, ours); err != nil || calls != test.calls || len(theirs) != test.found {
			t.Errorf("%+v: got %v and %v after %d calls", test, theirs, err, calls)
		}
	}
}

func TestAgentWithoutItsSerialIsTraced(t *testing.T) {
	s, _ := standIn(func(text string) string { return strings.Replace(text, "n00002x", "lost", 1) })
	trials, err := s.try(slices.Repeat([]string{"---\nname: §\ndescription: d\n---\n"}, 5), true)
	misses := slices.DeleteFunc(trials, trial.agrees)
	if err != nil || len(misses) != 1 || misses[0].theirs.Name != "lost" {
		t.Errorf("got %+v, %v", misses, err)
	}
}

func TestReplayNamesTheRowsThatANewReleaseBreaks(t *testing.T) {
	s, out := standIn(func(text string) string { return strings.Replace(text, "name: row3", "", 1) })
	s.Release.Version = catalog.Newest + 1
	s.Tables = t.TempDir()
	for n, table := range agentTables {
		var rows strings.Builder
		for i := 3 * n; i < 3*n+3; i++ {
			fmt.Fprintf(&rows, `{"name": "row%d", "client": %q, "outcome": "ok", "path": "%[1]d.md", "text": "---\nname: row%[1]d\ndescription: d\n---"}`+"\n", i, catalog.Newest)
		}
		if err := os.WriteFile(filepath.Join(s.Tables, table), []byte(rows.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	err := s.replay()
	if want := "8 of 9 rows hold\n  row3: no longer \"ok\"\n"; err == nil || !strings.HasSuffix(out.String(), want) {
		t.Errorf("%v\n%s", err, out)
	}
}

func TestDriftGoesBothWays(t *testing.T) {
	s, _ := standIn(strings.Clone)
	lines := s.keys("export declare type AgentDefinition = {\n    /** a: b */\n    prompt: string;\n    budget?: number;\n    tools?: string[];\n};\ntype Other = {\n    x: 1;\n};").drift()
	if lines[0] != "keys: the catalog lacks budget" || !slices.Contains(lines, "keys: the client lacks maxTurns") ||
		slices.ContainsFunc(lines[1:], func(line string) bool { return strings.Contains(line, "catalog") || strings.HasSuffix(line, " tools") }) {
		t.Errorf("got %q", lines)
	}
	if lines := s.hookEvents("no such declaration").drift(); len(lines) != 1 || !strings.Contains(lines[0], "format has changed") {
		t.Errorf("got %q", lines)
	}
}

func TestTheWalkNoticesAMissedCompaction(t *testing.T) {
	const full, small = "Report 380007 tokens.", "Report 18008 tokens."
	if !hasFullTurn(full+small, small) || hasFullTurn(small+full, full) || hasFullTurn(small+small, small) {
		t.Error("only a request that follows a full reply is past the threshold")
	}
}

func TestAReleaseWithoutRowsIsHeldToOurModel(t *testing.T) {
	for broken, want := range map[string]string{"": "3 of 3 outcomes from our model hold", "name: row1": "2 of 3 outcomes from our model hold"} {
		s, out := standIn(func(text string) string { return strings.Replace(text, broken, "", 1) })
		s.Release.Version = catalog.Newest - 1
		s.Tables = t.TempDir()
		for i, table := range agentTables {
			// The recorded outcome is wrong, so only the model's can hold.
			row := fmt.Sprintf(`{"name": "row%d", "client": %q, "outcome": "skipped", "path": ".claude/agents/%[1]d.md", "text": "---\nname: row%[1]d\ndescription: d\n---"}`, i, catalog.Newest)
			if err := os.WriteFile(filepath.Join(s.Tables, table), []byte(row), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if err := s.replay(); (err != nil) != (broken != "") || !strings.Contains(out.String(), want) {
			t.Errorf("%v\n%s", err, out)
		}
	}
}

func TestThePageListsEveryPart(t *testing.T) {
	page, err := os.ReadFile("../../../docs/dev/real-client.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range PartNames() {
		if !strings.Contains(string(page), "\n| `"+name+"` | ") {
			t.Errorf("docs/dev/real-client.md has no row for %s", name)
		}
	}
}
