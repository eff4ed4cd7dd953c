package install

import (
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"github.com/cc-ls/cc-ls/internal/jsontree"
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
		if got, err := withEntry(c.before, wish{program: Program}); got != c.installed {
			t.Errorf("install gives\n%s\n%v", got, err)
		}
		if got, err := withoutEntry(c.installed); got != c.before {
			t.Errorf("uninstall gives\n%s\n%v", got, err)
		}
	}
}

func TestNewEntryFollowsTheLayout(t *testing.T) {
	const entry = `"type": "command",⏎→→"command": "cc-statusline",⏎→→"refreshInterval": 10`
	for _, layout := range [][2]string{{"\n", "  "}, {"\r\n", "    "}, {"\n", "\t"}} {
		lay := strings.NewReplacer("⏎", layout[0], "→", layout[1]).Replace
		got, err := withEntry(lay(`{⏎→"model": "opus"⏎}⏎`), wish{program: Program})
		if want := lay(`{⏎→"model": "opus",⏎→"statusLine": {⏎→→` + entry + `⏎→}⏎}⏎`); got != want {
			t.Errorf("got %q, %v\nwant %q", got, err, want)
		}
	}
}

func TestCommand(t *testing.T) {
	entry := func(command string) string {
		return `{"statusLine": {"type": "command", "command": "` + command + `", "refreshInterval": 30000}}`
	}
	for name, c := range map[string]struct {
		text string
		wish wish
		want string // Up to the data of --restore.
	}{
		"replaced":           {entry("old"), wish{replace: true}, "new --restore v1."},
		"replaced later":     {entry("cc-statusline --after 'a b' --restore v1.e30"), wish{replace: true}, "new --restore v1."},
		"a widget":           {entry("date; cc-statusline --show idle"), wish{}, "date; new --show idle"},
		"a widget, replaced": {entry("date; cc-statusline --show idle"), wish{replace: true}, "new --restore v1."},
		"moved":              {entry("A=1 '/o ld/cc-statusline' --show idle"), wish{}, "A=1 new --show idle"},
		"shadowed":           {"{}", wish{shadowed: "a b"}, "new --after 'a b'"},
		"shadowed, replaced": {"{}", wish{shadowed: "a b", replace: true}, "new"},
		"shadowing itself":   {"{}", wish{shadowed: "cc-statusline --after old --restore v1.e30"}, "new --after old"},
		"never ran":          {`{"statusLine": "old"}`, wish{}, "new --restore v1."},
	} {
		c.wish.program = "new"
		text, err := withEntry(c.text, c.wish)
		root, _ := jsontree.Parse(text)
		got := commandOf(root.Get("statusLine"))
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
		"cc-statusline --restore v2.e30": "newer cc-ls",
		"cc-statusline --restore v1.ew":  "damaged",
		"date; cc-statusline":            "edit it by hand",
	} {
		_, err := withoutEntry(`{"statusLine": {"type": "command", "command": "` + command + `"}}`)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", command, err, want)
		}
	}
}

func TestUTF16IsLeftAlone(t *testing.T) {
	if _, err := withEntry("\xff\xfe{\x00}\x00", wish{program: Program}); err == nil || !strings.Contains(err.Error(), "save it as UTF-8") {
		t.Errorf("got %v", err)
	}
}

func TestRecognise(t *testing.T) {
	for command, want := range map[string]string{
		"cc-statusline --json":                      "cc-statusline",
		`NO_COLOR=1 exec "$HOME/a b/cc-statusline"`: `"$HOME/a b/cc-statusline"`,
		`in=$(cat); echo "$in" | ~/cc-statusline`:   "~/cc-statusline",
		`C:\bin\cc-statusline.exe`:                  `C:\bin\cc-statusline.exe`,
		"npx @someone/cc-statusline":                "",
		"echo 'a; cc-statusline'":                   "",
		"~/bin/cc-statusline.sh":                    "",
		"my-cc-statusline":                          "",
		"":                                          "",
	} {
		if got, ok := Recognise(command); got != want || ok != (want != "") {
			t.Errorf("%s: got %q, %v", command, got, ok)
		}
	}
}

func TestQuoteAgreesWithTheShell(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs sh")
	}
	for _, text := range []string{"", "/a/b", "a b", `it's "x" \ $HOME`, "`a`;\n*", "~/x", "日本", "a=b"} {
		out, err := exec.Command("sh", "-c", "printf %s "+quote(text)).Output()
		if err != nil || string(out) != text || split(quote(text))[0][0].value != text {
			t.Errorf("%q: the shell reads %q, %v", text, out, err)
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
		w := wish{program: quote("/it's here/" + Program), shadowed: shadowed}
		installed, err := withEntry(text, w)
		if root, _ := jsontree.Parse(text); err != nil || root == nil || strings.Contains(text+shadowed, Program) {
			return
		}
		if again, err := withEntry(installed, w); again != installed {
			t.Errorf("a second run gives %q, %v", again, err)
		}
		if restored, err := withoutEntry(installed); restored != text {
			t.Errorf("uninstalling %q gives %q, %v", installed, restored, err)
		}
	})
}
