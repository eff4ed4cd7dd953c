package lint_test

import (
	"cmp"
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
	"github.com/cc-ls/cc-ls/internal/project"
	"github.com/cc-ls/cc-ls/internal/project/config"
)

// checkText checks one text as a file of a kind, with some rules set to levels.
func checkText(t *testing.T, kind *catalog.Kind, text, version string, levels ...config.RuleLevel) (*lint.Checker, string) {
	target, err := config.ParseTarget(version, "the test")
	must(t, err)
	root := filepath.Join(os.TempDir(), "no-such-project")
	checker := lint.New(project.Open(host.Host{}, root), &config.Config{Rules: levels}, target)
	file := project.File{Path: filepath.Join(root, "a.md"), Kind: kind, Folder: root, Text: text}
	checker.Update(file)
	return checker, file.Path
}

// causesOfSkip returns the rules that name the model's own reasons for skipping an agent file.
func causesOfSkip(d *document.Document) (rules []string) {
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
			rules = append(rules, "invalid-"+field.Name)
		default:
			rules = append(rules, "invalid-hook")
		}
	}
	return slices.Compact(rules)
}

func TestNoRuleHidesASkippedFile(t *testing.T) {
	generator, newest, tried := generate.New(1), catalog.Newest.String(), 0
	for range 400 {
		for _, text := range []string{generator.File(), generator.DamagedAgent().Text} {
			causes := causesOfSkip(markdown.Read(catalog.Agent, text, catalog.Newest))
			checker, path := checkText(t, catalog.Agent, text, newest)
			for _, shown := range checker.Diagnostics(path) {
				if len(causes) == 0 || slices.Equal(causes, []string{shown.Rule}) {
					continue
				}
				for _, level := range []string{"off", "hint"} {
					tried++
					checker, _ := checkText(t, catalog.Agent, text, newest, config.RuleLevel{Rule: shown.Rule, Level: level})
					if !slices.ContainsFunc(checker.Diagnostics(path), func(d lint.Diagnostic) bool { return d.Effect == lint.Skipped && d.Severity >= lint.Warning }) {
						t.Errorf("with %s: %s, nothing says that this file is skipped: %q", shown.Rule, level, text)
					}
				}
			}
		}
	}
	if tried < 100 {
		t.Errorf("only %d cases", tried)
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
		checker, path := checkText(t, test.kind, test.text, catalog.Newest.String(), config.RuleLevel{Rule: test.off, Level: "off"})
		var rules []string
		for _, d := range checker.Diagnostics(path) {
			if d.Severity >= lint.Warning {
				rules = append(rules, d.Rule)
			}
		}
		if got := strings.Join(rules, " "); got != test.want {
			t.Errorf("without %s, %q gets %q, want %q", test.off, test.text, got, test.want)
		}
	}
}
