package explain

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/project"
	"github.com/cc-ls/cc-ls/internal/project/config"
)

type thresholdRow struct {
	Name, Client, Model, Agent, Via, Mode, Source string
	RunsOn                                        string `json:"runs_on"`
	ContextWindow                                 int64  `json:"context_window"`
	CompactsAt                                    int64  `json:"compacts_at"`
	Env                                           map[string]string
	Settings, Files, Frontmatter                  map[string]json.RawMessage

	// How the client was launched, which no file can say.
	Args, Skill       json.RawMessage
	ToolInput         json.RawMessage `json:"tool_input"`
	ParentFrontmatter json.RawMessage `json:"parent_frontmatter"`
}

var (
	settingsPlaces = map[string]string{
		"user": "home/.claude/settings.json", "project": "project/.claude/settings.json", "local": "project/.claude/settings.local.json",
	}
	agentPlaces = map[string]string{
		"": "project/.claude/agents", "file": "project/.claude/agents", "user": "home/.claude/agents", "plugin": "project/agents",
	}
	clientSources = map[string]string{"variable": "env", "agent": "settings"}
)

func TestThresholdsAgreeWithTheClient(t *testing.T) {
	for _, name := range []string{"thresholds", "set-ups", "providers"} {
		t.Run(name, func(t *testing.T) { checkTable(t, "../../../testdata/conformance/"+name+".jsonl") })
	}
}

func checkTable(t *testing.T, path string) {
	table, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	checked := 0
	for line := range bytes.Lines(table) {
		var row thresholdRow
		if err := json.Unmarshal(line, &row); err != nil {
			t.Fatal(err)
		}
		launch := slices.Concat(row.Args, row.Skill, row.ToolInput, row.ParentFrontmatter)
		if row.Mode != "" && agentPlaces[row.Via] != "" && len(launch) == 0 { // A row without a mode is for another command.
			t.Run(row.Name, row.check)
			checked++
		}
	}
	if checked == 0 {
		t.Error("the table has no row for explain")
	}
}

func (row thresholdRow) check(t *testing.T) {
	target, err := config.ParseTarget(row.Client, "the row")
	if err != nil {
		t.Fatal(err)
	}
	report, err := Answer(snapshot(t, row.files(), row.Env), Question{Target: target, Model: row.Model})
	if err != nil {
		t.Fatal(err)
	}
	got := report.Main
	if row.Agent != "main" {
		got = report.Agents[0]
	}
	var at int64
	if got.CompactsAt != nil {
		at = *got.CompactsAt
	}
	if string(got.Mode) != row.Mode || at != row.CompactsAt {
		t.Errorf("got %s at %d, want %s at %d", got.Mode, at, row.Mode, row.CompactsAt)
	}
	if row.RunsOn != "" && got.Model != row.RunsOn {
		t.Errorf("it runs on %s, want %s", got.Model, row.RunsOn)
	}
	if source := cmp.Or(clientSources[string(got.Source)], string(got.Source)); row.Source != "" && source != row.Source {
		t.Errorf("the window is from %s, want %s", source, row.Source)
	}
	if row.ContextWindow != 0 && got.ContextWindow != row.ContextWindow {
		t.Errorf("the context is %d, want %d", got.ContextWindow, row.ContextWindow)
	}
}

func (row thresholdRow) files() map[string]string {
	files := map[string]string{"project/.claude-plugin/plugin.json": `{"name": "kit"}`}
	for scope, text := range row.Settings {
		files[settingsPlaces[scope]] = string(text)
	}
	for name, text := range row.Files {
		files[strings.Replace(name, "~", "home", 1)] = string(text)
	}
	var fields strings.Builder
	for key, value := range row.Frontmatter {
		text := string(value)
		_ = json.Unmarshal(value, &text) // A string holds the YAML as it was written.
		fmt.Fprintf(&fields, "%s: %s\n", key, text)
	}
	files[agentPlaces[row.Via]+"/worker.md"] = "---\nname: worker\ndescription: Works\n" + fields.String() + "---\n"
	return files
}

// project writes files below the folders home and project, and opens the second.
func snapshot(t *testing.T, files, env map[string]string) *project.Snapshot {
	root := t.TempDir()
	files["project/.git"] = ""
	for name, text := range files {
		path := filepath.Join(root, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	home := filepath.Join(root, "home")
	h := host.Host{Dir: filepath.Join(root, "project"), Env: []string{"HOME=" + home, "USERPROFILE=" + home}}
	for name, value := range env {
		h.Env = append(h.Env, name+"="+value)
	}
	return project.Open(h, h.Dir)
}
