package ide

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// CompletionKind says what a Completion inserts.
type CompletionKind uint8

// The kinds of completion, in the order in which they are offered.
const (
	ValueCompletion CompletionKind = iota
	KeyCompletion
	SnippetCompletion
	FileCompletion
	FolderCompletion
)

// probeLetter is put at the cursor, so that there is always a word there, even on an empty line.
const probeLetter = "x"

// Completion is one offer. Its edit lies on the cursor's line and touches the cursor.
type Completion struct {
	Kind   CompletionKind
	Label  string
	Filter string // What is matched against the typed text, where that is not Label.
	Detail string
	Doc    string // Markdown.
	Edit   source.Edit
	// Snippet, if not empty, is the edit's new text with tab stops.
	Snippet string
	Comma   *source.Edit // Further up, where the new text needs one before it.
}

// offer is a term, and the value that it leads to in the cursor's place.
type offer struct {
	term
	kind  CompletionKind
	value draft
}

// Complete returns what may be typed at offset, the likeliest first. The editor filters it.
func (d *Document) Complete(offset int) (completions []Completion) {
	if skeleton, due := d.skeleton(offset); due {
		return []Completion{skeleton}
	}
	if paths := d.completePath(offset); paths != nil {
		return paths
	}
	if d.isBlankJSON() {
		return d.completeBlankJSON(offset)
	}
	c := d.cursorForTyping(offset)
	if c == nil {
		return nil
	}
	offers := d.offers(c, c.field, c.holder)
	slices.SortStableFunc(offers, func(a, b offer) int { return cmp.Compare(a.kind, b.kind) })
	seen := map[string]bool{} // Of two definitions of a name, the first counts.
	for _, o := range offers {
		isRepeat := seen[o.name]
		seen[o.name] = true
		if isRepeat || o.hidden || o.since > d.Target.Low {
			continue
		}
		if completion, fits := d.insert(c, o); fits {
			completions = append(completions, completion)
		}
	}
	return completions
}

// isBlankJSON reports whether the file has at most the start of a key, with no braces around it yet.
func (d *Document) isBlankJSON() bool {
	typed := strings.Trim(d.Text, source.BOM+whiteSpace)
	isJSON := !d.isYAML() && d.Kind.Syntax != catalog.PlainText
	return isJSON && !strings.ContainsAny(typed, "{}[]:,"+whiteSpace)
}

// completeBlankJSON offers the top-level keys, each within braces.
func (d *Document) completeBlankJSON(offset int) []Completion {
	word := source.Span{Start: len(d.Text) - len(strings.TrimLeft(d.Text, source.BOM+whiteSpace))}
	word.End = max(len(strings.TrimRight(d.Text, whiteSpace)), word.Start)
	if word.Start == word.End {
		word = source.At(offset)
	}
	if !word.Touches(offset) {
		return nil
	}
	inBraces := *d
	inBraces.File = *d.With("{}")
	completions := inBraces.Complete(len("{"))
	for i := range completions {
		completion := &completions[i]
		completion.Edit = source.Edit{Span: word, New: "{" + completion.Edit.New + "}"}
		if completion.Snippet != "" {
			completion.Snippet = "{" + completion.Snippet + "}"
		}
		if strings.HasPrefix(word.In(d.Text), `"`) {
			completion.Filter = `"` + completion.Label
		}
	}
	return completions
}

// MayEndLine reports whether Enter is a natural next key at offset, so that no list should open unasked.
func (d *Document) MayEndLine(offset int) bool {
	c := d.cursorForTyping(offset)
	if c == nil {
		return false
	}
	typed := strings.TrimRight(d.Text[source.LineAt(d.Text, offset).Start:offset], " \t")
	switch {
	case c.node.quoted && c.node.span.Start <= offset:
		return false
	case strings.HasSuffix(typed, ":"):
		return takesLines(c.field)
	case c.node.inBrackets && !d.isYAML():
		return c.word.Start == offset
	}
	// After "|" a block of text begins, unless it parts two names.
	opens := func(mark string) bool { return strings.HasSuffix(typed, mark) }
	return typed == "" || slices.ContainsFunc([]string{"[", " |", " |-", " >", " >-"}, opens)
}

// takesLines reports whether a value can be a list or a map.
func takesLines(field *catalog.Field) bool {
	if field == nil {
		return false
	}
	return isMap(field) || field.Type == catalog.List || field.Type == catalog.Names || takesLines(field.Or)
}

func (d *Document) cursorForTyping(offset int) *cursor {
	c := d.cursorAt(d.Text[:offset]+probeLetter+d.Text[offset:], offset)
	if c == nil || c.word.End == offset {
		return nil
	}
	// A dash begins an item or the closing fence, and a completion would replace it.
	typed := d.Text[c.word.Start:offset]
	if typed != "" && strings.Trim(typed, "-") == "" {
		return nil
	}
	// The word at the cursor is not yet one of its list's.
	before := c.node.text[:c.word.Start-c.node.span.Start]
	c.node.text = before + c.node.text[c.word.End-c.node.span.Start:]

	c.word.End -= len(probeLetter)
	// The rest of the line is no part of a word that has just been begun, or whose quote is still open.
	if end := strings.IndexAny(d.Text[offset:c.word.End], " \t,}]"); end >= 0 {
		c.word.End = offset + end
	}
	return c
}

// offers returns the values of a field that begin with one choice. holder has what is written so far.
func (d *Document) offers(c *cursor, field *catalog.Field, holder *node) (offers []offer) {
	for form := field; form != nil; form = form.Or {
		switch {
		case form.Type == catalog.List:
			for _, o := range d.offers(c, form.Each, &node{role: asItem, parent: holder}) {
				o.value = draft{item: new(o.value)}
				offers = append(offers, o)
			}
		case isMap(form):
			offers = append(offers, d.keyOffers(c, form, holder)...)
		default:
			offers = append(offers, d.valueOffers(form, holder)...)
		}
	}
	return offers
}

func (d *Document) valueOffers(form *catalog.Field, holder *node) (offers []offer) {
	taken := namesIn(holder)
	for _, t := range d.valueTerms(form, holder) {
		value := draft{text: t.name, literal: t.literal}
		if form.Type == catalog.Names && !d.isYAML() {
			value = draft{item: new(value)}
		}
		if !slices.ContainsFunc(taken, t.is) {
			offers = append(offers, offer{t, ValueCompletion, value})
		}
	}
	return offers
}

// namesIn returns the names in the list that a key or item holds or is in.
func namesIn(holder *node) (names []string) {
	if holder.role == asItem {
		holder = holder.parent
	}
	isSeparator := func(r rune) bool { return strings.ContainsRune(", ()|", r) }
	for _, child := range holder.children {
		for _, n := range append([]*node{child}, child.children...) {
			names = append(names, strings.FieldsFunc(n.text, isSeparator)...)
		}
	}
	return names
}

func (d *Document) keyOffers(c *cursor, form *catalog.Field, holder *node) (offers []offer) {
	has := func(t term) bool {
		return slices.ContainsFunc(holder.children, func(n *node) bool {
			return n.role == asKey && n != c.node && t.is(n.text)
		})
	}
	terms := slices.DeleteFunc(d.keyTerms(form, holder), has)
	lacking := slices.DeleteFunc(slices.Clone(keysOf(form, holder.valueOf)), func(key *catalog.Field) bool {
		return !key.Required || holder.key(key.Name) != nil
	})
	for _, t := range terms {
		value := mapOf(t.name, d.start(t.field))
		choosesKeys := len(form.Variants) > 0 && t.field == form.Fields[0] && !hasVariantKey(form, holder)
		if choosesKeys || slices.ContainsFunc(lacking, func(key *catalog.Field) bool { return key != t.field }) {
			value.entries = append(value.entries, entry{}) // Tab leads on to the next key.
		}
		offers = append(offers, offer{t, KeyCompletion, value})
	}
	if noun, value := d.wholeOffer(form, holder, terms); noun != "" {
		noun = strings.TrimPrefix(strings.TrimPrefix(noun, "a "), "an ")
		whole := term{name: "new " + noun, detail: "with all that it needs"}
		offers = append(offers, offer{whole, SnippetCompletion, value})
	}
	return offers
}

// wholeOffer returns a complete thing to add to a map, and its noun, or "". free are the keys that the map lacks.
func (d *Document) wholeOffer(form *catalog.Field, holder *node, free []term) (noun string, value draft) {
	switch {
	case form.Type == catalog.Hooks:
		at := slices.IndexFunc(free, func(t term) bool { return catalog.FindHookEvent(t.name).MatchesTools })
		if at >= 0 {
			groups := d.whole(form.Each)
			matcher := entry{catalog.Matcher.Name, draft{text: suggest("Bash")}}
			groups.item.entries = slices.Insert(groups.item.entries, 0, matcher)
			return "hook", mapOf(suggest(free[at].name), groups)
		}
	case form.OneName && holder.hasKeys():
	case hasOwnNames(form) && form.Each != nil:
		return cmp.Or(form.Noun, form.Each.Noun), d.whole(form)
	case !holder.hasKeys():
		return form.Noun, d.whole(form)
	}
	return "", draft{}
}

func hasVariantKey(form *catalog.Field, holder *node) bool {
	isWritten := func(field *catalog.Field) bool { return holder.key(field.Name) != nil }
	return slices.ContainsFunc(form.Variants, func(variant catalog.Variant) bool {
		return slices.ContainsFunc(variant.Fields, isWritten)
	})
}
