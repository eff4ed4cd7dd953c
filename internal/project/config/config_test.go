package config

import (
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// firstFormat uses every key of the first released format. It must always read as it does here.
const firstFormat = `claude-version: 2.1.290..2.1.330
ignore:
  - drafts/
  - "*.old.md"
  - "!keep.old.md"
rules:
  unknown-tool: error
  no-frontmatter: off
extra-keys: [promptVersion]
extra-tools: [Teleport]
extra-models: [house-large]
`

func TestFirstFormatAsPeopleSaveIt(t *testing.T) {
	for _, text := range []string{firstFormat, source.BOM + strings.ReplaceAll(firstFormat, "\n", "\r\n"), "---\n# Ours\n" + firstFormat} {
		c := Parse(text)
		if len(c.Mistakes) > 0 {
			t.Fatal(c.Mistakes)
		}
		got := []any{c.Target.String(), c.Rules[1].Span.In(text), c.Rules[1].Level, c.ExtraKeys, c.ExtraTools, c.ExtraModels}
		want := []any{"2.1.290..2.1.330", "no-frontmatter", "off", []string{"promptVersion"}, []string{"Teleport"}, []string{"house-large"}}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
		for path, ignored := range map[string]bool{"a/drafts/b.md": true, "a/b.old.md": true, "a/keep.old.md": false, "drafts.md": false} {
			if c.Ignores(path) != ignored {
				t.Errorf("Ignores(%q) is %v", path, !ignored)
			}
		}
	}
}

func TestDocumentedExampleHasNoMistake(t *testing.T) {
	page, err := os.ReadFile("../../../docs/configuration.md")
	if err != nil {
		t.Fatal(err)
	}
	_, example, _ := strings.Cut(string(page), "```yaml\n")
	example, _, _ = strings.Cut(example, "```")
	if c := Parse(example); len(c.Mistakes) > 0 || c.Target == nil {
		t.Errorf("got %+v", c)
	}
}

func TestKnown(t *testing.T) {
	for text, known := range map[string]bool{"2.1.296": true, "2.1.200..2.1.358": true, "2.1.296..": false, "2.1.199": false, "9.0.0": false} {
		if target, err := ParseTarget(text, "a flag"); err != nil || target.Known() != known || target.String() != text {
			t.Errorf("%s: got %v, %v", text, target, err)
		}
	}
	if (Target{Low: catalog.Newest, High: catalog.Newest, Source: FromCatalog}).Known() {
		t.Error("a target that nobody named is not known to be the user's")
	}
}

func TestWhatWouldIgnoreNothingIsAMistake(t *testing.T) {
	for text, want := range map[string]string{
		`ignore: ["{drafts,old}/"]`:                   "braces",
		`ignore: [~/.claude]`:                         "matches nothing",
		`ignore: [../other]`:                          "matches nothing",
		`ignore: [a//b]`:                              "matches nothing",
		"rules: {}\n---\nignore: [drafts]\n":          "reads nothing",
		"ignore: [./a, .b/, /c/, '{{name}}', d..e]\n": "",
		"---\nignore: [drafts]\n---\n":                "",
		"# Nothing yet\n":                             "",
	} {
		got := ""
		for _, mistake := range Parse(text).Mistakes {
			got = mistake.Message
		}
		if !strings.Contains(got, want) || (want == "" && got != "") {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestAHugeMapIsOneMistake(t *testing.T) {
	c := Parse("rules: {" + strings.Repeat("a: off, ", 1001) + "}\nextra-keys: [mine]\n")
	if len(c.Mistakes) != 1 || !strings.Contains(c.Mistakes[0].Message, "over 1,000 keys") || len(c.ExtraKeys) != 1 {
		t.Errorf("got %+v", c)
	}
}
