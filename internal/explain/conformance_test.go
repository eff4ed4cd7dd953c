package explain

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cc-ls/cc-ls/internal/config"
	"github.com/cc-ls/cc-ls/internal/host"
	"github.com/cc-ls/cc-ls/internal/workspace"
)

type thresholdRow struct {
	Name, Client, Model, Agent, Via, Mode, Source string
	ContextWindow                                 int64 `json:"context_window"`
	CompactsAt                                    int64 `json:"compacts_at"`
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
	table, err := os.ReadFile("../../testdata/conformance/thresholds.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for line := range bytes.Lines(table) {
		var row thresholdRow
		if err := json.Unmarshal(line, &row); err != nil {
			t.Fatal(err)
		}
		if agentPlaces[row.Via] != "" && row.Args == nil && row.Skill == nil && row.ToolInput == nil && row.ParentFrontmatter == nil {
			t.Run(row.Name, row.check)
		}
	}
}

func (row thresholdRow) check(t *testing.T) {
	target, err := config.ParseTarget(row.Client, "the row")
	if err != nil {
		t.Fatal(err)
	}
	report, err := Answer(project(t, row.files(), row.Env), Question{Target: target, Model: row.Model})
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
func project(t *testing.T, files, env map[string]string) *workspace.Project {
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
	return workspace.Open(h, h.Dir)
}
