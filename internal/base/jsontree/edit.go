package jsontree

import (
	"cmp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/cc-ls/cc-ls/internal/base/source"
)

// Quote returns text as a JSON string. It replaces invalid bytes, as the client does.
func Quote(text string) string {
	quoted, _ := jsontext.AppendQuote(nil, text)
	return string(quoted)
}

// Set returns the edit that gives a key of the object a value, which is JSON text. Here and
// below, text is what the object was parsed from, and no other byte of it changes.
func (v *Value) Set(text, key, value string) source.Edit {
	if old := v.Get(key); old != nil {
		return source.Edit{Span: old.Span, New: value}
	}
	return v.Append(text, Quote(key)+": "+value)
}

// Append returns the edit that puts a member last in an object, or an item last in an array,
// laid out like its neighbour.
func (v *Value) Append(text, part string) source.Edit {
	parts := v.parts()
	if len(parts) > 0 {
		last := parts[len(parts)-1]
		gap := text[len(strings.TrimRight(text[:last.Start], space)):last.Start]
		return source.Edit{Span: source.At(last.End), New: "," + cmp.Or(gap, " ") + part}
	}
	inside := source.At(v.Span.Start + 1)
	before := text[source.LineAt(text, v.Span.Start).Start:v.Span.Start]
	if strings.ContainsAny(before, "{[") { // Its parent is on one line.
		return source.Edit{Span: inside, New: part}
	}
	newline := source.Newline(text, v.Span.Start) + indentAt(text, v.Span.Start)
	return source.Edit{Span: inside, New: newline + indentStep(text) + part + newline}
}

// Remove returns the edit that takes out an item of an array, or the member of an object that has
// this value. It undoes Append.
func (v *Value) Remove(text string, child *Value) source.Edit {
	parts := v.parts()
	at := slices.IndexFunc(parts, func(part source.Span) bool { return part.End == child.Span.End })
	span := parts[at]
	switch {
	case at > 0:
		span.Start = parts[at-1].End
	case len(parts) > 1:
		span.End = parts[1].Start
	default:
		span.Start = v.Span.Start + 1
		if strings.ContainsAny(text[span.Start:parts[0].Start], "\r\n") {
			span.End = min(source.NextLine(text, span.End)+len(indentAt(text, v.Span.Start)), v.Span.End-1)
		}
	}
	return source.Edit{Span: span}
}

// parts returns the spans of the members or items.
func (v *Value) parts() []source.Span {
	var spans []source.Span
	for _, member := range v.Members {
		spans = append(spans, member.Span())
	}
	for _, item := range v.Items {
		spans = append(spans, item.Span)
	}
	return spans
}

func indentAt(text string, offset int) string {
	line := source.LineAt(text, offset).In(text)
	return strings.TrimSuffix(line, strings.TrimLeft(line, " \t"))
}

// indentStep returns what the text indents one level by.
func indentStep(text string) string {
	return cmp.Or(indentAt(text, max(strings.IndexByte(text, '"'), 0)), "  ")
}
