package lsp

import (
	"unicode/utf16"

	"go.lsp.dev/protocol"

	"github.com/cc-ls/cc-ls/internal/base/js"
	"github.com/cc-ls/cc-ls/internal/base/source"
)

// mapper converts between byte offsets in a text and the protocol's UTF-16 positions.
type mapper struct {
	text  string
	lines source.Lines
	mark  int // The bytes that offsets count before text: a byte-order mark, which editors hide.
}

func newMapper(mark, text string) mapper { return mapper{text, source.NewLines(text), len(mark)} }

// offset clamps a position beyond its line, or beyond the text, to the end of that.
func (m mapper) offset(position protocol.Position) int {
	if int64(position.Line) >= int64(m.lines.Count()) {
		return m.mark + len(m.text)
	}
	line := m.lines.Span(int(position.Line))
	left := int64(position.Character)
	for at, r := range line.In(m.text) {
		left -= int64(utf16.RuneLen(r))
		if left < 0 {
			return m.mark + line.Start + at
		}
	}
	return m.mark + line.End
}

func (m mapper) span(r protocol.Range) source.Span {
	start := m.offset(r.Start)
	end := m.offset(r.End)
	return source.Span{Start: min(start, end), End: max(start, end)}
}

func (m mapper) position(offset int) protocol.Position {
	offset = max(offset-m.mark, 0)
	index := m.lines.Index(offset)
	line := m.lines.Span(index)
	before := m.text[line.Start:min(offset, line.End)]
	return protocol.Position{Line: uint32(index), Character: uint32(js.Len(before))}
}

func (m mapper) rangeOf(span source.Span) protocol.Range {
	return protocol.Range{Start: m.position(span.Start), End: m.position(span.End)}
}

func (m mapper) edit(edit source.Edit) protocol.TextEdit {
	return protocol.TextEdit{Range: m.rangeOf(edit.Span), NewText: edit.New}
}
