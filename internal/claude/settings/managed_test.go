package settings

import (
	"strings"
	"testing"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

func TestAManagedFileLosesOnlyTheBadValue(t *testing.T) {
	const text = `{"autoCompactWindow": 200000, "idleCompaction": "false", "statusLine": {"type": "command", "command": 1},
		"permissions": {"defaultMode": "ask", "deny": ["Bash"]}}`
	if !Parse(text, catalog.Newest).Rejected() {
		t.Error("a user's file with these values must be rejected")
	}
	managed := Managed.parse(text, catalog.Newest)
	if managed.Rejected() {
		t.Fatal("the managed file is rejected")
	}
	for _, c := range []struct {
		path []string
		kept bool
	}{
		{[]string{"autoCompactWindow"}, true}, {[]string{"permissions", "deny"}, true},
		{[]string{"idleCompaction"}, false}, {[]string{"statusLine", "type"}, false},
	} {
		if kept := managed.Member(c.path...).Value != nil; kept != c.kept {
			t.Errorf("%v: kept is %v", c.path, kept)
		}
	}
}

func TestAManagedFileFailsClosed(t *testing.T) {
	for _, c := range []struct{ text, path, want string }{
		{`{"allowManagedHooksOnly": 0}`, "allowManagedHooksOnly", "true"},
		{`{"allowManagedHooksOnly": "false"}`, "allowManagedHooksOnly", "false"},
		{`{"allowManagedHooksOnly": null}`, "allowManagedHooksOnly", "lost"},
		{`{"disableAllHooks": "true"}`, "disableAllHooks", "lost"},
		{`{"availableModels": "opus"}`, "availableModels", ""},
		{`{"permissions": {"defaultMode": "ask"}}`, "permissions.defaultMode", "default"},
		{`{"permissions": {"allow": ["Read"], "deny": "Bash"}}`, "permissions.allow", "lost"},
		{`{"permissions": {"allow": ["Read"], "deny": [1]}}`, "permissions.allow", "lost"},
		{`{"permissions": {"allow": ["Read"], "deny": [1, "Edit"]}}`, "permissions.allow", "Read"},
		{`{"permissions": {"allow": ["Read"], "deny": null}}`, "permissions.allow", "Read"},
	} {
		got := "lost"
		if value := Managed.parse(c.text, catalog.Newest).Member(strings.Split(c.path, ".")...).Value; value != nil {
			got = value.AsText()
		}
		if got != c.want {
			t.Errorf("%s: %s is %q, want %q", c.text, c.path, got, c.want)
		}
	}
}
