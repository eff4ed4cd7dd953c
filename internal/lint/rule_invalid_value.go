package lint

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/js"
	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/claude/spelling"
)

var invalidValue = &Rule{
	Name:    "invalid-value",
	Summary: "A key has a value that Claude Code drops or misreads.",
	Help: "Most words are matched exactly, case included, and `yes`, `on` and `1` are booleans only in skills, commands and output styles. " +
		"In a Markdown file the value is dropped and the file loads without it. Under `--agents` nothing is coerced, and one bad value costs every agent.",
	Example: agentExample("background: yes", "background: true"),
	kinds:   definitionKinds,
	keys:    checkValues,
}

// withOwnRule are the keys of an agent whose values another rule judges.
var withOwnRule = []string{"name", "description", catalog.KeyWindow}

func checkValues(p *pass) {
	for _, n := range p.Nodes {
		switch key := n.Field; {
		case key == nil || n.Parent == nil || key.Type == catalog.Hooks:
		case p.Kind.IsAgent() && slices.Contains(withOwnRule, n.Key):
		case n.Top() == n, key == catalog.CacheTTL:
			checkValue(p, key, n.Member)
		}
	}
}

func checkValue(p *pass, key *catalog.Field, member jsontree.Member) {
	value := member.Value
	reading := document.Read(p.Kind, key, value, catalog.Newest) // What only an older client drops is a version mismatch.
	if reading.OK {
		checkAccepted(p, key, member, reading)
		return
	}
	isCollection := key.Type == catalog.Names || key.Type == catalog.List || key.Type == catalog.Map
	mayBeEmpty := isCollection || (!p.Kind.IsAgent() && key.Type == catalog.Text)
	if !p.Kind.Strict && isEmpty(value) && mayBeEmpty {
		return // Nothing was written, so nothing is lost. An empty "tools" has a rule of its own.
	}
	d := Diagnostic{Severity: Error, Fixes: valueFix(p, key, value), overlap: overlap{yields: member.KeySpan}}
	isStrangeWord := key.Type == catalog.Word && value.Is(jsontree.String) && d.Fixes == nil
	mayBeNew := isStrangeWord && p.Version > catalog.Newest
	isOwnWord := key.Name == catalog.KeyContext && d.Fixes == nil // Authors take it for a place to give context.
	if key.Name == "color" || asksForDefault(key, value) || mayBeNew || isOwnWord {
		d.Severity = Warning
	}
	if !p.Kind.IsAgent() && strings.HasPrefix(value.Span.In(p.Text), "{{") {
		d.Severity = Info // A template, from which another file is made.
	}
	reportValue(p, key, member, d, wanted(p, key))
}

func isEmpty(value *jsontree.Value) bool {
	return value.Kind != jsontree.Bool && value.Kind != jsontree.Number && js.Trim(value.Text) == "" && len(value.Items)+len(value.Members) == 0
}

// asksForDefault reports whether a dropped value means what the client does anyway without the key.
func asksForDefault(key *catalog.Field, value *jsontree.Value) bool {
	word := strings.ToLower(value.AsText())
	on, isBoolean := booleanWords[word]
	switch {
	case isEmpty(value):
		return key.Type != catalog.Integer
	case key.Name == "memory", key.Name == "isolation":
		return word == "none" || (isBoolean && !on)
	}
	return key.Type == catalog.Boolean && isBoolean && on == (key.Name == "observeSubagents")
}

func wanted(p *pass, key *catalog.Field) string {
	switch {
	case key.Type == catalog.Names && p.Kind.Strict:
		return "a list of strings"
	case (key.Type == catalog.Integer || key.Type == catalog.Boolean) && p.Kind.Strict:
		return key.Wants() + ", without quotes"
	}
	return key.Wants()
}

// reportValue reports a value that the client doesn't take. d gives the severity and the fixes.
func reportValue(p *pass, key *catalog.Field, member jsontree.Member, d Diagnostic, wants string) {
	d.Span, d.Effect, d.Keys = document.Place(member), Ignored, []string{key.Name}
	if p.Kind.Strict {
		d.Message = source.Quote(key.Name) + " takes " + wants
		p.reportLost(d)
		return
	}
	value, consequence := member.Value, soThat(key)
	what := source.Quote(value.Span.In(p.Text))
	switch comment, commented := commentAfter(p, value); {
	case value.Span.Start == value.Span.End && commented && !strings.HasPrefix(comment.In(p.Text), "# "):
		d.Span, what = comment, source.Quote(comment.In(p.Text))
	case value.Span.Start == value.Span.End:
		what = "an empty value"
	case value.Kind == jsontree.String:
		what = source.Quote(value.Text)
	case value.Kind == jsontree.Array || value.Kind == jsontree.Object:
		what = value.Kind.String()
	}
	if key.Name == "tools" {
		consequence = ", so this agent gets no tools"
	}
	if key.BadIsFalse {
		d.Message = fmt.Sprintf("Claude Code reads %s as false for %q, so the user can't run this %s; it takes %s", what, key.Name, p.noun(), wants)
		p.report(d)
		return
	}
	d.Message = fmt.Sprintf("Claude Code ignores %s for %q%s; it takes %s", what, key.Name, consequence, wants)
	p.report(d)
}

var booleanWords = map[string]bool{"true": true, "yes": true, "on": true, "y": true, "1": true, "false": false, "no": false, "off": false, "n": false, "0": false}

func valueFix(p *pass, key *catalog.Field, value *jsontree.Value) []Fix {
	text, raw := value.AsText(), value.Span.In(p.Text)
	mayBeAlias := strings.ContainsAny(raw, "&*") && key.Type != catalog.Names
	if value.Kind == jsontree.Array || value.Kind == jsontree.Object || mayBeAlias {
		return nil
	}
	switch key.Type {
	case catalog.Word:
		if meant := spelling.NearMiss(text, key.Words); meant != "" {
			return p.respell(value.Span, text, meant, key.Name != "color" || strings.EqualFold(text, meant))
		}
	case catalog.Boolean:
		if meant, ok := booleanWords[strings.ToLower(strings.TrimRight(text, ",;"))]; ok {
			return replace(value.Span, strconv.FormatBool(meant), true)
		}
	case catalog.Integer:
		if reading := document.Read(catalog.Agent, key, value, catalog.Newest); reading.OK && reading.Unread == "" {
			return replace(value.Span, strconv.FormatInt(reading.Number, 10), true)
		}
	case catalog.Names, catalog.List:
		if value.Kind == jsontree.String && !strings.ContainsAny(raw, "\r\n") && (p.Kind.Strict || !strings.ContainsAny(raw, "[{#")) {
			return edit("Make it a list", value.Span, "["+raw+"]", true)
		}
	default:
	}
	return nil
}

// checkAccepted reports a value that the client takes, but not as it was meant.
func checkAccepted(p *pass, key *catalog.Field, member jsontree.Member, reading document.Reading) {
	d := Diagnostic{Span: document.Place(member), Severity: Warning, Effect: Ignored, overlap: overlap{yields: member.KeySpan}}
	switch {
	case key.Type == catalog.Names:
		checkNameItems(p, key, member.Value)
		return
	case key.Name == catalog.KeyHint && p.Version < catalog.HintKeepsBrackets && strings.Contains(member.Value.AsText(), "[object Object]"):
		d.Message, d.Fixes = "this hint, without quotes,", edit("Put it in quotes", member.Value.Span, quoted(member.Value.Span.In(p.Text)), true)
		p.tooNew(d, catalog.HintKeepsBrackets, `show "[object Object]" for it`)
		return
	case key.Type == catalog.Integer && changesNumber(reading.Unread):
		d.Severity = Error
		d.Message = fmt.Sprintf("Claude Code reads %s as %d; write %s in plain digits", source.Quote(member.Value.AsText()), reading.Number, source.Quote(key.Name))
	case key.Name == "effort" && reading.Form.Type == catalog.Integer:
		d.Message = "Claude Code takes a number as the effort, but then sends no effort at all; use " + source.Either(key.Words)
	case key.Name == "permissionMode" && reading.Text == "bypassPermissions":
		d.Severity, d.Message = Info, "a subagent bypasses permissions only when its parent already does"
	case key.Name == "observer" && strings.Count(strings.Trim(reading.Text, ", "), ",") >= catalog.MaxObservers:
		d.Message = fmt.Sprintf("Claude Code takes at most %d observers; name fewer", catalog.MaxObservers)
	case key.Name == "initialPrompt" && p.Kind == catalog.Agent:
		d.Span, d.Severity, d.Message = member.KeySpan, Hint, `"initialPrompt" is sent only when this agent is the main session (claude --agent)`
	default:
		return
	}
	p.report(d)
}

// changesNumber reports whether the text that the client leaves unread after digits was part of the number.
func changesNumber(unread string) bool {
	if fraction, found := strings.CutPrefix(unread, "."); found && strings.Trim(fraction, "0") == "" {
		return false
	}
	unread = strings.ToLower(strings.TrimLeft(js.Trim(unread), "_,."))
	return unread == "k" || unread == "m" || strings.IndexAny(unread, "0123456789") == 0
}

func checkNameItems(p *pass, key *catalog.Field, list *jsontree.Value) {
	for _, item := range list.Items {
		if item.Kind != jsontree.String && item.Kind != jsontree.Null {
			span := source.Span{Start: item.Span.Start, End: item.Span.Start + source.LineAt(item.Span.In(p.Text), 0).End}
			p.report(Diagnostic{
				Span: span, Severity: Error, Effect: Ignored,
				Message: fmt.Sprintf("Claude Code drops this item of %q, since it is %s; give a name, in quotes if it has a colon", key.Name, item.Kind),
			})
		}
	}
}
