package ide

import (
	"strings"

	"github.com/cc-ls/cc-ls/internal/source"
)

// cursor is the word at an offset, and what may stand there.
type cursor struct {
	node  *node
	word  source.Span // One name, where the node holds several.
	isKey bool
	terms []term
}

// cursorAt returns nil outside any key or value.
func (d *Document) cursorAt(text string, offset int) *cursor {
	root := d.outline(text)
	n := root.at(offset)
	if n == nil {
		return nil
	}
	s := d.slotOf(n, root)
	c := &cursor{node: n, word: n.span, terms: s.values}
	if n.role == asKey || (n.role == asWord && s.keys != nil) {
		c.isKey, c.terms = true, s.keys
	} else if s.separators != "" {
		before, after := text[n.span.Start:offset], text[offset:n.span.End]
		c.word.Start += strings.LastIndexAny(before, s.separators) + 1
		if end := strings.IndexAny(after, s.separators); end >= 0 {
			c.word.End = offset + end
		}
		if open := strings.LastIndexByte(before, '('); open > strings.LastIndexByte(before, ')') {
			c.terms = nil
			if s.arguments != nil {
				c.terms = s.arguments(before[strings.LastIndexAny(before[:open], s.separators)+1 : open])
			}
		}
	}
	return c
}

// termAt returns the known word at offset. The term is nil when there is none.
func (d *Document) termAt(offset int) (*cursor, *term) {
	c := d.cursorAt(d.Text, offset)
	if c == nil {
		return nil, nil
	}
	for i := range c.terms {
		if c.terms[i].matches(c.word.In(d.Text)) {
			return c, &c.terms[i]
		}
	}
	return c, nil
}

// Definition returns where the skill, agent or MCP server named at offset is defined, or nil.
func (d *Document) Definition(offset int) *Location {
	if _, t := d.termAt(offset); t != nil {
		return t.definition
	}
	return nil
}
