package rules

import (
	"fmt"
	"math"
	"regexp"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/js"
	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/shell"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/lint"
)

var stalledStatusLine = &Rule{
	Name:    "stalled-status-line",
	Summary: "The status line can't run, or the `cc-statusline` countdown can't tick.",
	Help: "While you are away, Claude Code runs the status line only if it has a `refreshInterval`, which is in " +
		"seconds. `disableAllHooks` turns the line off, and on Windows Git Bash drops the backslashes of an " +
		"unquoted path. `cc-ls statusline install` writes an entry that works.",
	Example: settingsExample(`{"statusLine": {"type": "command", "command": "cc-statusline"}}`,
		`{"statusLine": {"type": "command", "command": "cc-statusline", "refreshInterval": 10}}`),
	kinds: settingsKinds,
	run:   lint.EachMap(checkStatusLine),
}

func checkStatusLine(p *lint.Pass) {
	entry := p.Member(catalog.KeyStatusLine)
	command := p.Member(catalog.KeyStatusLine, "command").Value
	if command == nil {
		return
	}
	_, ours := shell.Find(command.Text, catalog.StatusLineProgram)
	checkInterval(p, entry, ours)
	checkBackslashes(p, command)
	off := p.Member(catalog.KeyDisableAllHooks)
	if ours && off.Value != nil && off.Value.Bool {
		p.Report(lint.Diagnostic{
			Span:     off.KeySpan,
			Severity: lint.Warning,
			Effect:   lint.Ignored,
			Related:  []lint.Related{{Path: p.File.Path, Span: entry.KeySpan, Message: "the status line"}},
			Message:  `cc-statusline never runs: "disableAllHooks" turns off the status line too`,
		})
	}
}

// checkBackslashes speaks of any status line, ours or not.
func checkBackslashes(p *lint.Pass, command *jsontree.Value) {
	if !strings.Contains(command.Text, `\`) {
		return
	}
	// A drive, a home or project folder or a dot folder, and then a backslash that is not doubled.
	path := regexp.MustCompile(`^([A-Za-z]:|~|\.[.\w]*|\$\{?(HOME|USERPROFILE|CLAUDE_\w+)\}?)(/[^'"\\]*)?\\[\pL\d._]`)
	var edits []source.Edit
	for _, call := range shell.Calls(command.Text) {
		for _, word := range append(call.Args, call.Program) {
			if written := word.Span.In(command.Text); path.MatchString(written) {
				edits = append(edits, source.Edit{Span: word.Span, New: strings.ReplaceAll(written, `\`, "/")})
			}
		}
	}
	if len(edits) == 0 {
		return
	}
	fixed := jsontree.Quote(source.Apply(command.Text, edits))
	p.Report(lint.Diagnostic{
		Span:     command.Span,
		Severity: lint.Warning,
		Effect:   lint.Ignored,
		Message:  "the status line is blank under Git Bash, which drops the backslashes of an unquoted path; use forward slashes",
		Fixes:    edit("Use forward slashes", command.Span, fixed, false),
	})
}

// checkInterval speaks of another program's status line only when its interval is plainly in milliseconds.
func checkInterval(p *lint.Pass, entry jsontree.Member, ours bool) {
	interval := entry.Value.Get(catalog.KeyRefreshInterval)
	d := lint.Diagnostic{Severity: lint.Warning, Effect: lint.None}
	switch {
	case interval == nil && ours:
		d.Yields = lint.Anywhere
		d.Absent = catalog.KeyRefreshInterval
		member := fmt.Sprintf("%q: %d", catalog.KeyRefreshInterval, catalog.UsualInterval)
		d.Span = entry.KeySpan
		d.Message = "the countdown stands still while you are away; add " + member
		d.Fixes = []lint.Fix{{
			Title: "Add " + member,
			Edits: []source.Edit{entry.Value.Append(p.Text, member)},
		}}
	case !interval.Is(jsontree.Number):
		return
	case interval.Number >= 1000 && math.Mod(interval.Number, 1000) == 0:
		seconds := js.NumberText(interval.Number / 1000)
		d.Span = interval.Span
		d.Message = `"refreshInterval" is in seconds, so the line is refreshed only ` + every(interval.Number)
		d.Message += "; did you mean " + seconds + "?"
		d.Fixes = replace(interval.Span, seconds, false)
	case interval.Number > catalog.LongestInterval && ours:
		d.Span = interval.Span
		d.Message = "the countdown moves only " + every(interval.Number)
		d.Message += fmt.Sprintf("; use %d seconds or fewer", catalog.LongestInterval)
		d.Fixes = replace(interval.Span, fmt.Sprint(catalog.UsualInterval), false)
	default:
		return
	}
	p.Report(d)
}

func every(seconds float64) string {
	if seconds >= 3600 {
		return fmt.Sprintf("every %v hours", math.Round(seconds/360)/10)
	}
	return fmt.Sprintf("every %.2g minutes", seconds/60)
}
