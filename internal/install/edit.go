package install

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/jsontree"
	"github.com/cc-ls/cc-ls/internal/source"
)

// setMember gives the object's key a value, and changes no other byte. A new member comes last,
// laid out like its neighbour.
func setMember(text string, object *jsontree.Value, key, value string) string {
	if old := object.Get(key); old != nil {
		return splice(text, old.Span, value)
	}
	member := `"` + key + `": ` + value
	if len(object.Members) > 0 {
		last := object.Members[len(object.Members)-1]
		return splice(text, source.At(last.Value.Span.End), ","+spaceBefore(text, last.KeySpan.Start)+member)
	}
	line := source.LineAt(text, object.Span.Start)
	if strings.Contains(text[line.Start:object.Span.Start], "{") { // The file is written on one line.
		return splice(text, source.At(object.Span.Start+1), member)
	}
	newline := source.Newline(text, object.Span.Start)
	indent := strings.TrimSuffix(line.In(text), strings.TrimLeft(line.In(text), " \t"))
	return splice(text, source.At(object.Span.Start+1), newline+indent+cmp.Or(indent, "  ")+member+newline+indent)
}

// removeMember takes out just what setMember adds for a new key.
func removeMember(text string, object *jsontree.Value, key string) string {
	member := object.Member(key)
	span := member.Span()
	switch at := slices.Index(object.Members, member); {
	case at > 0:
		span.Start = object.Members[at-1].Value.Span.End
	case len(object.Members) > 1:
		span.End = object.Members[1].KeySpan.Start
	default:
		span = source.Span{Start: object.Span.Start + 1, End: min(source.NextLine(text, span.End), object.Span.End-1)}
	}
	return splice(text, span, "")
}

func spaceBefore(text string, offset int) string {
	return text[len(strings.TrimRight(text[:offset], " \t\r\n")):offset]
}

func splice(text string, span source.Span, with string) string {
	return text[:span.Start] + with + text[span.End:]
}
