package ide

import (
	"path/filepath"
	"strings"
	"unicode"

	"github.com/cc-ls/cc-ls/internal/base/lazy"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// insert writes an offer as the syntax at the cursor needs it. It reports false when it can't stand there.
func (d *Document) insert(c *cursor, o offer) (completion Completion, fits bool) {
	completion = Completion{Kind: o.kind, Label: o.name, Detail: o.detail, Doc: o.doc, Edit: source.Edit{Span: c.word}}
	n := c.node
	if n.role == asKey { // It has its colon and its value already.
		if o.kind != KeyCompletion || o.value.item != nil {
			return completion, false
		}
		o.value = draft{text: o.name}
	}
	switch {
	case o.value.isText() && (n.quoted || c.word.Start > n.span.Start):
		return d.insertInText(c, o, completion), d.isYAML() || !o.literal
	case n.role == asKey:
		completion.Edit.New = o.value.inline(!d.isYAML())
		completion.Comma = d.commaBefore(c.word.Start)
		return completion, true
	case n.inBrackets:
		return d.insertInBrackets(c, o, completion)
	case n.quoted:
		return completion, false
	}
	return d.fill(completion, d.asBlock(c, o.value)), true
}

// asBlock writes a value as indented YAML.
func (d *Document) asBlock(c *cursor, value draft) string {
	n := c.node
	switch {
	case c.holder != n.parent: // It goes on with the item above, and must line up with that.
		column := d.column(c.holder.children[0].span.Start)
		return strings.Repeat(" ", max(column-d.column(c.word.Start), 0)) + value.block(column)
	case n.role == asWord && value.isText() && n.previous().isItem():
		return draft{item: &value}.block(0)
	case n.role == asWord:
		return value.block(d.column(c.word.Start))
	}
	text := value.afterColon(d.column(n.parent.span.Start))
	if strings.HasSuffix(d.Text[:c.word.Start], ":") {
		return text
	}
	return strings.TrimPrefix(text, " ")
}

// insertInText puts a name within quotes, or among other names. It adds the quote and the commas that are lacking.
func (d *Document) insertInText(c *cursor, o offer, completion Completion) Completion {
	quoted := draft{text: o.name}.inline(true)
	completion.Edit.New = quoted[1 : len(quoted)-1]
	if !c.node.quoted {
		return completion
	}
	quote := d.Text[c.node.span.Start-1 : c.node.span.Start]
	closing := closingBracket(d.Text[c.node.span.Start:c.word.Start], d.Text[c.word.End:]) + quote
	if d.isYAML() {
		rest := d.Text[c.word.End:source.LineAt(d.Text, c.word.End).End]
		if !strings.Contains(rest, quote) && !d.goesOn(c.word.End, quote) {
			completion.Edit.New += closing
		}
		return completion
	}
	completion.Comma = d.commaBefore(c.node.span.Start - len(quote))
	end := c.node.span.End - len(probeLetter)
	isClosed := strings.HasPrefix(d.Text[end:], quote) && isEndOfValue(d.Text[end+1:])
	switch {
	case c.node.role == asKey:
	case !isClosed && !strings.HasPrefix(d.Text[c.word.End:], ")"):
		completion.Edit.New += closing + d.commaAfter(c.word.End)
	case isClosed && d.commaAfter(end+1) != "":
		completion.Edit.New += d.Text[c.word.End:end] + quote + ","
		completion.Edit.Span.End = end + 1
	}
	return completion
}

// closingBracket returns what a rule such as Agent(name lacks, given the text before and after the name.
func closingBracket(before, after string) string {
	isOpen := strings.Count(before, "(") > strings.Count(before, ")")
	if isOpen && !strings.HasPrefix(after, ")") {
		return ")"
	}
	return ""
}

// goesOn reports whether a text in YAML's quotes is closed on the line after that of offset.
func (d *Document) goesOn(offset int, quote string) bool {
	_, below, _ := strings.Cut(d.Text[offset:], "\n")
	next, _, _ := strings.Cut(below, "\n")
	return strings.Count(next, quote)%2 == 1
}

// isEndOfValue is false after a quote that opens the next value, and only seems to close this one.
func isEndOfValue(rest string) bool {
	return rest == "" || strings.ContainsAny(rest[:1], `,:]}"`+whiteSpace)
}

const whiteSpace = " \t\r\n"

// commaBefore returns the edit that parts a value at offset from the one before it, or nil.
func (d *Document) commaBefore(offset int) *source.Edit {
	before := strings.TrimRight(d.Text[:offset], whiteSpace)
	if d.isYAML() || strings.ContainsAny(before[len(before)-1:], "{[,:") {
		return nil
	}
	return &source.Edit{Span: source.At(len(before)), New: ","}
}

// commaAfter returns a comma if a value that ends at offset needs one.
func (d *Document) commaAfter(offset int) string {
	after := strings.TrimLeft(d.Text[offset:], whiteSpace)
	if d.isYAML() || strings.IndexAny(after, `"{`) != 0 {
		return ""
	}
	return ","
}

func (d *Document) insertInBrackets(c *cursor, o offer, completion Completion) (Completion, bool) {
	json := !d.isYAML()
	isMember := c.node.role == asWord
	// Where a key belongs only a map's entries fit, and they alone can go on from an open quote.
	followsQuote := isMember && json
	if (isMember && o.value.entries == nil) || (c.node.quoted && !followsQuote) {
		return completion, false
	}
	text := o.value.inline(json)
	if isMember {
		text = o.value.members(json)
	}
	start := c.word.Start
	if c.node.quoted { // The opening quote stays, so that the editor filters by what follows it.
		text = strings.TrimPrefix(text, `"`)
		start--
		if strings.HasPrefix(d.Text[c.word.End:], `"`) {
			completion.Edit.Span.End++
		}
	}
	completion.Comma = d.commaBefore(start)
	text += d.commaAfter(completion.Edit.Span.End)
	completion = d.fill(completion, text)
	// With no tab stops to move between, the brackets must close all the same.
	completion.Edit.New = withoutMarks.Replace(strings.ReplaceAll(text, ", "+blank, ""))
	return completion, true
}

// fill gives a completion its text. The plain form ends at the first blank, where the cursor then is.
func (d *Document) fill(completion Completion, text string) Completion {
	newline := source.Newline(d.Text, completion.Edit.Span.Start)
	plain := text
	if completion.Kind != SnippetCompletion {
		plain, _, _ = strings.Cut(text, openBlank)
	}
	completion.Edit.New = strings.ReplaceAll(withoutMarks.Replace(plain), "\n", newline)
	if strings.Contains(text, openBlank) {
		completion.Snippet = strings.ReplaceAll(snippet(text), "\n", newline)
	}
	return completion
}

// WithoutIndent returns a snippet for an editor that adds the indent of the cursor's line to each further line.
func (d *Document) WithoutIndent(completion Completion) string {
	at := completion.Edit.Span.Start
	line := source.LineAt(d.Text, at)
	indent := min(skipBlanks(d.Text, line.Start), at) - line.Start
	return strings.ReplaceAll(completion.Snippet, newLine(indent), "\n")
}

func (d *Document) column(offset int) int { return offset - source.LineAt(d.Text, offset).Start }

var notInAName = lazy.Regexp(`[^\pL\pN_]+`)

// skeleton offers frontmatter on the first line of a file that has none. It replaces the dashes typed so far.
func (d *Document) skeleton(offset int) (completion Completion, due bool) {
	line := source.LineAt(d.Text, offset)
	typed := strings.TrimPrefix(line.In(d.Text), source.BOM)
	if !d.isMarkdown() || line.Start > 0 || strings.Trim(typed, "-") != "" || strings.Contains(d.Text, "\n---") {
		return completion, false
	}
	// Claude Code needs no name in a skill, but VS Code marks a skill without one.
	isSkill := filepath.Base(d.Path) == catalog.SkillFile
	name := strings.TrimSuffix(filepath.Base(d.Path), filepath.Ext(d.Path))
	if isSkill {
		name = filepath.Base(filepath.Dir(d.Path))
	}
	name = strings.Trim(notInAName().ReplaceAllString(name, "-"), "-")
	if !strings.ContainsFunc(name, unicode.IsLetter) { // YAML would read a number.
		name = strings.TrimSuffix("agent-"+name, "-")
	}
	suggestions := map[string]string{"name": name, "description": "When to use this " + d.Kind.Noun + "."}
	var keys draft
	for _, field := range d.Kind.Root.Fields {
		if field.Required || field.Name == "description" || (isSkill && field.Name == "name") {
			keys.entries = append(keys.entries, entry{field.Name, draft{text: suggest(suggestions[field.Name])}})
		}
	}
	if keys.entries == nil {
		keys = mapOf("", draft{})
	}
	completion.Kind = SnippetCompletion
	completion.Label = "--- new " + d.Kind.Noun
	completion.Detail = "frontmatter to start from"
	completion.Edit.Span = source.Span{Start: min(line.End-len(typed), offset), End: line.End}
	return d.fill(completion, "---\n"+keys.block(0)+"\n---\n\n"+blank), true
}
