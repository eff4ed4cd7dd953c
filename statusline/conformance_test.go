package statusline

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// scene is a row of the conformance table: a payload that the real client sent, and its world.
type scene struct {
	Name       string
	Stdin      map[string]any
	Now        int64
	Settings   map[string]json.RawMessage
	Env        map[string]string
	Transcript []json.RawMessage
	Want       map[string]any
}

func scenes(t testing.TB) []scene {
	var all []scene
	for _, name := range []string{"statusline", "set-ups"} {
		table, err := os.ReadFile("../testdata/conformance/" + name + ".jsonl")
		if err != nil {
			t.Fatal(err)
		}
		for line := range bytes.Lines(table) {
			var s scene
			if err := json.Unmarshal(line, &s); err != nil {
				t.Fatal(err)
			}
			if s.Stdin != nil { // The other rows are for check and explain.
				all = append(all, s)
			}
		}
	}
	return all
}

// stage writes the scene's files, and returns a function that runs the status line in it.
func (s scene) stage(t *testing.T) func(Options) string {
	home, project := t.TempDir(), t.TempDir()
	places := map[string]string{
		"user":    filepath.Join(home, ".claude", "settings.json"),
		"state":   filepath.Join(home, ".claude.json"),
		"project": filepath.Join(project, ".claude", "settings.json"),
		"local":   filepath.Join(project, ".claude", "settings.local.json"),
	}
	for scope, text := range s.Settings {
		write(t, places[scope], text)
	}
	s.Stdin["transcript_path"] = filepath.Join(home, "session.jsonl")
	s.Stdin["workspace"] = map[string]any{"project_dir": project, "current_dir": "/home/user/project"}
	if s.Transcript != nil {
		var lines []byte
		for _, record := range s.Transcript {
			lines = append(append(lines, record...), '\n')
		}
		write(t, filepath.Join(home, "session.jsonl"), lines)
	}
	payload, err := json.Marshal(s.Stdin)
	if err != nil {
		t.Fatal(err)
	}
	return func(options Options) string {
		options.Now, options.Env = time.Unix(s.Now, 0), append(options.Env, "HOME="+home, "USERPROFILE="+home)
		for name, value := range s.Env {
			options.Env = append(options.Env, name+"="+value)
		}
		return run(t, string(payload), options)
	}
}

func write(t *testing.T, path string, content []byte) {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, content, 0o644); err != nil {
		t.Fatal(err)
	}
}

func run(t *testing.T, payload string, options Options) string {
	t.Helper()
	var out strings.Builder
	if err := Run(t.Context(), strings.NewReader(payload), &out, options); err != nil {
		t.Fatal(err)
	}
	return strings.TrimSuffix(out.String(), "\n")
}

func TestAgreesWithTheClient(t *testing.T) {
	for _, s := range scenes(t) {
		t.Run(s.Name, func(t *testing.T) {
			var report map[string]map[string]any
			if err := json.Unmarshal([]byte(s.stage(t)(Options{JSON: true})), &report); err != nil {
				t.Fatal(err)
			}
			for path, want := range s.Want {
				section, key, _ := strings.Cut(path, ".")
				got := report[section][key]
				if !fitsRow(got, want) {
					t.Errorf("%s is %v, want %v", path, got, want)
				}
			}
			if counting := report["idle"]["state"] == "counting"; counting == (report["idle"]["reason"] != nil) {
				t.Errorf("want either a countdown or a reason, got %v", report["idle"])
			}
		})
	}
}

// fitsRow takes a list for the bounds of a number.
func fitsRow(got, want any) bool {
	bounds, isRange := want.([]any)
	if !isRange {
		return got == want
	}
	n, _ := got.(float64)
	return bounds[0].(float64) <= n && n <= bounds[1].(float64)
}
