package document

import (
	"slices"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// The client rewrites some keys by those beside them, and judges only the result.

// yields reports whether a key is another name for one that its map sets too.
func yields(field *catalog.Field, in *jsontree.Value) bool {
	if field == nil || field.YieldsTo == "" {
		return false
	}
	proper := in.Get(field.YieldsTo)
	return proper != nil && proper.Kind != jsontree.Null
}

// asFed returns the form that a key has in its map. To add paths to a value, the client makes a
// list of it, so null or one item will then do.
func (d *Document) asFed(field *catalog.Field, in *jsontree.Value) *catalog.Field {
	isFeeding := func(feed catalog.Feed) bool { return feed.Since <= d.Version && addsPaths(feed, in.Get(feed.From)) }
	if field == nil || !slices.ContainsFunc(field.FedBy, isFeeding) {
		return field
	}
	fed := *field
	fed.Or = field.Each
	fed.NullIsOff = true
	return &fed
}

func addsPaths(feed catalog.Feed, entries *jsontree.Value) bool {
	adds := func(entry *jsontree.Value) bool { return entryAddsPaths(feed, entry) }
	if entries.Is(jsontree.Array) {
		return slices.ContainsFunc(entries.Items, adds)
	}
	return feed.TakesOne && adds(entries)
}

func entryAddsPaths(feed catalog.Feed, entry *jsontree.Value) bool {
	path := entry
	if entry.Is(jsontree.Object) {
		path = entry.Get("path")
	}
	paths := []*jsontree.Value{path}
	if path.Is(jsontree.Array) {
		paths = path.Items
	}
	isText := func(value *jsontree.Value) bool { return value.Is(jsontree.String) }
	isNotText := func(value *jsontree.Value) bool { return !isText(value) }
	isPlain := !slices.ContainsFunc(paths, isNotText)
	for member := range entry.Effective() {
		isPlain = isPlain && member.Key == "path"
	}
	isSkipped := feed.SkipsAccess != "" && textAt(entry, "access") == feed.SkipsAccess
	return slices.ContainsFunc(paths, isText) && !isSkipped && (isPlain || !feed.OnlyPlain)
}
