package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/js"
	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/compaction"
	"github.com/cc-ls/cc-ls/internal/lint"
)

var invalidVariable = &Rule{
	Name:    "invalid-variable",
	Summary: "A compaction variable under `env` has a value that Claude Code ignores or misreads.",
	Help: "A number is read from its leading digits, and only some variables take a `k`. A window or an idle " +
		"minimum below 100,000 is raised to that. The percentage runs from 0 to 100, so `0.8` is less than one " +
		"percent. A switch is on for `1`, `true`, `yes` or `on`.",
	Example: settingsExample(
		`{"env": {"CLAUDE_CODE_IDLE_COMPACT_MIN_TOKENS": "150k"}}`,
		`{"env": {"CLAUDE_CODE_IDLE_COMPACT_MIN_TOKENS": "150000"}}`,
	),
	kinds: settingsKinds,
	run:   lint.EachMap(checkVariables),
}

func checkVariables(p *lint.Pass) {
	for member := range p.Member(catalog.KeyEnv).Value.Effective() {
		variable := catalog.FindVariable(member.Key)
		switch {
		case variable == nil, member.Value.AsText() == "": // A blank hides the value of a lower file.
		case variable.Since > p.Version:
			p.TooNew(lint.Diagnostic{
				Span:     member.KeySpan,
				Severity: lint.Error,
				Effect:   lint.Ignored,
				Message:  variable.Name,
			}, variable.Since, "ignores it")
		default:
			checkVariable(p, variable, member.Value)
		}
	}
}

func checkVariable(p *lint.Pass, variable *catalog.Variable, value *jsontree.Value) {
	text := value.AsText()
	d := lint.Diagnostic{Span: value.Span, Severity: lint.Warning, Effect: lint.Ignored}
	read, rest := compaction.ReadNumber(variable.Reads, text, p.Version)
	isCount := readsCount(variable)
	if isCount {
		d.Fixes = countFix(value, read)
	}
	newest, _ := compaction.ReadNumber(variable.Reads, text, catalog.Newest)
	switch {
	case !compaction.Understands(variable.Reads, text, p.Version):
		d.Message = "Claude Code ignores this value: " + variable.Name + " takes " + variable.Accepts
		d.Message += ", not " + source.Quote(text)
	case newest != read:
		since := catalog.TokensEnvSuffix
		if variable.Reads == catalog.ReadsWindow {
			since = catalog.WindowEnvSuffix
		}
		d.Severity = lint.Error
		d.Message = variable.Name + " written as " + source.Quote(text)
		p.TooNew(d, since, "reads it as "+js.NumberText(read))
		return
	case variable.Reads == catalog.ReadsTokens && rest != "" && read < 1000:
		d.Message = fmt.Sprintf("Claude Code reads %s as %v", source.Quote(text), read)
		d.Message += "; write " + variable.Name + " in plain digits"
	case isCount && variable.Reads != catalog.ReadsTokens && read < catalog.MinWindow:
		from := source.Thousands(int64(read))
		to := source.Thousands(catalog.MinWindow)
		d.Message = fmt.Sprintf("Claude Code raises %s to %s, the least that %s can be", from, to, variable.Name)
	case variable.Reads == catalog.ReadsPercent && read < 1:
		percent := fmt.Sprintf("%.6g", read*100)
		d.Effect = lint.None
		d.Message = fmt.Sprintf("Claude Code reads this as %v%%, and compacts almost at once", read)
		d.Message += "; for " + percent + "%, write " + percent
		d.Fixes = replaceWithText(value, percent, false)
	default:
		return
	}
	p.Report(d)
}

func readsCount(variable *catalog.Variable) bool {
	counts := []catalog.Reads{catalog.ReadsWindow, catalog.ReadsTokens, catalog.ReadsWholeNumber}
	return slices.Contains(counts, variable.Reads)
}

// countFix writes in plain digits a count that the client reads as another number.
func countFix(value *jsontree.Value, read float64) []lint.Fix {
	text := value.AsText()
	meant, _ := compaction.ReadNumber(catalog.ReadsWindow, text, catalog.Newest) // The most forgiving reading.
	isMisread := meant > 0 && meant != read
	if !isMisread {
		return nil
	}
	isOnlyANumber := strings.Trim(strings.ToLower(text), "0123456789.km ") == ""
	return replaceWithText(value, js.NumberText(meant), isOnlyANumber && meant >= 1000)
}
