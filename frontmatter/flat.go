package frontmatter

import (
	"strings"
	"unicode/utf8"
)

// readFlat reads a draft in which every line is a key with a plain or simply quoted value, and
// declines any other. Nearly all real files are such, and the library is some ten times slower.
func (d draft) readFlat() (Value, bool) {
	if strings.Contains(d.text, "\t") || !utf8.ValidString(d.text) {
		return Value{}, false
	}
	fields := make([]Field, 0, usualFields)
	next := 0
	for line := range strings.Lines(d.text) {
		start := next
		next += len(line)
		line = strings.TrimRight(strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r"), " ")
		if line == "" {
			continue
		}
		key, rest, found := strings.Cut(line, ": ")
		if !found || !isRescueKey(key) || !startsPlain(key) || plainValue(key).Kind != String || strings.Contains(rest, "\r") {
			return Value{}, false
		}
		written := strings.TrimLeft(rest, " ")
		value, ok := flatValue(written)
		if !ok {
			return Value{}, false
		}
		valueStart := start + len(line) - len(written)
		value.Span, value.Rescued = d.span(valueStart, start+len(line)), d.quotedAt(valueStart)
		fields = append(fields, Field{key, d.span(start, start+len(key)), value})
	}
	if len(fields) == 0 {
		return Value{}, true
	}
	return Value{Kind: Map, Fields: fields, Span: Span{fields[0].KeySpan.Start, fields[len(fields)-1].Value.Span.End}}, true
}

const usualFields = 6

func startsPlain(text string) bool { return strings.IndexByte("-?:,[]{}#&*!|>'\"%@`", text[0]) < 0 }

func flatValue(written string) (Value, bool) {
	if inside, quoted := strings.CutPrefix(written, `"`); quoted {
		text, ok := unescape(inside)
		return Value{Kind: String, Text: text}, ok
	}
	if !startsPlain(written) || strings.HasSuffix(written, ":") || strings.Contains(written, ": ") || strings.Contains(written, " #") {
		return Value{}, false
	}
	return plainValue(written), true
}

// unescape reads text that ends with its closing double quote and has only the commonest escapes.
func unescape(text string) (string, bool) {
	var out strings.Builder
	for {
		plain, rest, escaped := strings.Cut(text, `\`)
		if quote := strings.IndexByte(plain, '"'); quote >= 0 || !escaped || rest == "" {
			return out.String() + strings.TrimSuffix(plain, `"`), quote >= 0 && quote == len(text)-1
		}
		out.Grow(len(text))
		out.WriteString(plain)
		switch rest[0] {
		case 'n':
			out.WriteByte('\n')
		case '\\', '"':
			out.WriteByte(rest[0])
		default:
			return "", false
		}
		text = rest[1:]
	}
}
