package rules

import (
	"strconv"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/skill"
	"github.com/cc-ls/cc-ls/internal/lint"
)

var invalidArguments = &Rule{
	Name:    "invalid-arguments",
	Summary: "The body of a skill or command doesn't get the arguments that it expects.",
	Help: "`$0` is the first argument and `$1` the second, and a number with no argument stays as written. " +
		"This is reported only where `argument-hint` shows that `$1` is meant as the first. " +
		"A shell block's own `$1` is replaced too; write `\\$1` there. `arguments` gives names for `$name`, " +
		"as a list or with spaces between them: a comma becomes part of a name, and a map is dropped.",
	Example: Example{
		Path:  ".claude/commands/ship.md",
		Wrong: "---\nargument-hint: <version>\n---\nShip $1.\n",
		Right: "---\nargument-hint: <version>\n---\nShip $0.\n",
	},
	kinds: skillKinds,
	run:   lint.EachMap(checkArguments),
}

func checkArguments(p *lint.Pass) {
	names := p.Root.Member(catalog.KeyArguments)
	body := p.Body.In(p.Text)
	value := names.Value
	switch {
	case usesNameBeforeComma(value, body):
		spaced := strings.Join(strings.Fields(strings.ReplaceAll(value.Text, ",", " ")), " ")
		p.Report(lint.Diagnostic{
			Span:     value.Span,
			Severity: lint.Error,
			Effect:   lint.Ignored,
			Fixes:    respell(p, value.Span, value.Text, spaced, true),
			Message:  "Claude Code takes a comma as part of an argument's name, so the body's $name is not filled in; separate the names with spaces",
		})
	case holdsMaps(value):
		reportArgumentMaps(p, names)
	}
	hint := p.Root.Get(catalog.KeyHint)
	if hint != nil && !names.Value.Is(jsontree.String) && !namesInList(names.Value) {
		checkFirstArgument(p, hint)
	}
}

func usesNameBeforeComma(names *jsontree.Value, body string) bool {
	if !names.Is(jsontree.String) {
		return false
	}
	first, _, hasComma := strings.Cut(names.Text, ",")
	return hasComma && usesArgument(body, first)
}

func holdsMaps(names *jsontree.Value) bool {
	if names.Is(jsontree.Array) && len(names.Items) > 0 {
		return names.Items[0].Is(jsontree.Object)
	}
	return names.Is(jsontree.Object)
}

func usesArgument(body, name string) bool { return name != "" && strings.Contains(body, "$"+name) }

func namesInList(value *jsontree.Value) bool {
	return value.Is(jsontree.Array) && len(value.Items) > 0 && value.Items[0].Is(jsontree.String)
}

// reportArgumentMaps is quiet about maps that only describe the arguments to a reader.
func reportArgumentMaps(p *lint.Pass, names jsontree.Member) {
	d := lint.Diagnostic{
		Span:     names.KeySpan,
		Severity: lint.Info,
		Effect:   lint.Ignored,
		Message:  `Claude Code ignores maps in "arguments"`,
	}
	var described []string
	for _, member := range names.Value.Members {
		described = append(described, member.Key)
	}
	for _, item := range names.Value.Items {
		if name := item.Get("name"); name != nil {
			described = append(described, name.Text)
		}
	}
	for _, name := range described {
		if usesArgument(p.Body.In(p.Text), name) {
			d.Severity = lint.Warning
			cure := "arguments: [" + strings.Join(described, ", ") + "]"
			d.Message += ", so " + source.Quote("$"+name) + " is not filled in; write " + source.Quote(cure)
			break
		}
	}
	p.Report(d)
}

func checkFirstArgument(p *lint.Pass, hint *jsontree.Value) {
	shown := hint.Text
	if hint.Kind == jsontree.Array {
		shown = hint.Span.In(p.Text)
	}
	found := skill.CountedFromOne(p.Body.In(p.Text), shown)
	if found == nil {
		return
	}
	fix := lint.Fix{Title: "Count the arguments from $0, outside code blocks"}
	d := lint.Diagnostic{Severity: lint.Warning, Effect: lint.Ignored}
	for _, each := range found {
		span := source.Span{Start: p.Body.Start + each.Span.Start, End: p.Body.Start + each.Span.End}
		lower := strings.Replace(span.In(p.Text), strconv.Itoa(each.Number), strconv.Itoa(each.Number-1), 1)
		fix.Edits = append(fix.Edits, source.Edit{Span: span, New: lower})
		if each.Number == 1 && d.Span == (source.Span{}) {
			d.Span = span
		}
	}
	d.Fixes = []lint.Fix{fix}
	d.Message = "Claude Code fills in " + d.Span.In(p.Text) + " with the second argument"
	d.Message += ", so this " + p.Kind.Thing() + " misses the first; count from $0"
	p.Report(d)
}

// checkOwnParameters is a check of the body, which a file without frontmatter has too.
func checkOwnParameters(b *bodyPass) {
	takesArguments := b.Root.Get(catalog.KeyHint) != nil || b.Root.Get(catalog.KeyArguments) != nil
	for _, span := range skill.OwnParameters(b.text, takesArguments) {
		written := span.In(b.text)
		// Braces would do for the shell's own, and break one of awk or sed.
		d := b.warning(span, "given enough arguments, Claude Code replaces "+written+" in this code too; "+
			`write \`+written+" for the script's own")
		d.Fixes = edit("Escape it", d.Span, `\`+written, false)
		b.found.add(invalidArguments.Name, "own", d)
	}
}
