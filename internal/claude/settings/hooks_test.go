package settings

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

const managedFile = "etc/managed-settings.json"

// underPolicy loads the settings of a machine on which managedFile counts, and cc-ls is installed.
func underPolicy(t *testing.T, managed, user string) (lineOffBy string, hooksProblem error) {
	t.Helper()
	h := machine(t, map[string]string{managedFile: "{" + managed + "}", userFile: "{" + user + "}", "home/cc-ls": ""})
	if err := os.Chmod(filepath.Join(h.Home(), "cc-ls"), 0o700); err != nil {
		t.Fatal(err)
	}
	defer func(saved func() string) { managedDir = saved }(managedDir)
	managedDir = func() string { return h.Abs("../../etc") }
	layers := Load(h, h.Dir, catalog.Newest, nil)
	return layers.StatusLineOffBy().Name, layers.OwnHooks(h)
}

func TestWhatTurnsCommandsOff(t *testing.T) {
	const (
		handler  = `[{"hooks": [{"type": "command", "command": "~/cc-ls hook"}]}]`
		commands = `"statusLine": {"type": "command", "command": "a"}, "hooks": {"PreCompact": ` + handler + `, "SessionStart": ` + handler + `}`
		strict   = "strictPluginOnlyCustomization"
		disable  = "disableAllHooks"
		only     = "allowManagedHooksOnly"
	)
	set := func(key, value string) string { return jsontree.Quote(key) + ": " + value }
	for name, c := range map[string]struct{ managed, user, hooksOffBy, lineOffBy string }{
		"nothing":                       {"", commands, "", ""},
		"plugins only":                  {set(strict, "true"), commands, strict, ""},
		"plugins only, for hooks":       {set(strict, `["skills", "hooks"]`), commands, strict, ""},
		"plugins only, for skills":      {set(strict, `["skills"]`), commands, "", ""},
		"plugins only, said by a user":  {"", commands + "," + set(strict, "true"), "", ""},
		"plugins only, beside its own":  {commands + "," + set(strict, "true"), "", "", ""},
		"a user's switch":               {"", commands + "," + set(disable, "true"), disable, disable},
		"a user's switch, under policy": {commands, set(disable, "true"), "", ""},
		"the policy's own switch":       {commands + "," + set(disable, "true"), "", disable, disable},
		"managed only":                  {set(only, "true"), commands, only, only},
		"managed only, beside its own":  {commands + "," + set(only, "true"), "", "", ""},
	} {
		lineOffBy, problem := underPolicy(t, c.managed, c.user)
		hooksOffBy := ""
		if problem != nil {
			hooksOffBy, _, _ = strings.Cut(problem.Error(), " at ")
		}
		if hooksOffBy != c.hooksOffBy || lineOffBy != c.lineOffBy {
			t.Errorf("%s: the hooks are off by %q, and the status line by %q", name, hooksOffBy, lineOffBy)
		}
	}
}
