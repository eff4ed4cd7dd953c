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
)

// Completion is one offer. Its edit lies on the cursor's line and touches the cursor.
type Completion struct {
	Kind   CompletionKind
	Label  string
	Detail string
	Doc    string // Markdown.
	Edit   source.Edit
	// Snippet, if not empty, is the edit's new text with tab stops. Editors add the indent of the
	// cursor's line to each further line of it.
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
	c := d.cursorForTyping(offset)
	if c == nil {
		return nil
	}
	offers := d.offers(c, c.field, c.holder)
	slices.SortStableFunc(offers, func(a, b offer) int { return cmp.Compare(a.kind, b.kind) })
	seen := map[string]bool{} // Of two definitions of a name, the first counts.
	for _, o := range offers {
		isRepeat := seen[o.name]
		if seen[o.name] = true; isRepeat || o.hidden || o.since > d.Target.Low {
			continue
		}
		if completion, fits := d.insert(c, o); fits {
			completions = append(completions, completion)
		}
	}
	return completions
}

func (d *Document) cursorForTyping(offset int) *cursor {
	// With one more letter there is always a word at the cursor, even on an empty line.
	c := d.cursorAt(d.Text[:offset]+"x"+d.Text[offset:], offset)
	if c == nil || c.word.End == offset {
		return nil
	}
	// A dash begins an item or the closing fence, and a completion would replace it.
	if typed := d.Text[c.word.Start:offset]; typed != "" && strings.Trim(typed, "-") == "" {
		return nil
	}
	c.word.End--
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
			taken := namesIn(holder)
			for _, t := range d.valueTerms(form, holder) {
				value := draft{text: t.name, literal: t.literal}
				if form.Type == catalog.Names && !d.isMarkdown() {
					value = draft{item: new(value)}
				}
				if !slices.ContainsFunc(taken, t.is) {
					offers = append(offers, offer{t, ValueCompletion, value})
				}
			}
		}
	}
	return offers
}

// namesIn returns the names in the list that a key or item holds or is in.
func namesIn(holder *node) (names []string) {
	if holder.role == asItem {
		holder = holder.parent
	}
	for _, child := range holder.children {
		for _, n := range append([]*node{child}, child.children...) {
			names = append(names, strings.FieldsFunc(n.text, func(r rune) bool { return strings.ContainsRune(", ()|", r) })...)
		}
	}
	return names
}

func (d *Document) keyOffers(c *cursor, form *catalog.Field, holder *node) (offers []offer) {
	has := func(t term) bool {
		return slices.ContainsFunc(holder.children, func(n *node) bool { return n.role == asKey && n != c.node && t.is(n.text) })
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
		offers = append(offers, offer{term{name: "new " + noun, detail: "with all that it needs"}, SnippetCompletion, value})
	}
	return offers
}

// wholeOffer returns a complete thing to add to a map, and its noun, or "". free are the keys that the map lacks.
func (d *Document) wholeOffer(form *catalog.Field, holder *node, free []term) (noun string, value draft) {
	switch {
	case form.Type == catalog.Hooks:
		if at := slices.IndexFunc(free, func(t term) bool { return catalog.FindHookEvent(t.name).MatchesTools }); at >= 0 {
			groups := d.whole(form.Each)
			groups.item.entries = slices.Insert(groups.item.entries, 0, entry{catalog.Matcher.Name, draft{text: suggest("Bash")}})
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
	return slices.ContainsFunc(form.Variants, func(variant catalog.Variant) bool {
		return slices.ContainsFunc(variant.Fields, func(field *catalog.Field) bool { return holder.key(field.Name) != nil })
	})
}
