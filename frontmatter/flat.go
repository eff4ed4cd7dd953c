package frontmatter

import (
	"strings"
	"unicode/utf8"
)

// readFlat reads a draft in which every line is a key with a simple value, or with one level of
// such keys or items below it, and declines any other. Nearly all real files are such, and the
// library is some ten times slower.
func (d draft) readFlat() (Value, bool) {
	if strings.Contains(d.text, "\t") || !utf8.ValidString(d.text) {
		return Value{}, false
	}
	root := Value{Kind: Map, Fields: make([]Field, 0, usualFields)}
	var open *Value // The value of the last key, if it has nothing on its own line.
	var margin int  // The indentation of the lines below that key.
	next := 0
	for line := range strings.Lines(d.text) {
		start := next
		next += len(line)
		line = withoutLineEnd(line)
		if line == "" {
			continue
		}
		indent := len(line) - len(strings.TrimLeft(line, " "))
		parent := &root
		switch {
		case indent == 0 && open != nil && open.Kind == Null:
			return Value{}, false
		case indent == 0:
			open = nil
		case open == nil, open.Kind != Null && indent != margin:
			return Value{}, false
		default:
			parent = open
			margin = indent
		}
		key, bare := strings.CutSuffix(line, ":")
		if bare && isFlatKey(key) {
			root.Fields = append(root.Fields, Field{Key: key, KeySpan: d.span(start, start+len(key))})
			open = &root.Fields[len(root.Fields)-1].Value
		} else if !d.addFlat(parent, line[indent:], start+indent) {
			return Value{}, false
		}
	}
	if len(root.Fields) == 0 || (open != nil && open.Kind == Null) {
		return Value{}, open == nil
	}
	root.Span = Span{root.Fields[0].KeySpan.Start, root.Fields[len(root.Fields)-1].Value.Span.End}
	return root, true
}

// withoutLineEnd also drops the spaces before the line break.
func withoutLineEnd(line string) string {
	line = strings.TrimSuffix(line, "\n")
	line = strings.TrimSuffix(line, "\r")
	return strings.TrimRight(line, " ")
}

func isFlatKey(key string) bool {
	return isRescueKey(key) && startsPlain(key) && plainValue(key).Kind == String
}

// addFlat adds the key or the item of one line to a map or a list, or to a Null that becomes one.
func (d draft) addFlat(parent *Value, line string, start int) bool {
	var key string
	kind := List
	rest, ok := strings.CutPrefix(line, "- ")
	if !ok {
		kind = Map
		key, rest, ok = strings.Cut(line, ": ")
		if !ok || !isFlatKey(key) {
			return false
		}
	}
	if parent.Kind == Null {
		parent.Kind = kind
		parent.Span = d.span(start, start)
	}
	written := strings.TrimLeft(rest, " ")
	value, ok := d.flatValueAt(written, start+len(line)-len(written))
	if kind == List {
		parent.Items = append(parent.Items, value)
	} else {
		parent.Fields = append(parent.Fields, Field{key, d.span(start, start+len(key)), value})
	}
	parent.Span.End = value.Span.End
	return ok && parent.Kind == kind && !strings.Contains(rest, "\r")
}

// flatValueAt also takes a list of plain words in brackets.
func (d draft) flatValueAt(written string, start int) (value Value, ok bool) {
	inside, rest := plainBrackets(written)
	if inside != "" && rest == "" {
		value, ok = d.flatList(inside, start+len("["))
	} else {
		value, ok = flatValue(written)
	}
	value.Span = d.span(start, start+len(written))
	value.Rescued = d.quotedAt(start)
	return value, ok
}

// flatList reads the words between two brackets, which start at an offset.
func (d draft) flatList(inside string, at int) (Value, bool) {
	list := Value{Kind: List}
	for part := range strings.SplitSeq(inside, ",") {
		word := strings.Trim(part, " ")
		if word == "" || !startsPlain(word) {
			return Value{}, false
		}
		start := at + strings.Index(part, word)
		item := plainValue(word)
		item.Span = d.span(start, start+len(word))
		list.Items = append(list.Items, item)
		at += len(part) + len(",")
	}
	return list, true
}

// plainBrackets returns what is in the brackets that start a value, if that has no mark of YAML's but
// commas, and what follows.
func plainBrackets(written string) (inside, rest string) {
	if !strings.HasPrefix(written, "[") {
		return "", ""
	}
	inside, rest, closed := strings.Cut(written[1:], "]")
	if !closed || strings.ContainsAny(inside, `[{}:#?"'`) {
		return "", ""
	}
	return inside, rest
}

// isTwoLists reports whether a value starts like [a] [b], the usual argument-hint, which no parser takes.
func isTwoLists(value string) bool {
	inside, rest := plainBrackets(value)
	return inside != "" && startsPlain(inside) && strings.HasPrefix(rest, " [")
}

const usualFields = 6

func startsPlain(text string) bool { return strings.IndexByte("-?:,[]{}#&*!|>'\"%@`", text[0]) < 0 }

func flatValue(written string) (Value, bool) {
	if inside, quoted := strings.CutPrefix(written, `"`); quoted {
		text, ok := unescape(inside)
		return Value{Kind: String, Text: text}, ok
	}
	holdsKey := strings.HasSuffix(written, ":") || strings.Contains(written, ": ")
	if !startsPlain(written) || holdsKey || strings.Contains(written, " #") {
		return Value{}, false
	}
	return plainValue(written), true
}

// unescape reads text that ends with its closing double quote and has only the commonest escapes.
func unescape(text string) (string, bool) {
	var out strings.Builder
	for {
		plain, rest, escaped := strings.Cut(text, `\`)
		quote := strings.IndexByte(plain, '"')
		if quote >= 0 || !escaped || rest == "" {
			closesAtEnd := quote >= 0 && quote == len(text)-1
			return out.String() + strings.TrimSuffix(plain, `"`), closesAtEnd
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
