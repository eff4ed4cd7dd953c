package ide

import (
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// cursor is the word at an offset, and the field that says what may stand there.
type cursor struct {
	node   *node
	holder *node // The key or item that the word belongs to.
	field  *catalog.Field
	word   source.Span // One name, where the node holds several.
}

// cursorAt returns nil outside any key or value that the kind has.
func (d *Document) cursorAt(text string, offset int) *cursor {
	n := d.outline(text).at(offset)
	if n == nil {
		return nil
	}
	c := &cursor{node: n, holder: n.parent, word: n.span}
	// After "- key: value", an editor starts the next line below the dash.
	item := n.previous()
	if n.role == asWord && item.isItem() && item.hasKeys() {
		c.holder = item
	}
	c.field = d.fieldOf(c.holder)
	if c.field == nil {
		return nil
	}
	separators := d.separators(c.field, c.holder)
	if n.role == asKey || separators == "" {
		return c
	}
	before := text[n.span.Start:offset]
	after := text[offset:n.span.End]
	c.word.Start += strings.LastIndexAny(before, separators) + 1
	if end := strings.IndexAny(after, separators); end >= 0 {
		c.word.End = offset + end
	}
	open := strings.LastIndexByte(before, '(')
	if open > strings.LastIndexByte(before, ')') {
		c.field = argumentsOf(before[strings.LastIndexAny(before[:open], separators)+1 : open])
	}
	return c
}

// termAt returns the known word at offset. The term is nil when there is none.
func (d *Document) termAt(offset int) (*cursor, *term) {
	c := d.cursorAt(d.Text, offset)
	if c == nil {
		return nil, nil
	}
	var terms []term
	for form := c.field; form != nil; form = form.Or {
		if isMap(form) && c.node.role != asValue {
			terms = append(terms, d.keyTerms(form, c.holder)...)
		} else if c.node.role != asKey {
			terms = append(terms, d.valueTerms(form, c.holder)...)
		}
	}
	for i := range terms {
		if terms[i].matches(c.word.In(d.Text)) {
			return c, &terms[i]
		}
	}
	return c, nil
}

// Definition returns where the name or the path at offset leads, or nil.
func (d *Document) Definition(offset int) *Location {
	for _, link := range d.Links() {
		if link.Span.Touches(offset) {
			return &Location{Path: link.Target}
		}
	}
	name := d.NameAt(offset)
	if name != nil && name.mention.Subject != 0 {
		return name.Definition()
	}
	// The outline knows more places, and needs no valid syntax.
	_, t := d.termAt(offset)
	if t == nil || t.definition == nil {
		return nil
	}
	return (&Name{definition: t.definition, in: d}).Definition()
}
