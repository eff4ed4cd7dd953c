package ide

import (
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/catalog"
)

// term is a key or a value that the client knows. Completion offers it, and hover explains it.
type term struct {
	name       string
	aliases    []string
	doc        string // Markdown.
	accepts    string
	since      catalog.Version
	definition *Location

	anyCase bool
	prefix  string // A word that starts with this means the term too.
	hidden  bool   // It has no effect here, so it is explained but not offered.
	block   bool   // In YAML, this key's value starts on the next line.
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

// slot is what may stand below one key.
type slot struct {
	keys, values []term
	separators   string                   // Between values, where there can be several.
	arguments    func(name string) []term // What may stand in parentheses after a value.
}

const nameSeparators = ", ()"

// slotOf returns what may stand in the place of n.
func (d *Document) slotOf(n, root *node) slot {
	var path []*node
	for key := n.holder(); key != nil; key = key.holder() {
		path = append(path, key)
	}
	slices.Reverse(path)
	switch {
	case d.Kind.Names == nil:
		return d.fieldSlot(root, path, n)
	case len(path) > 0:
		return d.fieldSlot(path[0], path[1:], n)
	}
	return slot{}
}

func words(names ...string) []term {
	terms := make([]term, len(names))
	for i, name := range names {
		terms[i] = term{name: name}
	}
	return terms
}

var booleans = []term{{name: "true", literal: true}, {name: "false", literal: true}}
