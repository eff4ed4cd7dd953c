package lint

import (
	"cmp"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/cc-ls/cc-ls/internal/base/js"
	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/lazy"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/agent"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/project"
)

// whyHarmful is the first clause: only the harmless changes. The name that the file goes by, the
// text that is sent and every value in force stay the same, but for the keys that are Harmless.
// A list of tools may come into force as its author wrote it.
func (t *trial) whyHarmful() string {
	if !t.after.Loads {
		return "" // Nothing is in force, which the second clause refuses.
	}
	if refusal := cmp.Or(t.whyAnotherName(), t.whyAnotherText()); refusal != "" {
		return refusal
	}
	before := valuesInForce(t.before.Document)
	after := valuesInForce(t.after.Document)
	for _, value := range after.without(before) {
		if !t.isToolListAsWritten(value) {
			return "that would switch on or change " + source.Quote(value.name()) + ", which is for you to decide"
		}
	}
	for _, value := range before.without(after) {
		if value.isKnown() || t.isReadByName(value) { // Any other gives way to what it misspells.
			return "that would switch off or change " + source.Quote(value.name()) + ", which is for you to decide"
		}
	}
	return ""
}

func (t *trial) whyAnotherName() string {
	was := t.before
	now := t.after
	switch {
	case !was.Loads && now.Kind.Names != nil:
		return t.whyAnEntryIsTaken()
	case was.Name == "" && now.Name != "":
		return cmp.Or(t.whyNameIsTaken(now.Name), t.whyItTakesOver(now.Name))
	case was.Name != now.Name, was.Skill.Alias != now.Skill.Alias, was.Skill.Short != now.Skill.Short:
		return "the " + now.Kind.Thing() + " would go by another name, and settings or other files may use this one"
	case was.Skill.Unlisted != now.Skill.Unlisted:
		return "that would change whether Claude may run the " + now.Kind.Thing()
	}
	return ""
}

// whyNameIsTaken keeps what starts to load from competing for a name that stands for something else.
func (t *trial) whyNameIsTaken(name string) string {
	snapshot := t.checker.Snapshot
	v := t.after.Version
	own := snapshot.Define(t.fixed, v)
	if own == nil {
		return ""
	}
	inSession := t.session().Names(t.after.Kind.Defines)
	neighbours := snapshot.Neighbours(t.fixed, v)
	isBuiltIn := slices.Contains(inSession.BuiltIn, name)
	if isBuiltIn || len(inSession.Namesakes(own)) > 0 || len(neighbours.Namesakes(own)) > 0 {
		return nameIsTaken(t.after.Kind, own.Name)
	}
	return ""
}

// whyAnEntryIsTaken does the same for a file that defines several agents, each under its key.
func (t *trial) whyAnEntryIsTaken() string {
	inSession := t.session().Names(catalog.NamesAgents)
	for _, part := range t.after.Definitions() {
		name := part.Entry.Key
		if slices.Contains(inSession.BuiltIn, name) || len(inSession.Called(name)) > 0 {
			return nameIsTaken(t.after.Kind, name)
		}
		if refusal := t.whyItTakesOver(name); refusal != "" {
			return refusal
		}
	}
	return ""
}

// whyItTakesOver keeps an agent that starts to load from giving the main conversation its prompt and tools.
func (t *trial) whyItTakesOver(name string) string {
	isAgent := t.after.Kind.Defines == catalog.NamesAgents
	if isAgent && t.session().Settings().Get(catalog.KeyAgent).Value == name {
		return "the main conversation would then run as this agent, which is for you to decide"
	}
	return ""
}

func (t *trial) session() project.Session {
	return t.checker.Snapshot.SessionOf(t.fixed, t.after.Version)
}

func nameIsTaken(kind *catalog.Kind, name string) string {
	return "another " + kind.Thing() + " has the name " + source.Quote(name)
}

// whyAnotherText lets nothing leave the text that is sent but keys, which the values in force then account for.
func (t *trial) whyAnotherText() string {
	if !t.before.Loads {
		return ""
	}
	leaves, endsAlike := strings.CutSuffix(t.before.Body.In(t.before.Text), t.after.Body.In(t.after.Text))
	hasComment := strings.Contains(leaves, "#")
	if !endsAlike || hasComment {
		return "that would change the text that Claude is sent"
	}
	return ""
}

// value is something in force that has no parts which the client judges.
type value struct {
	*document.Node
	part *document.Document
	path string
}

// values are in the order of the text.
type values []value

// valuesInForce leaves out the harmless ones.
func valuesInForce(d *document.Document) (found values) {
	if !d.Loads {
		return nil
	}
	for _, part := range d.Definitions() {
		for i, n := range part.Nodes {
			hasParts := i+1 < len(part.Nodes) && part.Nodes[i+1].Parent == n
			if n.Parent != nil && !hasParts && n.InForce() && !isHarmless(n) {
				found = append(found, value{n, part, part.Entry.Key + pathOf(n)})
			}
		}
	}
	return found
}

func pathOf(n *document.Node) string {
	if n == nil {
		return ""
	}
	return pathOf(n.Parent) + "\x00" + n.Key
}

// without returns the values that others lack.
func (all values) without(others values) (rest values) {
	byPath := map[string]values{}
	for _, other := range others {
		byPath[other.path] = append(byPath[other.path], other)
	}
	for _, each := range all {
		// The items of a list share a path, and must keep their order.
		same := byPath[each.path]
		if len(same) > 0 && same[0].Value.Equal(each.Value) {
			byPath[each.path] = same[1:]
		} else {
			rest = append(rest, each)
		}
	}
	return rest
}

func isHarmless(n *document.Node) bool {
	switch {
	case n.Parent == nil, n.Field == nil:
		return false
	case n.IsVariable():
		return slices.Contains(catalog.HarmlessVariables, n.Key)
	case isStrangeModel(n):
		return false // Nothing starts on a model that doesn't exist.
	}
	return n.Field.Harmless || isHarmless(n.Parent)
}

func isStrangeModel(n *document.Node) bool {
	name := js.Trim(n.Value.Text)
	return n.Field.Values == catalog.NamesModels && name != catalog.DefaultAlias && !agent.IsModel(name)
}

// isKnown is false for a key, a variable or a model that the client is not known to have.
func (v value) isKnown() bool {
	if v.IsVariable() {
		return catalog.FindVariable(v.Key) != nil
	}
	return v.Field != nil && !isStrangeModel(v.Node)
}

// isReadByName reports whether a variable is still named in the file, as by a hook that reads it.
func (t *trial) isReadByName(v value) bool {
	return v.IsVariable() && slices.Contains(word().FindAllString(t.fixed.Text, -1), v.Key)
}

var word = lazy.Regexp(`\w+`)

func (v value) name() string {
	if v.IsVariable() {
		return v.Key
	}
	return v.Top().Key
}

// isToolListAsWritten reports whether a value is a list that limits tools, of which no fix has touched an entry.
func (t *trial) isToolListAsWritten(v value) bool {
	if v.Field == nil || v.Field.Type != catalog.Names || !v.Field.Limits {
		return false
	}
	entries := agent.Entries(v.part.Text, v.Value)
	if len(entries) == 0 {
		return v.Value.Kind == jsontree.Array && len(v.Value.Items) == 0
	}
	names := source.Span{Start: entries[0].Span.Start, End: entries[len(entries)-1].Span.End}
	// These edits undo the fixes, so their offsets are those of the fixed text.
	return !slices.ContainsFunc(udiff.Strings(t.fixed.Text, t.file.Text), func(undo udiff.Edit) bool {
		if undo.Start == undo.End {
			return names.Touches(undo.Start)
		}
		return undo.Start < names.End && names.Start < undo.End
	})
}
