package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/table"
	"github.com/cc-ls/cc-ls/internal/lint/rules"
)

// RuleList prints each rule's name and summary.
func RuleList(w io.Writer) {
	var rows [][]string
	for _, rule := range rules.All() {
		rows = append(rows, []string{rule.Name, rule.Summary})
	}
	fmt.Fprint(w, table.Format("", []table.Column{{Title: "Rule"}, {Title: "Mistake"}}, rows))
}

// RulePage prints a rule's help and examples, as Markdown that also reads well in a terminal.
func RulePage(w io.Writer, rule *rules.Rule) {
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

// mostRepeats is how often an example shows one line in a row.
const mostRepeats = 3

func printExample(w io.Writer, label, file, text string) {
	fmt.Fprintf(w, "\n%s, `%s`:\n\n", label, file)
	lines := slices.Collect(strings.Lines(text))
	for i := 0; i < len(lines); {
		line := lines[i]
		times := 1
		for i+times < len(lines) && lines[i+times] == line {
			times++
		}
		fmt.Fprintln(w, strings.TrimRight("    "+line, " \n"))
		if times > mostRepeats {
			fmt.Fprintf(w, "    (that line, %d times in all)\n", times)
			i += times
		} else {
			i++
		}
	}
}

func wrap(text string) string {
	const width = 90
	return strings.Join(table.Wrap(text, width), "\n")
}
