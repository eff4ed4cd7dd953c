package rules_test

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/command/check"
	"github.com/cc-ls/cc-ls/internal/lint/rules"
)

func TestUTF16SettingsAreCheckedAndNeverEdited(t *testing.T) {
	text, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("{\r\n\"language\": \"日本語\",\r\n\"autocompactWindow\": 150000}")
	must(t, err)
	result := checkProject(t, newProject(t, map[string]string{".claude/settings.json": text}), catalog.Newest.String(), check.Options{Fix: true})
	if found := result.Findings; len(found) != 1 || found[0].Rule != "misspelled-setting" || !strings.HasPrefix(found[0].Message, "line 3 ") || len(result.Fixed) > 0 {
		t.Errorf("%d files fixed, with:\n%s", len(result.Fixed), describe(found))
	}
}

func TestTheFileThatTheUsersLinksToIsTheUsers(t *testing.T) {
	files := map[string]string{".claude/settings.json": `{"permissions": {"defaultMode": "auto"}}`}
	if found := checkProject(t, newProject(t, files), catalog.Newest.String(), check.Options{}).Findings; len(found) != 1 {
		t.Errorf("without the link:\n%s", describe(found))
	}
	files["../home/.claude/settings.json"] = rules.LinkPrefix + "../../project/.claude/settings.json"
	if found := checkProject(t, newProject(t, files), catalog.Newest.String(), check.Options{}).Findings; len(found) != 0 {
		t.Errorf("with the link:\n%s", describe(found))
	}
}
