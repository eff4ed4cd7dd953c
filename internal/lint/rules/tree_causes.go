package rules

import (
	"fmt"
	"path/filepath"
	"strings"
	"sync"

	"github.com/cc-ls/cc-ls/internal/base/js"
	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/claude/spelling"
	"github.com/cc-ls/cc-ls/internal/lint"
)

// causeOf says what is wrong where some flaws are one mistake, how sure that is, and how to mend it.
func causeOf(p *lint.Pass, flaws []document.Flaw) lint.Diagnostic {
	flaw := flaws[0]
	d := lint.Diagnostic{Span: document.Head(flaw.Value), Severity: lint.Error}
	switch flaw.Cause {
	case document.Missing:
		return missingCause(p, flaws)
	case document.BadValue:
		return valueCause(p, flaws)
	case document.UnknownEvent:
		return eventCause(p, flaws)
	case document.StrayKey:
		return strayKeyCause(p, flaw.Node)
	case document.FailsCheck:
		d.Span = document.Place(flaw.Member)
		d.Message = nodeName(p, flaw.Node) + " " + flaw.Field.Check.Wants()
	case document.NotNamed:
		d.Message = "an item must be a server's name, or its name as a key with the definition nested below"
	case document.ManyNames:
		d.Message = "an item must define exactly one server; give each its own item"
	case document.LoneGroup:
		d.Message = "this hook group must be in a list under an event, such as PreToolUse"
	case document.NestedEvent:
		d.Message = `an event must stand directly under "hooks", not inside ` + flaw.Parent.Key
	case document.StrayEvent:
		d.Span = flaw.KeySpan
		d.Message = flaw.Key + ` must be under "hooks"`
		d.Keys = []string{catalog.KeyHooks}
	case document.StrayHooks:
		d.Span = flaw.KeySpan
		d.Message = `hooks must be under "hooks", not under ` + source.Quote(flaw.Key)
		d.Keys = []string{catalog.KeyHooks}
		suggestKey(p, &d, flaw.Node, []string{catalog.KeyHooks})
	case document.TooNew:
	}
	return d
}

// suggestKey adds the name that a key is a near miss of, and reports whether there is one.
func suggestKey(p *lint.Pass, d *lint.Diagnostic, n *document.Node, choices []string) bool {
	meant := spelling.NearMiss(n.Key, choices)
	if meant == "" {
		return false
	}
	d.Message += didYouMean(meant)
	d.Keys = []string{meant}
	d.Fixes = respell(p, n.KeySpan, n.Key, meant, spelling.IsSlip(n.Key, meant))
	return true
}

func strayKeyCause(p *lint.Pass, n *document.Node) lint.Diagnostic {
	d := lint.Diagnostic{
		Span:     n.KeySpan,
		Severity: lint.Error,
		Message:  nodeName(p, n.Parent) + " can't have " + source.Quote(n.Key),
	}
	if !suggestKey(p, &d, n, namesOf(n.Parent.Keys)) && !p.Known {
		d.Severity = lint.Warning
		d.Message += ", unless that key is newer than cc-ls"
	}
	return d
}

func namesOf(fields []*catalog.Field) []string {
	names := make([]string, len(fields))
	for i, field := range fields {
		names[i] = field.Name
	}
	return names
}

var eventNames = sync.OnceValue(func() (names []string) {
	for _, event := range catalog.HookEvents {
		names = append(names, event.Name)
	}
	return names
})

// isForeignEvent reports whether a key of "hooks" resembles no event, as in another tool's format.
func isForeignEvent(flaw document.Flaw) bool {
	return flaw.Cause == document.UnknownEvent && !flaw.Fatal && spelling.NearMiss(flaw.Key, eventNames()) == ""
}

func eventCause(p *lint.Pass, flaws []document.Flaw) lint.Diagnostic {
	flaw := flaws[0]
	d := lint.Diagnostic{
		Span:     flaw.KeySpan,
		Severity: lint.Error,
		Message:  source.Quote(flaw.Key) + " is not a hook event",
	}
	if len(flaws) > 1 {
		var names []string
		for _, each := range flaws {
			names = append(names, each.Key)
		}
		d.Message = fewOf(names) + " are not hook events; if they are for another tool, give that block another key"
	}
	switch {
	case suggestKey(p, &d, flaw.Node, eventNames()), flaw.Fatal:
	case isRemarkKey(flaw.Key) && flaw.Loses == flaw.Node:
		d.Severity = lint.Info
	case !p.Known:
		d.Severity = lint.Warning // The event may be new.
	}
	return d
}

// missingCause is for a map that lacks keys.
func missingCause(p *lint.Pass, flaws []document.Flaw) lint.Diagnostic {
	flaw := flaws[0]
	missing := flaw.Missing
	d := lint.Diagnostic{
		Span:     placeOfMap(p, flaw.Node),
		Severity: lint.Error,
		Yields:   flaw.Value.Span,
		Absent:   missing.Name,
	}
	var names []string
	for _, each := range flaws {
		names = append(names, source.Quote(each.Missing.Name))
	}
	d.Message = nodeName(p, flaw.Node) + " has no " + strings.Join(names, " and no ")

	switch {
	case flaw.Parent == nil && missing.Each != nil && missing.Type != catalog.List:
		return unwrappedCause(p, flaw, d)
	case flaw.Field == catalog.HookGroup:
		d.Message = fmt.Sprintf(`each item under %s must hold its handlers in a "hooks" list`, flaw.Parent.Key)
	case missing.Name == "name" && p.Kind.Syntax == catalog.Frontmatter && flaw.Parent == nil:
		line := "name: " + quotedIfNeeded(p.File.AgentName(p.Agent)) + source.Newline(p.Text, 0)
		d.Fixes = edit("Name it after the file", source.At(source.NextLine(p.Text, 0)), line, false)
	case len(missing.Words) == 1 && p.Kind.Syntax != catalog.Frontmatter:
		member := source.Quote(missing.Name) + ": " + source.Quote(missing.Words[0])
		d.Message += "; add " + member
		d.Fixes = []lint.Fix{{Title: "Add " + member, Edits: []source.Edit{flaw.Value.Append(p.Text, member)}}}
	case len(flaws) == 1 && missing.Type != catalog.Text:
		d.Message += "; it takes " + missing.Wants()
	}
	return d
}

// placeOfMap returns a short span that stands for a map.
func placeOfMap(p *lint.Pass, n *document.Node) source.Span {
	switch {
	case n.Parent == nil && p.Entry.Value != nil:
		return p.Entry.KeySpan
	case n.Parent == nil && p.Kind.Syntax == catalog.Frontmatter:
		return p.Line(0)
	case n.Parent == nil:
		return firstLineOf(p, n.Value.Span)
	case n.IsItem() || n.Field.Name == "":
		return document.Head(n.Value)
	}
	return n.KeySpan
}

// unwrappedCause is for a file that lacks the one key under which all else belongs.
func unwrappedCause(p *lint.Pass, flaw document.Flaw, d lint.Diagnostic) lint.Diagnostic {
	key := flaw.Missing.Name
	if len(p.Root.Members) == 0 {
		d.Span = p.Root.Span
		d.Severity = lint.Warning // It has nothing to lose.
		d.Message = fmt.Sprintf("it reports an empty map here as an error; remove the file, or write {%q: {}}", key)
		return d
	}
	d.Span = document.Head(p.Root)
	d.Message = "what it holds must be in a map under " + source.Quote(key)
	// Another kind of file in a plugin has that name, and needs no such key.
	isInSubfolder := filepath.Dir(p.File.Path) != p.Snapshot.Root
	if key == catalog.KeyServers && isInSubfolder && p.Root.Get("servers") == nil {
		d.Severity = lint.Warning
		d.Effect = lint.Ignored
		d.Message = "unless this folder is a plugin, " + d.Message
	}
	return d
}

func quotedIfNeeded(name string) string {
	key, rest := spelling.FirstWord(name)
	if rest != "" || key == "" || key[0] < 'A' {
		return quoted(name)
	}
	return name
}

// valueCause is for a value of the wrong form, or for several in one list.
func valueCause(p *lint.Pass, flaws []document.Flaw) lint.Diagnostic {
	flaw := flaws[0]
	n := flaw.Node
	d := lint.Diagnostic{
		Span:     document.Place(n.Member),
		Severity: lint.Error,
		Fixes:    valueFix(p, n),
		Keys:     []string{n.Key},
	}
	name := nodeName(p, n)
	if n.Field == catalog.HookGroups {
		name = n.Key
	}
	comment, isCut := commentInPlaceOf(p, n.Value)
	takesText := n.Field.Type == catalog.Text
	isCollection := n.Value.Kind == jsontree.Array || n.Value.Kind == jsontree.Object
	switch {
	case takesText && isCut:
		d.Span = comment
		d.Message = name + ` is empty, since "#" starts a comment; put the text in quotes`
		d.Fixes = edit("Put the text in quotes", comment, quoted(comment.In(p.Text)), false)
	case takesText && isEmpty(n.Value) && !isCollection:
		d.Message = name + " is empty"
	case nameFault(p, n.Field, n.Value.Text) != "":
		d.Message = nameFault(p, n.Field, n.Value.Text)
	default:
		d.Message = name + " must be " + wanted(p, n.Field) + ", not " + describeValue(p, n.Field, n.Value)
		d.Message += cureOfValue(p, n)
	}
	if !flaw.Fatal && d.Fixes == nil && mayBeNewWord(p, n) {
		d.Severity = lint.Warning
	}
	if len(flaws) > 1 {
		d.Message += fmt.Sprintf(" (the first of %d in this list)", len(flaws))
	}
	return d
}

// nameFault says why the client refuses a text as a name, or returns "".
func nameFault(p *lint.Pass, field *catalog.Field, name string) string {
	switch document.TextFault(name, field.On(p.Version).Refuses) {
	case catalog.LeadingDash:
		return `a name can't start with "-"`
	case catalog.LongName:
		return fmt.Sprintf("a name can't be over %d characters", catalog.MaxNameUnits)
	case catalog.Colon:
		return "a name can't hold a colon, which marks a plugin's agents"
	default:
		return ""
	}
}

// commentInPlaceOf returns the comment that stands where a value was meant to.
func commentInPlaceOf(p *lint.Pass, value *jsontree.Value) (source.Span, bool) {
	if value.Span.Start != value.Span.End {
		return source.Span{}, false
	}
	return commentAfter(p, value)
}

// wanted says what a key takes in the kind of file in hand.
func wanted(p *lint.Pass, field *catalog.Field) string {
	switch {
	case field.Type == catalog.Names && p.Kind.Strict:
		return "a list of text"
	case field.Name == catalog.KeyWindow && p.Version < catalog.WindowAboveMillion:
		least := source.Thousands(catalog.MinWindow)
		most := source.Thousands(catalog.EarlyMaxWindow)
		return "a whole number of tokens from " + least + " to " + most
	}
	return field.Wants()
}

func describeValue(p *lint.Pass, field *catalog.Field, value *jsontree.Value) string {
	switch {
	case value.Span.Start == value.Span.End:
		return "an empty value"
	case value.Kind == jsontree.Array, value.Kind == jsontree.Object:
		return value.Kind.String()
	case value.Kind != jsontree.String:
		return source.Printable(value.Span.In(p.Text))
	}
	takesText := field.Type == catalog.Text || field.Type == catalog.Word || field.Type == catalog.URL
	bendsText := field.Loose != 0 && !p.Kind.Strict
	if takesText || bendsText {
		return source.Quote(value.Text)
	}
	return "the text " + source.Quote(value.Text)
}

// cureOfValue ends a message about a bad value, where what the key takes is not cure enough.
func cureOfValue(p *lint.Pass, n *document.Node) string {
	text := js.Trim(n.Value.Text)
	takesYAMLText := n.Field.Type == catalog.Text && p.Kind.Syntax == catalog.Frontmatter
	isYAMLText := takesYAMLText && n.Value.Kind != jsontree.String
	meant := spelling.NearMiss(text, n.Field.Words)
	switch {
	case meant != "" && !n.IsTopLevel():
		return didYouMean(meant)
	case n.Field.Name == catalog.KeyWindow && strings.HasSuffix(text, "%"):
		return ", and no percentage"
	case n.Field.Name == catalog.KeyWindow && strings.EqualFold(text, catalog.AutoWindow) && n.Field.Or == nil:
		return "; leave the key out for the default"
	case n.Top().Key == "agents" && filepath.Clean(text) == "agents":
		return "; remove the key, as that folder is read by default"
	case isYAMLText && isOnKeysLine(p, n) && !isEmpty(n.Value):
		return "; put it in quotes"
	case isYAMLText && hasParts(n.Value) && n.IsTopLevel():
		return `; write "|" after the colon`
	}
	return ""
}

func isOnKeysLine(p *lint.Pass, n *document.Node) bool {
	line := p.Line(n.Span().End)
	return n.Value.Span.Start >= line.Start && (n.IsItem() || n.KeySpan.Start >= line.Start)
}
