package ide

import (
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// insert writes an offer as the syntax at the cursor needs it. It reports false when it can't stand there.
func (d *Document) insert(c *cursor, o offer) (completion Completion, fits bool) {
	completion = Completion{Kind: o.kind, Label: o.name, Detail: o.detail, Doc: o.doc, Edit: source.Edit{Span: c.word}}
	n, json := c.node, !d.isMarkdown()
	isText := o.value.item == nil && o.value.entries == nil
	if n.role == asKey { // It has its colon and its value already.
		if o.kind != KeyCompletion || o.value.item != nil {
			return completion, false
		}
		o.value, isText = draft{text: o.name}, true
	}

	var text string
	switch {
	case isText && (n.quoted || c.word.Start > n.span.Start):
		quoted := draft{text: o.name}.inline(true)
		completion.Edit.New = quoted[1 : len(quoted)-1]
		return completion, !json || !o.literal
	case n.role == asKey:
		completion.Edit.New = o.value.inline(json)
		return completion, true
	case n.inBrackets:
		return d.insertInBrackets(c, o, completion)
	case n.quoted:
		return completion, false
	case c.holder != n.parent: // It goes on with the item above, and must line up with that.
		column := d.column(c.holder.children[0].span.Start)
		text = strings.Repeat(" ", max(column-d.column(c.word.Start), 0)) + o.value.block(column)
	case n.role == asWord && isText && n.previous().isItem():
		text = draft{item: &o.value}.block(0)
	case n.role == asWord:
		text = o.value.block(d.column(c.word.Start))
	default:
		if text = o.value.afterColon(d.column(n.parent.span.Start)); !strings.HasSuffix(d.Text[:c.word.Start], ":") {
			text = strings.TrimPrefix(text, " ")
		}
	}
	return d.fill(completion, text), true
}

func (d *Document) insertInBrackets(c *cursor, o offer, completion Completion) (Completion, bool) {
	json, isMember := !d.isMarkdown(), c.node.role == asWord
	// Where a key belongs only a map's entries fit, and they alone can go on from an open quote.
	followsQuote := isMember && json
	if (isMember && o.value.entries == nil) || (c.node.quoted && !followsQuote) {
		return completion, false
	}
	text, start := o.value.inline(json), c.word.Start
	if isMember {
		text = o.value.members(json)
	}
	if c.node.quoted { // The opening quote stays, so that the editor filters by what follows it.
		text, start = strings.TrimPrefix(text, `"`), start-1
		if strings.HasPrefix(d.Text[c.word.End:], `"`) {
			completion.Edit.Span.End++
		}
	}

	const blanks = " \t\r\n"
	if before := strings.TrimRight(d.Text[:start], blanks); json && !strings.ContainsAny(before[len(before)-1:], "{[,:") {
		completion.Comma = &source.Edit{Span: source.At(len(before)), New: ","}
	}
	if after := strings.TrimLeft(d.Text[completion.Edit.Span.End:], blanks); json && strings.IndexAny(after, `"{`) == 0 {
		text += ","
	}
	completion = d.fill(completion, text)
	// With no tab stops to move between, the brackets must close all the same.
	completion.Edit.New = withoutMarks.Replace(strings.ReplaceAll(text, ", "+blank, ""))
	return completion, true
}

// fill gives a completion its text. The plain form ends at the first blank, where the cursor then is.
func (d *Document) fill(completion Completion, text string) Completion {
	at := completion.Edit.Span.Start
	newline, line := source.Newline(d.Text, at), source.LineAt(d.Text, at)
	plain := text
	if completion.Kind != SnippetCompletion {
		plain, _, _ = strings.Cut(text, openBlank)
	}
	completion.Edit.New = strings.ReplaceAll(withoutMarks.Replace(plain), "\n", newline)
	if strings.Contains(text, openBlank) {
		indent := min(skipBlanks(d.Text, line.Start), at) - line.Start
		completion.Snippet = strings.ReplaceAll(snippet(text), newLine(indent), newline)
	}
	return completion
}

func (d *Document) column(offset int) int { return offset - source.LineAt(d.Text, offset).Start }

var notInAName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[^\pL\pN_]+`) })

// skeleton offers frontmatter on the first line of a file that has none. It replaces the dashes typed so far.
func (d *Document) skeleton(offset int) (completion Completion, due bool) {
	line := source.LineAt(d.Text, offset)
	typed := strings.TrimPrefix(line.In(d.Text), source.BOM)
	if !d.isMarkdown() || line.Start > 0 || strings.Trim(typed, "-") != "" || strings.Contains(d.Text, "\n---") {
		return completion, false
	}
	// Claude Code needs no name in a skill, but VS Code marks a skill without one.
	name, isSkill := strings.TrimSuffix(filepath.Base(d.Path), filepath.Ext(d.Path)), filepath.Base(d.Path) == catalog.SkillFile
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
	completion = Completion{Kind: SnippetCompletion, Label: "--- new " + d.Kind.Noun, Detail: "frontmatter to start from"}
	completion.Edit.Span = source.Span{Start: min(line.End-len(typed), offset), End: line.End}
	return d.fill(completion, "---\n"+keys.block(0)+"\n---\n\n"+blank), true
}
