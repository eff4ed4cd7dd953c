package lint

import (
	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/jsontree"
	"github.com/cc-ls/cc-ls/internal/source"
)

func settingsExample(wrong, right string) Example {
	return Example{Path: ".claude/settings.json", Wrong: wrong + "\n", Right: right + "\n"}
}

// section is a map of a settings file, and the keys that cc-ls knows in it.
type section struct {
	*jsontree.Value
	parent string // The top-level key that it is under.
	known  []*catalog.Field
}

func sections(p *pass) (all []section) {
	for _, n := range p.Nodes {
		if n.Field != nil && n.Field.Type == catalog.Map && n.Value.Kind == jsontree.Object {
			all = append(all, section{n.Value, n.Top().Key, n.Keys})
		}
	}
	return all
}

func (s section) knows(key string) bool {
	return catalog.Find(s.known, key) != nil || (s.parent == catalog.KeyEnv && catalog.FindVariable(key) != nil)
}

// replaceWithText returns the fix that puts a JSON string in place of a value. The text needs no escapes.
func replaceWithText(value *jsontree.Value, text string, certain bool) []Fix {
	return edit("Change to "+source.Quote(text), value.Span, `"`+text+`"`, certain)
}
