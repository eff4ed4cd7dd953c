package frontmatter

import (
	"sort"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/source"
)

// draft is the YAML that one of the client's tries parses, with the way back to the file.
type draft struct {
	text       string
	base       int // Where text starts in the file.
	changes    []change
	crlfIsFeed bool // The client has turned each CRLF into a line feed. They stay in text.
}

// change is a part of a draft that stands for other text in the file.
type change struct {
	inDraft, inFile Span
	quotes          bool
}

// edited returns d, which has no changes yet, with the edits made. They are in order.
func (d draft) edited(edits []source.Edit) draft {
	changes := make([]change, len(edits))
	growth := 0
	for i, edit := range edits {
		start := edit.Span.Start + growth
		changes[i] = change{
			inDraft: Span{start, start + len(edit.New)},
			inFile:  Span{d.base + edit.Span.Start, d.base + edit.Span.End},
			quotes:  strings.HasPrefix(edit.New, `"`),
		}
		growth = start + len(edit.New) - edit.Span.End
	}
	d.text = source.Apply(d.text, edits)
	d.changes = changes
	return d
}

// span returns the place in the file of the draft's bytes from start to end.
func (d draft) span(start, end int) Span { return Span{d.inFile(start), d.inFile(end)} }

func (d draft) inFile(offset int) int {
	last, found := d.changeBefore(offset)
	switch {
	case !found:
		return d.base + offset
	case offset < last.inDraft.End:
		return last.inFile.Start
	}
	return last.inFile.End + offset - last.inDraft.End
}

// quotedAt reports whether the rescue wrote the quote at offset.
func (d draft) quotedAt(offset int) bool {
	last, _ := d.changeBefore(offset)
	return last.quotes && last.inDraft.Start == offset
}

// changeBefore returns the last change that starts at or before offset.
func (d draft) changeBefore(offset int) (change, bool) {
	n := sort.Search(len(d.changes), func(i int) bool { return d.changes[i].inDraft.Start > offset })
	if n == 0 {
		return change{}, false
	}
	return d.changes[n-1], true
}

// problem returns a Problem that runs from offset to the end of its line.
func (d draft) problem(cause Cause, offset int, detail string) *Problem {
	line := source.LineAt(d.text, offset)
	end := offset + len(strings.TrimRight(d.text[offset:line.End], blanks))
	return &Problem{cause, d.span(offset, end), detail}
}
