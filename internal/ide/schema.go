package ide

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/project"
)

// term is a key or a value that the client knows. Completion offers it, and hover explains it.
type term struct {
	name       string
	aliases    []string
	detail     string // A few words, for a list of completions.
	doc        string // Markdown.
	since      catalog.Version
	definition *project.Definition
	field      *catalog.Field // Of a key: its value.

	anyCase bool
	prefix  string // A word that starts with this means the term too.
	hidden  bool   // It has no effect here, so it is explained but not offered.
	literal bool   // In JSON, this value has no quotes.
}

// is reports whether word is one of the term's names.
func (t term) is(word string) bool {
	same := func(name string) bool { return name == word || (t.anyCase && strings.EqualFold(name, word)) }
	return same(t.name) || slices.ContainsFunc(t.aliases, same)
}

func (t term) matches(word string) bool {
	return t.is(word) || (t.prefix != "" && strings.HasPrefix(word, t.prefix))
}

// hide keeps the term from being offered, and says why.
func (t *term) hide(why string) {
	t.hidden = true
	t.doc += " " + why
}

// fieldOf returns the field that describes what stands below a key, an item or the root. It is nil when none does.
func (d *Document) fieldOf(n *node) *catalog.Field {
	switch {
	case n.parent == nil && d.Kind == catalog.Config:
		return configRoot()
	case n.parent == nil && d.Kind.Names != nil:
		return &catalog.Field{Type: catalog.Map, Each: d.Kind.Root, Noun: "a definition"}
	case n.parent == nil:
		return d.Kind.Root
	}
	for form := d.fieldOf(n.parent); form != nil; form = form.Or {
		switch {
		case n.role == asItem && form.Type == catalog.Names:
			return &catalog.Field{Values: form.Values, Words: form.Words}
		case n.role == asItem && form.Type == catalog.List:
			return form.Each
		case n.role == asKey && isMap(form):
			known := catalog.Find(keysOf(form, n.parent.valueOf), n.text)
			if known != nil {
				return formOf(known)
			}
			return form.Each
		}
	}
	return nil
}

// formOf returns what a value should be. Where a newer client takes any, that is what an older one insists on.
func formOf(field *catalog.Field) *catalog.Field {
	if field.Type == catalog.Any && field.Earlier != nil {
		return field.Earlier
	}
	return field
}

func isMap(form *catalog.Field) bool { return form.Type == catalog.Map || form.Type == catalog.Hooks }

// keysOf returns the keys of a map. valueOf gives the words that it has so far.
func keysOf(form *catalog.Field, valueOf func(key string) string) []*catalog.Field {
	if len(form.Variants) == 0 {
		return form.Fields
	}
	variant := form.Variant(valueOf(form.Fields[0].Name))
	if variant != nil {
		return slices.Concat(form.Fields[:1], variant.Fields, form.Fields[1:])
	}
	return form.Fields
}

// keyTerms returns the keys that a map can have. holder is the map as it is written so far.
func (d *Document) keyTerms(form *catalog.Field, holder *node) (terms []term) {
	for _, field := range keysOf(form, holder.valueOf) {
		terms = append(terms, keyTerm(field))
		if field.Needs > d.Snapshot.Trust(d.Path) {
			terms[len(terms)-1].hide("It counts only in " + field.Needs.Files() + ".")
		}
	}
	if form == d.Kind.Root && d.Kind.Like != nil {
		for _, field := range d.Kind.Like.Root.Fields {
			if d.Kind.Field(field.Name) == nil {
				terms = append(terms, keyTerm(field))
				terms[len(terms)-1].hide("Claude Code ignores it in this " + d.Kind.Noun + ".")
			}
		}
	}
	chosen := d.named(form.Keys, holder)
	if form.Type == catalog.Hooks {
		chosen = d.hookEvents()
	}
	for _, t := range chosen {
		t.field = cmp.Or(t.field, form.Each)
		terms = append(terms, t)
	}
	return terms
}

func keyTerm(field *catalog.Field) term {
	return term{
		name:   field.Name,
		detail: field.Wants(),
		doc:    field.Doc,
		since:  field.Since,
		field:  field,
		hidden: field.Internal,
	}
}

// valueTerms returns the words that a value can be. holder is the key or item that it stands below.
func (d *Document) valueTerms(form *catalog.Field, holder *node) (terms []term) {
	words := form.Words
	event := matchedEvent(form, holder)
	if event != nil {
		words = slices.Concat(event.Words, event.SomeWords)
	}
	for _, word := range words {
		terms = append(terms, term{name: word})
	}
	switch {
	case form.Type == catalog.Boolean:
		return []term{{name: "true", literal: true}, {name: "false", literal: true}}
	case form.Name == catalog.KeyWindow:
		return d.windows(holder)
	case event != nil && event.MatchesTools:
		return tools()
	case event != nil:
		return append(terms, d.named(event.Matches, holder)...)
	}
	return append(terms, d.named(form.Values, holder)...)
}

// matchedEvent returns the event that a value is the matcher of, or nil.
func matchedEvent(form *catalog.Field, key *node) *catalog.HookEvent {
	if form != catalog.Matcher || key.holder() == nil {
		return nil
	}
	return catalog.FindHookEvent(key.holder().text)
}

// separators returns the characters between the names in one text, or "" if it holds only one.
func (d *Document) separators(form *catalog.Field, holder *node) string {
	namesTools := form.Values == catalog.NamesTools || form.Values == catalog.NamesPermissions
	namesObservers := form.Values == catalog.NamesAgents && d.definesAgents()
	switch {
	case matchedEvent(form, holder) != nil:
		return "|"
	case form.Type == catalog.Names, namesTools, namesObservers:
		return ", ()"
	}
	return ""
}
