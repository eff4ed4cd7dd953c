package settings

import (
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
		{[]string{"idleCompaction"}, false}, {[]string{"statusLine", "type"}, false}, {[]string{"permissions", "defaultMode"}, false},
	} {
		if kept := managed.Member(c.path...).Value != nil; kept != c.kept {
			t.Errorf("%v: kept is %v", c.path, kept)
		}
	}
}
