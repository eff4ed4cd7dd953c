package imports

import (
	"encoding/json"
	"os"
	"path"
	"strings"
	"testing"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

func isImported(text, file string, v catalog.Version) bool {
	for _, mention := range Find(text, v) {
		for _, found := range mention.Paths {
			if path.Clean(found.Text) == file && IsText(file) {
				return true
			}
		}
	}
	return false
}

// Each row is a text, a file beside it, and whether each real client sent that file.
func TestAgreesWithTheClient(t *testing.T) {
	table, err := os.ReadFile("testdata/observed.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(table)) {
		var row struct {
			Text, File string
			Sent       map[string]bool
		}
		if err := json.Unmarshal([]byte(line), &row); err != nil {
			t.Fatal(err)
		}
		for client, want := range row.Sent {
			v, _ := catalog.ParseVersion(client)
			if isImported(row.Text, row.File, v) != want {
				t.Errorf("%q on %s: want %v", row.Text, client, want)
			}
		}
	}
}

func TestASpelledPathIsImported(t *testing.T) {
	for _, file := range []string{"a.md", "a b/c d.md", "日本.md", "../a.md", "+a.md"} {
		if written := Spell(file); !isImported("@"+written, file, catalog.Newest) {
			t.Errorf("@%s doesn't import %s", written, file)
		}
	}
	if written := Spell("c#.md"); written != "" {
		t.Errorf("got %q for a name that no import can have", written)
	}
}

func TestSentHasNoFrontmatterAndNoBlockOfComment(t *testing.T) {
	got := Sent("---\na: 1\n---\nroot <!-- x -->\n\n<!-- gone -->\n\n@a.md\n", catalog.Newest)
	if want := "root <!-- x -->\n\n@a.md"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzFind(f *testing.F) {
	f.Add("- @a.md\n\n<!-- b --> @c\\ d.md <!-->\n\n>\t<a_b>\n@e")
	f.Fuzz(func(t *testing.T, text string) {
		Sent(text, catalog.Newest)
		for _, mention := range Find(text, catalog.Newest) {
			for _, found := range mention.Paths {
				if strings.ReplaceAll(found.Span.In(text), `\ `, " ") != found.Text {
					t.Errorf("%q is not at %v", found.Text, found.Span)
				}
			}
		}
	})
}
