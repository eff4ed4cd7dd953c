package lint_test

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/check"
)

func TestUTF16SettingsAreCheckedAndNeverEdited(t *testing.T) {
	text, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("{\r\n\"language\": \"日本語\",\r\n\"autocompactWindow\": 150000}")
	must(t, err)
	result := checkProject(t, newProject(t, map[string]string{".claude/settings.json": text}), catalog.Newest.String(), check.Options{Fix: true})
	if found := result.Findings; len(found) != 1 || found[0].Rule != "misspelled-setting" || !strings.HasPrefix(found[0].Message, "line 3 ") || result.Fixed > 0 {
		t.Errorf("%d files fixed, with:\n%s", result.Fixed, describe(found))
	}
}
