package settings

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

const (
	userFile    = "home/.claude/settings.json"
	stateFile   = "home/.claude.json"
	projectFile = "repo/app/.claude/settings.json"
	localFile   = "repo/app/.claude/settings.local.json"
)

// machine writes files below a temporary folder, and starts in repo/app.
func machine(t testing.TB, files map[string]string, env ...string) host.Host {
	t.Helper()
	root := t.TempDir()
	files["repo/.git/HEAD"] = ""
	for name, text := range files {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	home := filepath.Join(root, "home")
	return host.Host{Dir: filepath.Join(root, "repo", "app"), Env: append(env, "HOME="+home, "USERPROFILE="+home)}
}

func TestTheValueThatCountsAndItsOrigin(t *testing.T) {
	const window, variable, enabled = catalog.KeyWindow, catalog.EnvWindow, catalog.KeyAutoCompact
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("{\r\n\"autoCompactWindow\": 150000}")
	history := `"history": "` + strings.Repeat("x", 8<<10-286) + `",` + "\n"
	tests := []struct {
		name  string
		files map[string]string
		env   []string
		key   string
		want  string
	}{
		{"the git root's shared file is not read", map[string]string{"repo/.claude/settings.json": `{"autoCompactWindow": 150000}`}, nil, window, ""},
		{"a rejected file is left out whole", map[string]string{
			projectFile: `{"autoCompactWindow": 150000, "statusLine": "cc-statusline"}`, userFile: "{\n\"autoCompactWindow\": 2.5e5}",
		}, nil, window, "250000 ../../home/.claude/settings.json:2"},
		{"UTF-16", map[string]string{projectFile: utf16}, nil, window, "150000 .claude/settings.json:2"},
		{"another configuration folder", map[string]string{"repo/app/c/settings.json": `{"autoCompactWindow": 150000}`, userFile: `{"autoCompactWindow": 250000}`},
			[]string{"CLAUDE_CONFIG_DIR=c"}, window, "150000 c/settings.json:1"},
		{"the state file beats the shell", map[string]string{stateFile: "{" + history + `"env": {` + "\n" + `"` + variable + `": 150000}}`},
			[]string{variable + "=250000"}, variable, "150000 ../../home/.claude.json:3"},
		{"an MCP server's env is not ours", map[string]string{stateFile: `{"mcpServers": {"a": {"env": {"` + variable + `": "150000"}}}}`}, nil, variable, ""},
		{"a key across two chunks", map[string]string{stateFile: "{" + history + `"autoCompactEnabled" : false}`}, nil, enabled, "false ../../home/.claude.json:2"},
		{"a key after megabytes", map[string]string{stateFile: "{" + strings.Repeat(history, 600) + `"autoCompactEnabled": false}`}, nil, enabled, "false ../../home/.claude.json:601"},
		{"the state file's window does not count", map[string]string{stateFile: `{"autoCompactEnabled": false, "autoCompactWindow": 150000}`}, nil, window, ""},
		{"a cut-off state file", map[string]string{stateFile: `{"autoCompactEnabled": false, "a": [`}, nil, enabled, ""},
	}
	for _, test := range tests {
		h := machine(t, test.files, test.env...)
		got := ""
		if setting := Load(h, h.Dir, catalog.Newest, nil).Get(test.key); setting.IsSet() {
			got = fmt.Sprintf("%s %s:%d", setting.Value, h.Rel(setting.Path), setting.Line)
		}
		if got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestAVariableCountsOnlyFromItsRelease(t *testing.T) {
	const name = catalog.EnvIdleMinimum
	const env = `{"env": {"` + name + `": "150000"}}`
	since := catalog.FindVariable(name).Since
	for place, h := range map[string]host.Host{
		"a settings file": machine(t, map[string]string{userFile: env}),
		"the state file":  machine(t, map[string]string{stateFile: env}),
		"the shell":       machine(t, map[string]string{}, name+"=150000"),
	} {
		if Load(h, h.Dir, since-1, nil).Get(name).IsSet() {
			t.Errorf("in %s, it counts before %s", place, since)
		}
		if !Load(h, h.Dir, since, nil).Get(name).IsSet() {
			t.Errorf("in %s, it doesn't count on %s", place, since)
		}
	}
}

func TestMapsMergeKeyByKey(t *testing.T) {
	h := machine(t, map[string]string{
		userFile:    `{"statusLine": {"type": "command", "command": "a", "refreshInterval": 5}, "disableAllHooks": true}`,
		projectFile: `{"statusLine": {"type": "command", "command": "b", "refreshInterval": "9"}}`,
		localFile:   `{"disableAllHooks": false}`,
	})
	layers := Load(h, h.Dir, catalog.Newest, nil)
	command, _ := layers.Lookup(catalog.KeyStatusLine, "command")
	interval, layer := layers.Lookup(catalog.KeyStatusLine, catalog.KeyRefreshInterval)
	if command.Value.Text != "b" || interval.Value.Number != 5 || layer.Scope != User {
		t.Errorf("got %q every %v from %s", command.Value.Text, interval.Value.Number, layer.Scope)
	}
	if off := layers.StatusLineOffBy(); off.IsSet() {
		t.Errorf("the status line is off by %v", off)
	}
}

func TestTheHomeFolderIsNoProject(t *testing.T) {
	h := machine(t, map[string]string{userFile: "{}"})
	if files := Load(h, h.Home(), catalog.Newest, nil).Files; len(files) != 1 || files[0].Scope != User {
		t.Errorf("got %v", files)
	}
}

func TestAnUnreadableFileIsListedAsSkipped(t *testing.T) {
	h := machine(t, map[string]string{projectFile + "/inside": ""})
	if skipped := Load(h, h.Dir, catalog.Newest, nil).Skipped; len(skipped) != 1 || skipped[0].Err == nil {
		t.Errorf("skipped: %v", skipped)
	}
}

func BenchmarkLoad(b *testing.B) {
	project := `"/home/me/work/app": {"mcpServers": {"db": {"env": {"DB_URL": "x"}}}, "history": ["Can you fix my_test.go and Commit it?"]},`
	for name, state := range map[string]string{
		"small":          `{}`,
		"2MB":            `{"projects": {` + strings.Repeat(project, 2<<20/len(project)) + `"": {}}, "autoCompactEnabled": true}`,
		"2MB-with-a-key": `{"projects": {` + strings.Repeat(project, 2<<20/len(project)) + `"": {}}, "autoCompactEnabled": false}`,
	} {
		b.Run(name, func(b *testing.B) {
			h := machine(b, map[string]string{stateFile: state, userFile: `{"model": "opus", "autoCompactWindow": 300000}`})
			for b.Loop() {
				Load(h, h.Dir, catalog.Newest, nil)
			}
		})
	}
}
