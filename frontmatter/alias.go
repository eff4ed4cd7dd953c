package frontmatter

import (
	"fmt"
	"slices"

	"go.yaml.in/yaml/v4"

	"github.com/cc-ls/cc-ls/internal/base/js"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// maxAliased bounds what aliases may add on any version, so that walking a Document costs no more
// than for the largest file without them.
const maxAliased = catalog.MaxAgentFileBytes

// expansion follows how long the values built so far are as JSON, which is what the client limits.
// An alias shares its anchor's memory, so only the count grows.
type expansion struct {
	size      int
	aliased   int // The part of size that aliases add.
	merged    int // Fields copied by merges.
	lastAlias int
	circular  bool // The last alias is inside its own anchor, and reads as null.
	anchors   map[*yaml.Node]anchor
}

type anchor struct {
	value Value
	size  int
}

func (e *expansion) define(node *yaml.Node, target anchor) {
	if e.anchors == nil {
		e.anchors = map[*yaml.Node]anchor{}
	}
	e.anchors[node] = target
}

// ownSize is the length of value as JSON with the separator after it, but without its members.
func ownSize(value Value) int {
	switch value.Kind {
	case String:
		return js.Len(value.Text) + len(`"",`)
	case List, Map:
		return len("[]")
	}
	return len(keyText(value)) + len(",")
}

func (b *builder) alias(node *yaml.Node, start int) Value {
	b.end = start + len("*") + len(node.Value)
	target, built := b.anchors[node.Alias]
	b.size += target.size
	b.aliased += target.size
	if !b.circular {
		b.lastAlias = start
		b.circular = !built
	}
	if b.aliased > maxAliased {
		b.fail(TooLarge, start, fmt.Sprintf("aliases expand to over %d characters", maxAliased))
	}
	return target.value
}

// limitAliases applies the client's limit, once everything is built.
func (b *builder) limitAliases() {
	switch {
	case b.version < catalog.FrontmatterSizeLimited:
	case b.circular:
		b.fail(TooLarge, b.lastAlias, "this alias is inside its own anchor, so it expands without end")
	case b.aliased > 0 && b.size > catalog.MaxFrontmatterUnits:
		detail := fmt.Sprintf("aliases expand the frontmatter to over %d characters", catalog.MaxFrontmatterUnits)
		b.fail(TooLarge, b.lastAlias, detail)
	}
}

// merge replaces the "<<" fields at those indexes with the fields that they bring and that count.
func merge(fields []Field, merges []int) []Field {
	taken := map[string]bool{}
	for _, field := range fields {
		taken[field.Key] = true
	}
	var merged []Field
	for i, field := range fields {
		if len(merges) == 0 || i != merges[0] {
			merged = append(merged, field)
			continue
		}
		merges = merges[1:]
		for _, from := range append([]Value{field.Value}, field.Value.Items...) {
			first := len(merged)
			for _, candidate := range slices.Backward(from.Fields) {
				if !taken[candidate.Key] {
					taken[candidate.Key] = true
					merged = append(merged, candidate)
				}
			}
			slices.Reverse(merged[first:])
		}
	}
	return merged
}
