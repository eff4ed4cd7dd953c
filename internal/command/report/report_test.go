package report

import (
	"bytes"
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/lint"
	"github.com/cc-ls/cc-ls/internal/lint/rules"
)

var update = flag.Bool("update", false, "rewrite docs/rules.md")

func reportOn(text, marked string) *Report {
	start := strings.Index(text, marked)
	d := lint.Diagnostic{Span: source.Span{Start: start, End: start + len(marked)}, Severity: lint.Error, Rule: "misspelled-key", Message: "80% wrong"}
	at := Locate("my agents/日本.md", text, source.NewLines(text), d.Span)
	return &Report{Files: 1, Findings: []Finding{{Diagnostic: d, Location: at, Others: []Note{{at, "see here"}}}}}
}

func TestSARIFIsValid(t *testing.T) {
	for _, r := range []*Report{{}, reportOn("😀: key\n", "key")} {
		var out bytes.Buffer
		if err := r.SARIF(&out, View{}); err != nil {
			t.Fatal(err)
		}
		log, err := sarif.FromBytes(out.Bytes())
		if err == nil {
			err = log.Validate()
		}
		if err != nil {
			t.Fatal(err)
		}
		for _, result := range log.Runs[0].Results {
			at := result.Locations[0].PhysicalLocation
			if *at.ArtifactLocation.URI != "my%20agents/%E6%97%A5%E6%9C%AC.md" || *at.Region.StartColumn != 4 {
				t.Errorf("got %s at column %d", *at.ArtifactLocation.URI, *at.Region.StartColumn)
			}
		}
		if len(log.Runs[0].Results) != len(r.Findings) {
			t.Errorf("got %d results", len(log.Runs[0].Results))
		}
	}
}

func TestSARIFDescribesRulesAndDoublesBraces(t *testing.T) {
	r := reportOn("key", "key")
	r.Findings[0].Message = `use {"a": {0}}`
	var out bytes.Buffer
	if err := r.SARIF(&out, View{}); err != nil {
		t.Fatal(err)
	}
	log, err := sarif.FromBytes(out.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	if got := *log.Runs[0].Results[0].Message.Text; got != `use {{"a": {{0}}}}` {
		t.Errorf("got %s", got)
	}
	for _, rule := range log.Runs[0].Tool.Driver.Rules {
		const githubLimit = 1024
		if rule.FullDescription == nil || len([]rune(*rule.FullDescription.Text)) > githubLimit {
			t.Errorf("%s has no full description, or too long a one", *rule.ID)
		}
	}
}

func TestExcerptKeepsCaretsUnderTheSpan(t *testing.T) {
	long := strings.Repeat("x", 200)
	for text, want := range map[string]string{
		"日本😀\tkey\r\n":      "  1 | 日本😀    key\n    |           ^^^\n",
		source.BOM + "key":  "  1 | key\n    | ^^^\n",
		"\x1bkey":           "  1 | \\x1bkey\n    |     ^^^\n",
		long + "key" + long: "  1 | …" + long[:40] + "key" + long[:56] + "…\n    | " + strings.Repeat(" ", 41) + "^^^\n",
	} {
		var out strings.Builder
		reportOn(text, "key").Text(&out, View{})
		if !strings.Contains(out.String(), want) {
			t.Errorf("got:\n%s\nwant:\n%s", &out, want)
		}
	}
}

func TestColourIsOnlyDecoration(t *testing.T) {
	var out strings.Builder
	reportOn("key", "key").Text(&out, View{Coloured: true})
	if !strings.Contains(out.String(), "\x1b[1;31merror:") {
		t.Errorf("got %q", &out)
	}
}

func TestGitHubEscapesPercent(t *testing.T) {
	var out strings.Builder
	reportOn("key", "key").GitHub(&out, View{})
	if !strings.Contains(out.String(), "::my agents/日本.md:1: 80%25 wrong\n") {
		t.Errorf("got %q", &out)
	}
}

func TestRuleReferenceIsCurrent(t *testing.T) {
	const path = "../../../docs/rules.md"
	var page bytes.Buffer
	page.WriteString("# Rules\n\n<!-- Generated from internal/lint by: go test ./internal/command/report -update -->\n\n" +
		"`cc-ls rule NAME` prints the same pages. [Configuration](configuration.md) says how to change or silence a rule.\n\n" +
		"| Rule | Mistake |\n|---|---|\n")
	for _, rule := range rules.All() {
		page.WriteString("| [" + rule.Name + "](#" + rule.Name + ") | " + rule.Summary + " |\n")
	}
	for _, rule := range rules.All() {
		page.WriteString("\n")
		RulePage(&page, rule)
	}
	if *update {
		if err := os.WriteFile(path, page.Bytes(), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if current, err := os.ReadFile(path); err != nil || !bytes.Equal(current, page.Bytes()) {
		t.Errorf("docs/rules.md is stale (%v); run go test ./internal/command/report -update", err)
	}
}
