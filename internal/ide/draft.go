package ide

import (
	"strconv"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/lazy"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// A blank is a place that the author fills in. It stands between these marks, with its suggestion, if any.
const (
	openBlank  = "\x01"
	closeBlank = "\x02"
	blank      = openBlank + closeBlank
)

func suggest(text string) string { return openBlank + text + closeBlank }

// draft is a value to insert: a list of one item, a map, or else text.
type draft struct {
	text    string
	literal bool // In JSON, the text has no quotes.
	item    *draft
	entries []entry
}

// entry is a key and its value. One with no key is a blank for the next key.
type entry struct {
	key   string
	value draft
}

func (v draft) isText() bool { return v.item == nil && v.entries == nil }

func mapOf(key string, value draft) draft { return draft{entries: []entry{{key, value}}} }

// start returns as much of a value as the schema decides, up to the author's first choice.
func (d *Document) start(field *catalog.Field) draft {
	switch {
	case field == nil:
		return draft{text: blank}
	case formOf(field) != field:
		return d.start(formOf(field))
	case field.Starts != "" && len(field.Ends) > 0:
		return draft{text: field.Starts + blank + field.Ends[0]}
	case field.Starts != "":
		return draft{text: field.Starts + blank}
	case field.Type == catalog.List:
		return draft{item: new(d.start(field.Each))}
	case field.Type == catalog.Names && !d.isYAML():
		return draft{item: &draft{text: blank}}
	case field.OneName && field.Or != nil:
		return draft{text: blank, literal: true} // A bare name will do too.
	case hasOwnNames(field):
		return mapOf(suggest("name"), d.start(field.Each))
	case isMap(field):
		return mapOf("", draft{})
	case len(field.Words) == 1 && field.Or == nil:
		return draft{text: field.Words[0]}
	}
	isNumber := field.Type == catalog.Number || field.Type == catalog.Integer
	return draft{text: blank, literal: isNumber || field.Type == catalog.Boolean}
}

// hasOwnNames reports whether the author makes up all the keys of a map.
func hasOwnNames(form *catalog.Field) bool {
	return form.Type == catalog.Map && len(form.Fields) == 0 && form.Keys == 0
}

// whole returns a value with all that it requires, in its first variant.
func (d *Document) whole(field *catalog.Field) draft {
	switch {
	case field == nil:
	case field.Type == catalog.List:
		return draft{item: new(d.whole(field.Each))}
	case hasOwnNames(field):
		return mapOf(suggest("name"), d.whole(field.Each))
	case field.Type == catalog.Map:
		var value draft
		for i, key := range keysOf(field, func(string) string { return field.Variants[0].Words[0] }) {
			switch {
			case i == 0 && len(field.Variants) > 0:
				value.entries = append(value.entries, entry{key.Name, draft{text: field.Variants[0].Words[0]}})
			case key.Required:
				value.entries = append(value.entries, entry{key.Name, d.whole(key)})
			}
		}
		if value.entries != nil {
			return value
		}
	}
	return d.start(field)
}

// block writes the value as indented YAML that starts in a column.
func (v draft) block(column int) string {
	if v.item != nil {
		return "- " + v.item.block(column+2)
	}
	if v.entries == nil {
		return v.inline(false)
	}
	lines := make([]string, len(v.entries))
	for i, e := range v.entries {
		lines[i] = blank
		if e.key != "" {
			lines[i] = e.key + ":" + e.value.afterColon(column)
		}
	}
	return strings.Join(lines, newLine(column))
}

// afterColon writes the value of a key that starts in a column.
func (v draft) afterColon(column int) string {
	if v.isText() {
		return " " + v.block(column)
	}
	return newLine(column+2) + v.block(column+2)
}

func newLine(column int) string { return "\n" + strings.Repeat(" ", column) }

var needsQuotes = lazy.Regexp("^[^\\w\x01]|: | #|[,{}]")

// inline writes the value on one line, as JSON or as YAML in brackets.
func (v draft) inline(json bool) string {
	switch {
	case v.item != nil:
		return "[" + v.item.inline(json) + "]"
	case v.entries != nil:
		return "{" + v.members(json) + "}"
	case v.literal, !json && !needsQuotes().MatchString(v.text):
		return v.text
	case strings.Contains(v.text, openBlank):
		return `"` + v.text + `"`
	}
	return jsontree.Quote(v.text)
}

// members writes a map's entries without its braces.
func (v draft) members(json bool) string {
	members := make([]string, len(v.entries))
	for i, e := range v.entries {
		members[i] = blank
		if e.key != "" {
			members[i] = draft{text: e.key}.inline(json) + ": " + e.value.inline(json)
		}
	}
	return strings.Join(members, ", ")
}

var (
	blanks         = lazy.Regexp(openBlank + "[^" + closeBlank + "]*" + closeBlank)
	withoutMarks   = strings.NewReplacer(openBlank, "", closeBlank, "")
	snippetEscapes = strings.NewReplacer(`\`, `\\`, `$`, `\$`)
)

// snippet numbers the blanks. The last is the final tab stop, unless it holds a suggestion.
func snippet(text string) string {
	last := strings.Count(text, openBlank)
	number := 0
	return blanks().ReplaceAllStringFunc(snippetEscapes.Replace(text), func(found string) string {
		number++
		switch {
		case found != blank:
			return "${" + strconv.Itoa(number) + ":" + withoutMarks.Replace(found) + "}"
		case number == last:
			return "$0"
		}
		return "$" + strconv.Itoa(number)
	})
}
