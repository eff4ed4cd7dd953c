package lint

import (
	"cmp"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/cc-ls/cc-ls/internal/base/host"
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
		if !t.isToolListAsWritten(value) || t.mayLeaveNoTool(value) {
			return "that would switch on or change " + source.Quote(value.name()) + ", which is for you to decide"
		}
	}
	for _, value := range before.without(after) {
		if value.mayBeRead() { // Any other gives way to what it misspells.
			return "that would switch off or change " + source.Quote(value.name()) + ", which is for you to decide"
		}
	}
	return ""
}

func (t *trial) whyAnotherName() string {
	was := t.before
	now := t.after
	below, _ := host.Below(t.file.Top, t.file.Path)
	gainsName := was.Name == "" && now.Name != ""
	switch {
	case gainsName && project.HasPartPutAside(below):
		return "the " + now.Kind.Thing() + " would start to load, and its path says that it was put aside"
	case !was.Loads, gainsName:
		return t.whyANameIsNotFree()
	case was.Name != now.Name, was.Skill.Alias != now.Skill.Alias, was.Skill.Short != now.Skill.Short:
		return "the " + now.Kind.Thing() + " would go by another name, and settings or other files may use this one"
	case was.Skill.Unlisted != now.Skill.Unlisted:
		return "that would change whether Claude may run the " + now.Kind.Thing()
	}
	return ""
}

// whyANameIsNotFree lets something start to load only under a name that nothing else has or waits for.
func (t *trial) whyANameIsNotFree() string {
	snapshot := t.checker.Snapshot
	v := t.after.Version
	session := snapshot.SessionOf(t.fixed, v)
	for _, own := range snapshot.Definitions(t.fixed, v) {
		if own.Subject != t.after.Kind.Defines {
			continue // An MCP server, which is a value in force.
		}
		if session.Names(own.Subject).HasAlike(own) || snapshot.Neighbours(t.fixed, v).HasAlike(own) {
			return nameIsTaken(t.after.Kind, own.Name)
		}
		chooser := cmp.Or(session.ChosenBy(own), t.chooserAlongside(own))
		if chooser != "" {
			shown := source.Printable(snapshot.Show(chooser))
			return shown + " names " + source.Quote(own.Name) + " and would start to use it, which is for you to decide"
		}
	}
	return ""
}

// chooserAlongside returns a file, in the run's other projects, that chooses something of the user's own.
func (t *trial) chooserAlongside(own *project.Definition) string {
	if own.Scope != catalog.UserScope {
		return ""
	}
	for _, other := range t.checker.Alongside {
		chooser := other.Session(other.Root, t.after.Version).ChosenBy(own)
		if chooser != "" {
			return chooser
		}
	}
	return ""
}

func nameIsTaken(kind *catalog.Kind, name string) string {
	return "another " + kind.Thing() + " has the name " + source.Quote(name)
}

// whyAnotherText lets nothing leave the text that is sent but keys, which the values in force then account for.
func (t *trial) whyAnotherText() string {
	if !t.before.Loads {
		return ""
	}
	stays := t.after.Body.In(t.after.Text)
	leaves, endsAlike := strings.CutSuffix(t.before.Body.In(t.before.Text), stays)
	emptiesPrompt := js.Trim(stays) == "" && js.Trim(leaves) != ""
	if !endsAlike || emptiesPrompt || moreThanKeys().MatchString(leaves) {
		return "that would change the text that Claude is sent"
	}
	return ""
}

// moreThanKeys matches what no key's value brings to Claude: a comment, a file, a command's output, or arguments.
var moreThanKeys = lazy.Regexp("#|\\s@|!`|\\$")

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
			if n.Parent != nil && !hasParts && n.InForce() && !isHarmless(part, n) {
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

func isHarmless(d *document.Document, n *document.Node) bool {
	switch {
	case n.Parent == nil, n.Field == nil:
		return false
	case n.IsVariable():
		return slices.Contains(catalog.HarmlessVariables, n.Key)
	case n.Field.Values == catalog.NamesModels && !isSureToRun(d, js.Trim(n.Value.Text)):
		return false // Nothing starts on a model that doesn't exist.
	}
	return n.Field.Harmless || isHarmless(d, n.Parent)
}

// isSureToRun reports whether a name is that of a model which is on offer today, in a place that takes the name.
func isSureToRun(d *document.Document, name string) bool {
	if strings.EqualFold(name, catalog.InheritModel) {
		return d.Kind.Defines != 0 // A session has no parent.
	}
	if name == catalog.DefaultAlias {
		return true
	}
	bare, _ := agent.CutLarge(name)
	_, isAlias := catalog.FindAlias(strings.ToLower(bare))
	return isAlias || slices.ContainsFunc(catalog.Models, func(model catalog.Model) bool {
		return !model.Withdrawn && (bare == model.ID || bare == model.ID+"-"+model.Date)
	})
}

func isStrangeModel(n *document.Node) bool {
	name := js.Trim(n.Value.Text)
	return n.Field.Values == catalog.NamesModels && name != catalog.DefaultAlias && !agent.IsModel(name)
}

// mayBeRead is false for a key or a model that the client is not known to have. Any script may read a variable.
func (v value) mayBeRead() bool {
	return v.IsVariable() || (v.Field != nil && !isStrangeModel(v.Node))
}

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

// mayLeaveNoTool reports whether an agent that works now would get a list with no tool that every session has.
func (t *trial) mayLeaveNoTool(list value) bool {
	if !t.before.Loads || list.Key != "tools" {
		return false
	}
	return !slices.ContainsFunc(agent.Entries(list.part.Text, list.Value), func(entry agent.Entry) bool {
		tool := entry.Tool()
		return entry.IsStar() || (tool != nil && tool.Availability == catalog.Default)
	})
}
