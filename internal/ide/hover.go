package ide

import (
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/source"
)

// Hover explains one word.
type Hover struct {
	Span source.Span
	// Text is Markdown that also reads as plain text: it has only paragraphs and code spans.
	Text string
}

// Hover explains the key or value at offset, or returns nil. A value with nothing to say for
// itself is explained by its key.
func (d *Document) Hover(offset int) *Hover {
	c, t := d.termAt(offset)
	if c == nil {
		return nil
	}
	key := c.node
	if key.role != asKey && (t == nil || t.field == nil) {
		key = c.node.holder()
		if key != nil && (t == nil || t.doc == "") {
			_, t = d.termAt(key.span.Start)
		}
	}
	if t == nil || key == nil {
		return nil
	}

	paragraphs := []string{code(t.name), t.doc}
	for _, hint := range d.Hints() {
		if hint.key.Touches(key.span.Start) {
			paragraphs = append(paragraphs, hint.Explanation)
		}
	}
	if t.field != nil {
		paragraphs = append(paragraphs, "Accepts "+t.field.Wants()+".")
	}
	since := "Since Claude Code " + t.since.String()
	switch {
	case t.since > d.Target.Low:
		paragraphs = append(paragraphs, since+", so "+d.Target.Low.String()+" does not have it.")
	case t.since > 0:
		paragraphs = append(paragraphs, since+".")
	}
	paragraphs = slices.DeleteFunc(paragraphs, func(p string) bool { return p == "" })
	return &Hover{c.word, strings.Join(paragraphs, "\n\n")}
}

// code puts a user's text into a code span that it can't break out of, and cuts it when long.
func code(text string) string {
	const most = 300
	if len(text) > most {
		text = strings.ToValidUTF8(text[:most], "") + "…"
	}
	return "`" + strings.ReplaceAll(source.Printable(text), "`", `\x60`) + "`"
}
