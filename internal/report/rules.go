package report

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/cc-ls/cc-ls/internal/lint"
	"github.com/cc-ls/cc-ls/internal/table"
)

// RuleList prints each rule's name and summary.
func RuleList(w io.Writer) {
	var rows [][]string
	for _, rule := range lint.SortedRules() {
		rows = append(rows, []string{rule.Name, rule.Summary})
	}
	fmt.Fprint(w, table.Format("", []table.Column{{Title: "Rule"}, {Title: "Mistake"}}, rows))
}

// RulePage prints a rule's help and examples, as Markdown that also reads well in a terminal.
func RulePage(w io.Writer, rule *lint.Rule) {
	example := rule.Example
	fmt.Fprintf(w, "## %s\n\n%s\n\n%s\n", rule.Name, rule.Summary, wrap(rule.Help))
	if example.BesidePath != "" {
		printExample(w, "Given", example.BesidePath, example.BesideText)
	}
	wrong := "Wrong"
	if example.Version != "" {
		wrong += " on " + example.Version
	}
	printExample(w, wrong, example.Path, example.Wrong)
	printExample(w, "Right", cmp.Or(example.RightPath, example.Path), example.Right)
}

func printExample(w io.Writer, label, file, text string) {
	fmt.Fprintf(w, "\n%s, `%s`:\n\n", label, file)
	for line := range strings.Lines(text) {
		fmt.Fprintln(w, strings.TrimRight("    "+line, " \n"))
	}
}

func wrap(text string) string {
	const width = 90
	return strings.Join(table.Wrap(text, width), "\n")
}
