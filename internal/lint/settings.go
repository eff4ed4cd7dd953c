package lint

import (
	"slices"
	"strings"
	"unicode"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
)

func settingsExample(wrong, right string) Example {
	return Example{Path: ".claude/settings.json", Wrong: wrong + "\n", Right: right + "\n"}
}

// unknownSettings returns the members that are no key of their map, and the variables that cc-ls
// doesn't know. It leaves out comments, such as "_note", and what the project has accepted.
func unknownSettings(p *pass) (unknown []*document.Node) {
	for _, n := range p.Nodes {
		isAccepted := isComment(n.Key) || isKnownSetting(n.Parent, n.Key) || slices.Contains(p.config.ExtraKeys, n.Key)
		if !isAccepted && (n.Field == nil || inEnv(n)) {
			unknown = append(unknown, n)
		}
	}
	return unknown
}

// isComment reports whether a key is a remark, or is put aside: "//" or "_note".
func isComment(key string) bool {
	return strings.IndexFunc(strings.TrimSpace(key), unicode.IsLetter) != 0
}

func isKnownSetting(in *document.Node, key string) bool {
	if in.Field.Keys == catalog.NamesVariables {
		return catalog.FindVariable(key) != nil
	}
	return catalog.Find(in.Keys, key) != nil
}

func inEnv(n *document.Node) bool { return n.Parent.Field.Keys == catalog.NamesVariables }

func isTopLevel(n *document.Node) bool { return n.Parent != nil && n.Parent.Parent == nil }

func isUnderHooks(n *document.Node) bool {
	return n.Top().Field != nil && n.Top().Field.Type == catalog.Hooks
}

// settingName names a value by its key, and by the key above where the first alone says too little.
func settingName(n *document.Node) string {
	if n.IsItem() {
		return nodeName(n)
	}
	if isTopLevel(n) || n.Top().Key == catalog.KeyModelSettings || n.Top().Key == catalog.KeyStatusLine {
		return source.Quote(n.Key)
	}
	return source.Quote(n.Key) + " under " + source.Quote(n.Top().Key)
}

// fitsSetting reports whether a value is one that the newest client takes for a key.
func fitsSetting(field *catalog.Field, value *jsontree.Value) bool {
	return document.Read(catalog.Settings, field, value, catalog.Newest).OK
}

// replaceWithText returns the fix that puts a JSON string in place of a value. The text needs no escapes.
func replaceWithText(value *jsontree.Value, text string, certain bool) []Fix {
	return edit("Change to "+source.Quote(text), value.Span, `"`+text+`"`, certain)
}

// isOnlyASetting reports whether a name is a top-level setting, and no plain word with other uses, such as "language".
func isOnlyASetting(name string) bool {
	return catalog.Settings.Field(name) != nil && (name != strings.ToLower(name) || name == catalog.KeyEnv)
}
