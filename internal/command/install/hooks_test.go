package install

import (
	"slices"
	"strings"
	"testing"

	"github.com/cc-ls/cc-ls/internal/base/shell"
)

// These are commands that users have. Never change them: add new ones beside them.
var storedHooks = []string{
	`out=$(/bin/cc-ls hook 2>/dev/null) && printf %s \"$out\"; exit 0`,
	"echo `# <#` " + `>/dev/null; out=$(C:/'a b'/cc-ls.exe hook 2>/dev/null) && printf %s \"$out\"; exit 0 #> >$null; ` +
		`[Console]::OutputEncoding = [Text.UTF8Encoding]::new(); $out = C:/'a b'/cc-ls.exe hook 2>$null; ` +
		`if ($LASTEXITCODE -eq 0 -and $out) { $out -join [char]10 }; exit 0`,
}

func TestStoredHooks(t *testing.T) {
	const file = `{
  "hooks": {
    "PreCompact": [
      {
        "hooks": [
          {"type": "command", "command": "COMMAND", "timeout": 10}
        ]
      }
    ],
    "SessionStart": [
      {
        "matcher": "compact",
        "hooks": [
          {"type": "command", "command": "COMMAND", "timeout": 10}
        ]
      }
    ]
  }
}
`
	// Since that file was written, the installer has come to add two more.
	current := strings.Replace(file, `        ]
      }
    ]
  }
`, `        ]
      },
      {
        "matcher": "fork|clear",
        "hooks": [
          {"type": "command", "command": "COMMAND", "timeout": 10}
        ]
      }
    ],
    "SessionEnd": [
      {
        "matcher": "clear",
        "hooks": [
          {"type": "command", "command": "COMMAND", "timeout": 10}
        ]
      }
    ]
  }
`, 1)
	commands := []string{hookCommand(shell.POSIX, "/bin/cc-ls"), hookCommand(shell.Windows, shell.Windows.Program("C:/a b/cc-ls.exe"))}
	for i, stored := range storedHooks {
		installed := strings.ReplaceAll(current, "COMMAND", stored)
		for _, before := range []string{"{}\n", strings.ReplaceAll(file, "COMMAND", storedHooks[1-i]), strings.ReplaceAll(file, "COMMAND", "cc-ls hook")} {
			if got, err := withHooks(before, commands[i]); got != installed {
				t.Errorf("install gives\n%s\n%v", got, err)
			}
		}
		for _, text := range []string{installed, strings.ReplaceAll(file, "COMMAND", stored)} {
			if got, err := withoutHooks(text); got != "{}\n" {
				t.Errorf("uninstall gives\n%s\n%v", got, err)
			}
		}
	}
}

func TestHooksLeaveTheUsersOwnAlone(t *testing.T) {
	const theirs = `{"type": "command", "command": "cc-ls check"}`
	group := func(handlers string) string { return `{"hooks": {"PreCompact": [{"hooks": [` + handlers + `]}]}}` }
	if got, err := withoutHooks(group(`{"type": "command", "command": "` + storedHooks[0] + `"}, ` + theirs)); got != group(theirs) {
		t.Errorf("from a shared group: got %s, %v", got, err)
	}
	builtOn := group(`{"type": "command", "command": "date; cc-ls hook"}`)
	if _, err := withoutHooks(builtOn); err == nil {
		t.Error("uninstall took the user's command")
	}
	for text, want := range map[string]string{
		builtOn:                           "edit it by hand",
		`{"hooks": []}`:                   "wants a map",
		`{"hooks": {"SessionStart": {}}}`: "wants a list",
	} {
		if _, err := withHooks(text, hookCommand(shell.POSIX, "cc-ls")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func requireHooks(t *testing.T, text string) {
	t.Helper()
	for _, event := range events {
		hooks := event.Find(parsed(text).Get(keyHooks).Get(event.Name))
		if !slices.ContainsFunc(hooks, event.Serves) {
			t.Errorf("%s has no hook for %s", text, event.Name)
		}
	}
}

// Installing is repeatable, and uninstalling gives back every byte.
func FuzzHooksRoundTrip(f *testing.F) {
	for _, text := range []string{
		"{}", "{ }", "{\n}\n", `{"hooks":{}}`, "\uFEFF{\r\n\t\"hooks\": {\r\n\t}\r\n}\r\n", `{"hooks": {"PreCompact": []}}`,
		`{"hooks": {"SessionStart": [ ], "PreCompact": [{"hooks": []}]}}`, `{"hooks": 1, "hooks": {"Stop": []}}`,
		"{\n  \"hooks\": {\n    \"SessionStart\": [\n      {\"matcher\": \"compact\", \"hooks\": [{\"type\": \"command\", \"command\": \"date\"}]}\n    ]\n  }\n}",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, dialect := range []shell.Dialect{shell.POSIX, shell.Windows} {
			command := hookCommand(dialect, dialect.Program("/it's here/cc-ls"))
			installed, err := withHooks(text, command)
			if err != nil || parsed(text) == nil || strings.Contains(text, "cc-ls") {
				return
			}
			requireHooks(t, installed)
			if again, err := withHooks(installed, command); again != installed {
				t.Errorf("a second run gives %q, %v", again, err)
			}
			if restored, err := withoutHooks(installed); restored != text {
				t.Errorf("uninstalling %q gives %q, %v", installed, restored, err)
			}
		}
	})
}
