package install

import (
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/shell"
	"github.com/cc-ls/cc-ls/internal/claude/settings"
)

// These are files that users have. Never change them: add new ones beside them.
func TestStoredFormat(t *testing.T) {
	for _, c := range []struct{ before, installed string }{
		{
			"{}\n",
			`{
  "statusLine": {
    "type": "command",
    "command": "cc-statusline",
    "refreshInterval": 10
  }
}
`,
		},
		{
			`{
    "statusLine": { "type": "command", "command": "jq -r '.model.id'", "padding": 0 },
    "model": "opus"
}`,
			`{
    "statusLine": { "type": "command", "command": "cc-statusline --after 'jq -r '\\''.model.id'\\''' --restore v1.eyAidHlwZSI6ICJjb21tYW5kIiwgImNvbW1hbmQiOiAianEgLXIgJy5tb2RlbC5pZCciLCAicGFkZGluZyI6IDAgfQ", "padding": 0, "refreshInterval": 10 },
    "model": "opus"
}`,
		},
	} {
		if got, err := withEntry(c.before, entry{program: Program}); got != c.installed {
			t.Errorf("install gives\n%s\n%v", got, err)
		}
		if got, err := withoutEntry(host.Host{}, c.installed, false); got != c.before {
			t.Errorf("uninstall gives\n%s\n%v", got, err)
		}
	}
}

func TestNewEntryFollowsTheLayout(t *testing.T) {
	const members = `"type": "command",⏎→→"command": "cc-statusline",⏎→→"refreshInterval": 10`
	for _, layout := range [][2]string{{"\n", "  "}, {"\r\n", "    "}, {"\n", "\t"}} {
		lay := strings.NewReplacer("⏎", layout[0], "→", layout[1]).Replace
		got, err := withEntry(lay(`{⏎→"model": "opus"⏎}⏎`), entry{program: Program})
		if want := lay(`{⏎→"model": "opus",⏎→"statusLine": {⏎→→` + members + `⏎→}⏎}⏎`); got != want {
			t.Errorf("got %q, %v\nwant %q", got, err, want)
		}
	}
}

func TestCommand(t *testing.T) {
	saved := func(command string) string {
		return `{"statusLine": {"type": "command", "command": "` + command + `", "refreshInterval": 30000}}`
	}
	for name, c := range map[string]struct {
		text  string
		entry entry
		want  string // Up to the data of --restore.
	}{
		"replaced":           {saved("old"), entry{replace: true}, "new --restore v1."},
		"replaced later":     {saved("cc-statusline --after 'a b' --restore v1.e30"), entry{replace: true}, "new --restore v1."},
		"a widget":           {saved("date; cc-statusline --show idle"), entry{}, "date; new --show idle"},
		"a widget, replaced": {saved("date; cc-statusline --show idle"), entry{replace: true}, "new --restore v1."},
		"moved":              {saved("A=1 '/o ld/cc-statusline' --show idle"), entry{}, "A=1 new --show idle"},
		"shadowed":           {"{}", entry{shadowed: "a b"}, "new --after-shadowed"},
		"a copy":             {saved("cc-statusline --after 'a b'"), entry{shadowed: "a b", inProject: true}, "new --after-shadowed"},
		"no copy":            {saved("cc-statusline --after 'c'"), entry{shadowed: "a b", inProject: true}, "new --after 'c'"},
		"referred, replaced": {saved("cc-statusline --after-shadowed --json"), entry{replace: true}, "new --json"},
		"shadowed, replaced": {"{}", entry{shadowed: "a b", replace: true}, "new"},
		"on Windows":         {saved("jq -r .a"), entry{dialect: shell.Windows}, "new --after 'jq -r .a' --restore v1."},
		"a quote on Windows": {saved("echo 'a'"), entry{dialect: shell.Windows}, "new --after-base64 ZWNobyAnYSc --restore v1."},
		"by hand on Windows": {saved(`cc-statusline --after \"$HOME/a\"`), entry{dialect: shell.Windows}, `new --after "$HOME/a"`},
		"encoded, replaced":  {saved("cc-statusline --after-base64 YQ"), entry{replace: true, inProject: true}, "new"},
		"never ran":          {`{"statusLine": "old"}`, entry{}, "new --restore v1."},
	} {
		c.entry.program = "new"
		text, err := withEntry(c.text, c.entry)
		root, _ := jsontree.Parse(text)
		got := settings.CommandOf(root.Get("statusLine"))
		if before, _, stored := strings.Cut(got, restoreV1); stored {
			got = before + restoreV1
		}
		if err != nil || got != c.want || !ticks(root.Get("statusLine").Get("refreshInterval")) {
			t.Errorf("%s: got %s, %v", name, text, err)
		}
	}
}

func TestUninstallRefuses(t *testing.T) {
	for command, want := range map[string]string{
		"cc-statusline --restore v2.e30":       "newer cc-ls",
		"cc-statusline --restore v1.ew":        "damaged",
		"cc-statusline --restore v1.e30; date": "edit it by hand",
		"date; cc-statusline":                  "edit it by hand",
	} {
		_, err := withoutEntry(host.Host{}, `{"statusLine": {"type": "command", "command": "`+command+`"}}`, false)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", command, err, want)
		}
	}
}

func TestUninstallKeepsWhatTheUserWrote(t *testing.T) {
	line := func(command, more string) string {
		return `{"statusLine": {"type": "command", "command": "` + command + `"` + more + `}}`
	}
	restore := " --restore v1." + encode(`{"type": "command", "command": "old.sh", "padding": 0}`)
	for name, c := range map[string]struct {
		installed string
		inProject bool
		want      string
	}{
		"by hand":          {line("cc-statusline --after ~/mine.sh", ""), false, line("~/mine.sh", "")},
		"a copy":           {line("cc-statusline --after ~/mine.sh", ""), true, "{}"},
		"another command":  {line("cc-statusline --after 'new.sh'"+restore, `, "padding": 0`), true, line("new.sh", `, "padding": 0`)},
		"no padding":       {line("cc-statusline --after 'old.sh'"+restore, `, "refreshInterval": 10`), false, line("old.sh", "")},
		"another interval": {line("cc-statusline --after 'old.sh'"+restore, `, "refreshInterval": 30`), false, line("old.sh", `, "refreshInterval": 30`)},
		"another padding":  {line("cc-statusline --after 'old.sh'"+restore, `, "padding": 2, "refreshInterval": 10`), false, line("old.sh", `, "padding": 2`)},
		"redirected":       {line("cc-statusline 2>&1", ""), false, "{}"},
	} {
		replaced, _ := withEntry(c.installed, entry{program: Program, replace: true, inProject: c.inProject})
		for _, text := range []string{c.installed, replaced} {
			if got, err := withoutEntry(host.Host{}, text, c.inProject); got != c.want {
				t.Errorf("%s: %s gives %s, %v", name, text, got, err)
			}
		}
	}
}

func TestUTF16IsLeftAlone(t *testing.T) {
	if _, err := withEntry("\xff\xfe{\x00}\x00", entry{program: Program}); err == nil || !strings.Contains(err.Error(), "save it as UTF-8") {
		t.Errorf("got %v", err)
	}
}

func TestRunsOurs(t *testing.T) {
	h := host.Host{Dir: t.TempDir()}
	for command, want := range map[string]bool{
		"cc-statusline --json":                  true,
		`NO_COLOR=1 exec "/a b/cc-statusline"`:  true,
		`in=$(cat); echo "$in" | cc-statusline`: true,
		`C:\bin\cc-statusline.exe`:              true,
		"$TOOLS/cc-statusline --restore v1.e30": true,
		"$TOOLS/cc-statusline":                  false,
		"npx @someone/cc-statusline":            false,
		"echo 'a; cc-statusline'":               false,
		"/bin/cc-statusline.sh":                 false,
		"my-cc-statusline":                      false,
		"":                                      false,
	} {
		if got := RunsOurs(h, command); got != want {
			t.Errorf("%s: got %v", command, got)
		}
	}
}

// Installing is repeatable, and uninstalling gives back every byte.
func FuzzRoundTrip(f *testing.F) {
	for _, text := range []string{
		"{}", "{ }", "{\n}\n", "\uFEFF{\r\n\t\"a\": [1, {}]\r\n}\r\n", `{"a":1}`, `{"statusLine":null}`, `{"a":1,}`, "[]",
		`{"statusLine": {"type": "command", "command": "a"}, "statusLine": {"command": "b \"c\"", "type": "command"}}`,
	} {
		f.Add(text, "mine.sh")
	}
	f.Fuzz(func(t *testing.T, text, shadowed string) {
		w := entry{program: shell.POSIX.Program("/it's here/" + Program), shadowed: shadowed, inProject: shadowed != ""}
		installed, err := withEntry(text, w)
		if root, _ := jsontree.Parse(text); err != nil || root == nil || strings.Contains(text+shadowed, Program) {
			return
		}
		if again, err := withEntry(installed, w); again != installed {
			t.Errorf("a second run gives %q, %v", again, err)
		}
		if restored, err := withoutEntry(host.Host{}, installed, w.inProject); restored != text {
			t.Errorf("uninstalling %q gives %q, %v", installed, restored, err)
		}
	})
}

func TestInstallersThatRunAtOnceAllLand(t *testing.T) {
	const installers = 12
	home := t.TempDir()
	h := host.Host{Dir: home, Env: []string{"CLAUDE_CONFIG_DIR=" + home}}
	var running sync.WaitGroup
	for i := range installers {
		running.Go(func() {
			addKey := func(text string) (string, error) { return setAt(text, "1", strconv.Itoa(i)), nil }
			if _, err := Apply(h, func() (Change, error) { return edited(userFile(h), addKey) }); err != nil {
				t.Error(err)
			}
		})
	}
	running.Wait()
	text, err := settings.ReadFile(userFile(h))
	if err != nil || len(parsed(text).Members) != installers {
		t.Errorf("got %s, %v", text, err)
	}
}
