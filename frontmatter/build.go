package frontmatter

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// builder turns the library's nodes into values, and refuses what only the library accepts.
type builder struct {
	draft   draft
	cursor  cursor
	version catalog.Version

	end        int // Of the last value built, in the draft.
	tabsPassTo int // Up to here a blank line may start with a tab: it is part of a scalar, or of the first entry.
	expansion
	problem *Problem
}

// scope is what surrounds a node.
type scope struct {
	indent int // How many spaces must start each further line of a quoted or bracketed value.
	inFlow bool
}

func (b *builder) start(node *yaml.Node) int { return b.cursor.seek(node.Line, node.Column) }

func (b *builder) fail(cause Cause, offset int, detail string) {
	if b.problem == nil {
		b.problem = b.draft.problem(cause, offset, detail)
	}
}

func (b *builder) build(node *yaml.Node, around scope) Value {
	if b.problem != nil {
		return Value{}
	}
	start := b.start(node)
	sizeBefore := b.size
	if !around.inFlow && !isBlockCollection(node) {
		b.refuseTabs(start)
	}
	var value Value
	switch {
	case node.Kind == yaml.AliasNode:
		value = b.alias(node, start)
	case node.Kind == yaml.ScalarNode:
		value = b.scalar(node, start, around)
	case node.Style&yaml.FlowStyle != 0:
		value = b.flow(node, start, around)
	default:
		value = b.collection(node, scope{indent: b.blockIndent(node, start)})
	}
	if node.Kind != yaml.AliasNode {
		b.size += ownSize(value)
	}
	value.Span = b.draft.span(start, max(start, b.end))
	if node.Anchor != "" {
		b.define(node, anchor{value, b.size - sizeBefore})
	}
	return value
}

// propertiesEnd returns the end of the tag and the anchor of the node at start.
func (b *builder) propertiesEnd(node *yaml.Node, start int) int {
	count := 0
	if node.Anchor != "" {
		count++
	}
	if isTagged(node) {
		count++
	}
	return propertiesEnd(b.draft.text, start, count)
}

func isTagged(node *yaml.Node) bool { return node.Style&yaml.TaggedStyle != 0 || node.Tag == "!" }

func (b *builder) scalar(node *yaml.Node, start int, around scope) Value {
	text := unmask(node.Value, node.Style&yaml.DoubleQuotedStyle != 0)
	b.end = b.propertiesEnd(node, start)
	content := nextToken(b.draft.text, b.end)
	switch {
	case node.Style&(yaml.DoubleQuotedStyle|yaml.SingleQuotedStyle) != 0:
		return Value{Kind: String, Text: b.quotedScalar(text, content, around), Rescued: b.draft.quotedAt(start)}
	case node.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		b.passBlockScalar(text, content, around)
		return Value{Kind: String, Text: text, Rescued: b.draft.quotedAt(start)}
	case node.Value != "":
		b.passPlainScalar(text, content, around)
	}
	if !isTagged(node) {
		return plainValue(text)
	}
	return taggedValue(node.Tag, text)
}

// quotedScalar passes over the scalar at start, whose value to the library is text, and returns the client's value.
func (b *builder) quotedScalar(text string, start int, around scope) string {
	b.end = quotedEnd(b.draft.text, start)
	b.requireIndent(start, b.end, around)
	written := b.draft.text[start:b.end]
	if !b.draft.crlfIsFeed && strings.Contains(written, "\r\n") {
		return refold(written)
	}
	return text
}

func (b *builder) passBlockScalar(text string, header int, around scope) {
	b.requireIndentBefore(header, around)
	b.end = blockScalarEnd(b.draft.text, header, text)
	if text != "" {
		b.tabsPassTo = max(b.tabsPassTo, source.NextLine(b.draft.text, b.end))
	}
	b.refuseWideBlank(header, around)
}

func (b *builder) passPlainScalar(text string, start int, around scope) {
	b.end = foldedEnd(b.draft.text, start, text)
	afterSpace := strings.TrimLeft(b.draft.text[b.end:], " \t\r\n")
	b.tabsPassTo = max(b.tabsPassTo, len(b.draft.text)-len(afterSpace))
	b.requireIndent(start, b.end, around)
}

// blockIndent returns the column, from 1, of a block collection's keys or dashes.
func (b *builder) blockIndent(node *yaml.Node, start int) int {
	if node.Anchor == "" && !isTagged(node) {
		return node.Column
	}
	content := nextToken(b.draft.text, b.propertiesEnd(node, start))
	return content - strings.LastIndexAny(b.draft.text[:content], "\r\n")
}

func (b *builder) flow(node *yaml.Node, start int, around scope) Value {
	text := b.draft.text
	inside := scope{around.indent, true}
	opener := nextToken(text, b.propertiesEnd(node, start))
	if isBarePair(node, byteAt(text, opener)) {
		b.end = opener
		return b.collection(node, inside)
	}
	b.end = opener + 1
	value := b.collection(node, inside)
	closer := nextToken(text, b.end)
	for strings.IndexByte(",:?", byteAt(text, closer)) >= 0 {
		closer = nextToken(text, closer+1)
	}
	b.requireCloserIndent(closer, around)
	b.end = min(closer+1, len(text))
	return value
}

// isBarePair reports whether a node is a map without braces, as the pair in [a: b] is. Its text starts with first.
func isBarePair(node *yaml.Node, first byte) bool {
	if node.Kind != yaml.MappingNode {
		return false
	}
	startsWithKey := len(node.Content) > 0 && node.Content[0].Line == node.Line && node.Content[0].Column == node.Column
	return first != '{' || startsWithKey
}

func (b *builder) collection(node *yaml.Node, inside scope) Value {
	if node.Kind == yaml.SequenceNode {
		items := make([]Value, len(node.Content))
		for i, item := range node.Content {
			items[i] = b.member(item, inside)
		}
		return Value{Kind: List, Items: items}
	}
	fields := make([]Field, 0, len(node.Content)/2)
	var merges []int
	for pair := range slices.Chunk(node.Content, 2) {
		key := b.member(pair[0], inside)
		value := b.mapValue(pair[1], inside)
		if key.Text == "<<" && (value.Kind == Map || value.Kind == List) {
			merges = append(merges, len(fields))
		}
		fields = append(fields, Field{keyText(key), key.Span, value})
	}
	if len(merges) > 0 && b.problem == nil {
		fields = merge(fields, merges)
		b.merged += len(fields)
		if b.merged > maxAliased {
			b.fail(TooLarge, b.end, `"<<" merges too many keys`)
		}
	}
	return Value{Kind: Map, Fields: fields}
}

// member builds an item, a key or a value of a collection.
func (b *builder) member(node *yaml.Node, inside scope) Value {
	if inside.inFlow && !isMissing(node) {
		b.requireIndentBefore(b.start(node), inside)
	}
	return b.build(node, inside)
}

// mapValue builds the value that follows the key just built.
func (b *builder) mapValue(node *yaml.Node, inside scope) Value {
	if !isMissing(node) {
		return b.member(node, inside)
	}
	colon := nextToken(b.draft.text, b.end)
	if byteAt(b.draft.text, colon) == ':' {
		b.end = colon + 1
	}
	return Value{Span: b.draft.span(b.end, b.end)}
}

func isBlockCollection(node *yaml.Node) bool {
	return len(node.Content) > 0 && node.Style&yaml.FlowStyle == 0
}

func isMissing(node *yaml.Node) bool {
	isBare := node.Style == 0 && node.Anchor == "" && !isTagged(node)
	return node.Kind == yaml.ScalarNode && node.Value == "" && isBare
}
