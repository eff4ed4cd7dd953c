package ide

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/cc-ls/cc-ls/internal/js"
	"github.com/cc-ls/cc-ls/internal/source"
)

// CompletionKind says what a Completion inserts.
type CompletionKind uint8

// The kinds of completion.
const (
	KeyCompletion CompletionKind = iota
	ValueCompletion
	SkeletonCompletion
)

// Completion is one offer. Its edit lies on the cursor's line and touches the cursor.
type Completion struct {
	Kind    CompletionKind
	Label   string
	Detail  string
	Doc     string // Markdown.
	Edit    source.Edit
	Snippet string // If not empty, the edit's new text with tab stops.
}

// Complete returns what may be typed at offset, the likeliest first. The editor filters it.
func (d *Document) Complete(offset int) []Completion {
	if typed := js.Trim(source.LineAt(d.Text, offset).In(d.Text)); d.isMarkdown() && strings.Trim(typed, "-") == "" && typed == js.Trim(d.Text) {
		return []Completion{d.skeleton(source.Span{Start: len(strings.TrimRight(d.Text[:offset], "-")), End: offset})}
	}
	// With one more letter there is always a word at the cursor, even on an empty line.
	c := d.cursorAt(d.Text[:offset]+"x"+d.Text[offset:], offset)
	if c == nil || c.word.End == offset {
		return nil
	}
	c.word.End--
	// The rest of the line is no part of a word that has just been begun, or whose quote is still open.
	if end := strings.IndexAny(d.Text[offset:c.word.End], " \t,}"); end >= 0 {
		c.word.End = offset + end
	}

	taken := c.taken()
	var completions []Completion
	for _, t := range c.terms {
		if t.hidden || t.since > d.Target.Low || slices.ContainsFunc(taken, t.is) {
			continue
		}
		completion := Completion{Kind: ValueCompletion, Label: t.name, Detail: t.accepts, Doc: t.doc,
			Edit: source.Edit{Span: c.word, New: d.spell(c, t)}}
		if c.isKey {
			completion.Kind = KeyCompletion
		}
		completions = append(completions, completion)
	}
	return completions
}

// taken returns the other keys of the cursor's map, or the other names in its list.
func (c *cursor) taken() (names []string) {
	if c.isKey {
		for _, sibling := range c.node.parent.children {
			if sibling.role == asKey && sibling != c.node {
				names = append(names, sibling.text)
			}
		}
		return names
	}
	holder := c.node.holder()
	if holder == nil {
		return nil
	}
	for _, child := range holder.children {
		for _, n := range append([]*node{child}, child.children...) {
			names = append(names, strings.FieldsFunc(n.text, func(r rune) bool { return strings.ContainsRune(nameSeparators+"|", r) })...)
		}
	}
	return names
}

// spell writes a term as the syntax at the cursor needs it.
func (d *Document) spell(c *cursor, t term) string {
	text := t.name
	switch {
	case c.node.quoted:
		return text
	case !d.isMarkdown() && !t.literal:
		text = `"` + text + `"`
	case d.isMarkdown() && strings.HasSuffix(d.Text[:c.word.Start], ":"):
		text = " " + text
	}
	switch {
	case !c.isKey || c.node.role == asKey:
		return text
	case t.block && d.isMarkdown():
		return text + ":"
	}
	return text + ": "
}

// skeleton fills an empty file. It replaces the dashes that have been typed so far.
func (d *Document) skeleton(dashes source.Span) Completion {
	name := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' {
			return r
		}
		return '-'
	}, strings.TrimSuffix(filepath.Base(d.Path), filepath.Ext(d.Path)))
	if !strings.ContainsFunc(name, unicode.IsLetter) { // YAML would read a number.
		name = "agent-" + name
	}
	name = strings.Trim(name, "-")

	newline := source.Newline(d.Text, dashes.End)
	fill := func(name, description, prompt string) string {
		return strings.Join([]string{"---", "name: " + name, "description: " + description, "---", "", prompt}, newline)
	}
	const description = "When to hand work to this agent."
	return Completion{Kind: SkeletonCompletion, Label: "--- new agent", Detail: "frontmatter with the required keys",
		Edit:    source.Edit{Span: dashes, New: fill(name, description, "")},
		Snippet: fill("${1:"+name+"}", "${2:"+description+"}", "$0")}
}
