package rules_test

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/claude/markdown"
	"github.com/cc-ls/cc-ls/internal/dev/clienttest/generate"
	"github.com/cc-ls/cc-ls/internal/lint"
	"github.com/cc-ls/cc-ls/internal/lint/rules"
	"github.com/cc-ls/cc-ls/internal/project"
	"github.com/cc-ls/cc-ls/internal/project/config"
)

// checkText checks one text as a file of a kind, with some rules set to levels.
func checkText(t *testing.T, kind *catalog.Kind, text, version string, levels ...config.RuleLevel) (*lint.Checker, *project.File) {
	target, err := config.ParseTarget(version, "the test")
	must(t, err)
	root := filepath.Join(os.TempDir(), "no-such-project")
	checker := rules.NewChecker(project.Open(host.Host{}, root), &config.Config{Rules: levels}, target)
	file := project.File{Path: filepath.Join(root, "a.md"), Kind: kind, Top: root, Text: text}
	return checker, &file
}

// causesOfSkip returns the rules that name the model's own reasons for skipping an agent file.
func causesOfSkip(d *document.Document) (names []string) {
	if d.Problem != nil {
		return []string{map[document.ProblemCause]string{
			document.NoOpener: "no-frontmatter", document.NoCloser: "no-frontmatter", document.TooLarge: "too-large",
			document.BadSyntax: "invalid-yaml", document.NotAMap: "invalid-yaml",
		}[d.Problem.Cause]}
	}
	for _, flaw := range d.Flaws {
		switch field := cmp.Or(flaw.Missing, flaw.Field); {
		case !flaw.Fatal:
		case field == catalog.Agent.Field("name"), field == catalog.Agent.Field("description"):
			names = append(names, "invalid-"+field.Name)
		default:
			names = append(names, "invalid-hook")
		}
	}
	return slices.Compact(names)
}

func TestAListThatIsCutShortSaysSo(t *testing.T) {
	for mistakes, wantNotes := range map[int]int{lint.MaxDiagnostics: 0, lint.MaxDiagnostics + 1: 1} {
		var entries []string
		for i := range mistakes {
			entries = append(entries, fmt.Sprintf(`"Bash(run %d"`, i))
		}
		text := `{"permissions": {"allow": [` + strings.Join(entries, ", ") + `]}}`
		checker, file := checkText(t, catalog.Settings, text, catalog.Newest.String())
		found := checker.Check(file)
		notes := found[len(found)-1].Related
		if len(found) != lint.MaxDiagnostics || len(notes) != wantNotes {
			t.Errorf("%d mistakes give %d diagnostics, the last with the notes %v", mistakes, len(found), notes)
		}
	}
}

func TestNoRuleHidesASkippedFile(t *testing.T) {
	generator := generate.New(1)
	newest := catalog.Newest.String()
	tried := 0
	for range 400 {
		for _, text := range []string{generator.File(), generator.Damaged(catalog.Agent).Text} {
			causes := causesOfSkip(markdown.Read(catalog.Agent, text, catalog.Newest))
			checker, file := checkText(t, catalog.Agent, text, newest)
			for _, shown := range checker.Check(file) {
				if len(causes) == 0 || slices.Equal(causes, []string{shown.Rule}) {
					continue
				}
				for _, level := range []string{"off", "hint"} {
					tried++
					checkSkipShows(t, text, config.RuleLevel{Rule: shown.Rule, Level: level})
				}
			}
		}
	}
	if tried < 100 {
		t.Errorf("only %d cases", tried)
	}
}

func checkSkipShows(t *testing.T, text string, lowered config.RuleLevel) {
	t.Helper()
	checker, file := checkText(t, catalog.Agent, text, catalog.Newest.String(), lowered)
	saysSkipped := func(d lint.Diagnostic) bool { return d.Effect == lint.Skipped && d.Severity >= lint.Warning }
	if !slices.ContainsFunc(checker.Check(file), saysSkipped) {
		t.Errorf("with %s: %s, nothing says that this file is skipped: %q", lowered.Rule, lowered.Level, text)
	}
}

func TestWhatShowsWhenARuleIsOff(t *testing.T) {
	for _, test := range []struct {
		kind            *catalog.Kind
		off, text, want string
	}{
		{catalog.Agent, "misspelled-key", "---\nnmae: b\ndescription: Works\n---\n", "invalid-name"},
		{catalog.Agent, "misspelled-key", agentHead + "allowed-tools: Read\n---\n", ""},
		{catalog.Agent, "rescued-value", "---\nname: a\ndescription: Use when: asked\nmodel: haiku # cheap\n---\n", "unknown-model"},
		{catalog.Agent, "merge-conflict", agentHead + "=======\n---\n", "invalid-yaml"},
		{catalog.AgentsJSON, "misspelled-key", `{"a": {"description": "Works", "promt": ""}}`, "invalid-json"},
		{catalog.Settings, "misspelled-setting", `{"statusLine": {"tpye": "command", "command": "date"}}`, "invalid-setting"},
	} {
		checker, file := checkText(t, test.kind, test.text, catalog.Newest.String(), config.RuleLevel{Rule: test.off, Level: "off"})
		var names []string
		for _, d := range checker.Check(file) {
			if d.Severity >= lint.Warning {
				names = append(names, d.Rule)
			}
		}
		if got := strings.Join(names, " "); got != test.want {
			t.Errorf("without %s, %q gets %q, want %q", test.off, test.text, got, test.want)
		}
	}
}

func TestTheOrderOfTheChecksPlaysNoPart(t *testing.T) {
	generator := generate.New(2)
	same := func(a, b lint.Diagnostic) bool { return a.Span == b.Span && a.Rule == b.Rule && a.Message == b.Message }
	for range 300 {
		for kind, text := range map[*catalog.Kind]string{
			catalog.Agent:       generator.File(),
			catalog.PluginAgent: generator.Damaged(catalog.PluginAgent).Text,
			catalog.Skill:       generator.Damaged(catalog.Skill).Text,
			catalog.Settings:    generator.Damaged(catalog.Settings).Text,
		} {
			checker, file := checkText(t, kind, text, catalog.Newest.String())
			forwards := checker.Check(file)
			checker.Checks = slices.Clone(checker.Checks)
			slices.Reverse(checker.Checks)
			if backwards := checker.Check(file); !slices.EqualFunc(forwards, backwards, same) {
				t.Errorf("%q gets %v, and in reverse %v", text, forwards, backwards)
			}
		}
	}
}
