package rules

import (
	"fmt"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/js"
	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/lint"
)

var invalidValue = &Rule{
	Name:    "invalid-value",
	Summary: "A key has a value that Claude Code drops or misreads.",
	Help: "Most words are matched exactly, case included, and `yes`, `on` and `1` are booleans only in skills, " +
		"commands and output styles. In a Markdown file the value is dropped and the file loads without it. Under " +
		"`--agents` nothing is coerced, and one bad value costs every agent.",
	Example: agentExample("background: yes", "background: true"),
	kinds:   definitionKinds,
	run:     lint.EachMap(checkMisreadValues),
}

// checkMisreadValues reports the values that the client takes, but not as they were meant. Those
// that it drops are flaws of the tree.
func checkMisreadValues(p *lint.Pass) {
	for _, n := range p.Nodes {
		if !n.IsTopLevel() || n.Field == nil || n.Lost {
			continue
		}
		if n.Field.Type == catalog.Names {
			checkNameItems(p, n.Field, n.Value)
		} else if reading := p.Value(n.Key); reading.OK && n.Key != catalog.KeyWindow {
			checkMisread(p, n.Field, n.Member, reading)
		}
	}
}

func checkMisread(p *lint.Pass, key *catalog.Field, member jsontree.Member, reading document.Reading) {
	d := lint.Diagnostic{
		Span:     document.Place(member),
		Severity: lint.Warning,
		Effect:   lint.Ignored,
		Yields:   member.KeySpan,
	}
	losesBrackets := key.Name == catalog.KeyHint && p.Version < catalog.HintKeepsBrackets
	switch {
	case losesBrackets && strings.Contains(member.Value.AsText(), "[object Object]"):
		d.Message = "this hint, without quotes,"
		d.Fixes = edit("Put it in quotes", member.Value.Span, quoted(member.Value.Span.In(p.Text)), true)
		p.TooNew(d, catalog.HintKeepsBrackets, `shows "[object Object]" for it`)
		return
	case key.Type == catalog.Integer && changesNumber(reading.Unread):
		d.Severity = lint.Error
		d.Message = fmt.Sprintf("Claude Code reads %s as %d", source.Quote(member.Value.AsText()), reading.Number)
		d.Message += "; write " + source.Quote(key.Name) + " in plain digits"
	case key.Name == "effort" && reading.Form.Type == catalog.Integer:
		d.Message = "Claude Code takes a number as the effort, but then sends no effort at all"
		d.Message += "; use " + source.Either(key.Words)
	case key.Name == "permissionMode" && reading.Text == "bypassPermissions":
		d.Severity = lint.Info
		d.Message = "a subagent bypasses permissions only when its parent already does"
	case key.Name == "observer" && strings.Count(strings.Trim(reading.Text, ", "), ",") >= catalog.MaxObservers:
		d.Message = fmt.Sprintf("Claude Code takes at most %d observers; name fewer", catalog.MaxObservers)
	case key.Name == "initialPrompt" && p.File.IsMarkdown():
		d.Span = member.KeySpan
		d.Severity = lint.Hint
		d.Message = `"initialPrompt" is sent only when this agent is the main session (claude --agent)`
	default:
		return
	}
	p.Report(d)
}

// changesNumber reports whether the text that the client leaves unread after digits was part of the number.
func changesNumber(unread string) bool {
	fraction, found := strings.CutPrefix(unread, ".")
	if found && strings.Trim(fraction, "0") == "" {
		return false
	}
	unread = strings.ToLower(strings.TrimLeft(js.Trim(unread), "_,."))
	return unread == "k" || unread == "m" || strings.IndexAny(unread, "0123456789") == 0
}

func checkNameItems(p *lint.Pass, key *catalog.Field, list *jsontree.Value) {
	for _, item := range list.Items {
		if item.Kind != jsontree.String && item.Kind != jsontree.Null {
			span := source.Span{
				Start: item.Span.Start,
				End:   item.Span.Start + source.LineAt(item.Span.In(p.Text), 0).End,
			}
			cause := fmt.Sprintf("Claude Code drops this item of %q, since it is %s", key.Name, item.Kind)
			p.Report(lint.Diagnostic{
				Span:     span,
				Severity: lint.Error,
				Effect:   lint.Ignored,
				Message:  cause + "; give a name, in quotes if it has a colon",
			})
		}
	}
}
