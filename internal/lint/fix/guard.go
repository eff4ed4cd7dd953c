package fix

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/cc-ls/cc-ls/internal/base/js"
	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/agent"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/project"
	"github.com/cc-ls/cc-ls/internal/project/config"
)

// Refusal is why a change is not made unasked.
type Refusal struct {
	Cause Cause
	Name  string // The key, tool, agent or release that it concerns.
}

// Cause is the kind of a Refusal.
type Cause uint8

// The causes of a Refusal.
const (
	HasConflict Cause = iota + 1
	StopsLoading
	StopsStarting
	SwitchesOn
	SwitchesOff
	GivesTool
	GivesEveryTool
	LoadsWithout // The file would load without a limit that its author seems to have meant.
	ReadsAsProse // A list of tools would come into force that says which ones not to give.
	ChangesNothing
	NeedsRelease
	TakesName
	NobodyCanRun
	Renames
)

// Change is a file before and after some edits.
type Change struct {
	File     project.File
	Fixed    string
	Edited   []int // Where the edits are in Fixed.
	Target   config.Target
	Siblings func() []project.File // The other files whose agents compete for a name.
}

// Judge returns why a change must not be made unasked, or nil. It compares what the client takes
// before and after, at both ends of the target and on the release that its users will update to.
func Judge(c Change) *Refusal {
	low, high := c.Target.Low, c.Target.High
	for _, v := range slices.Compact([]catalog.Version{high, low, max(high, catalog.Newest)}) {
		before, after := c.File.Parse(v), c.File.With(c.Fixed).Parse(v)
		if _, found := before.Conflict(); found {
			return &Refusal{Cause: HasConflict}
		}
		if refusal := cmp.Or(judgeFile(before, after), c.judgeName(before, after), c.judgeSkill(before, after), c.judgeStyle(before, after)); refusal != nil {
			return refusal
		}
		if v != high || before.Root == nil {
			continue
		}
		if lost := stillLost(after, c.Edited); lost != nil && lost.Field != nil && lost.Field.Since > v {
			return &Refusal{NeedsRelease, lost.Field.Since.String()}
		} else if lost != nil {
			return &Refusal{Cause: ChangesNothing}
		}
	}
	return nil
}

func judgeFile(before, after *document.Document) *Refusal {
	switch {
	case before.Loads && (!after.Loads || (before.Root != nil && after.Root == nil)):
		return &Refusal{Cause: StopsLoading}
	case !after.Loads:
		return nil
	}
	earlier := map[string]*document.Document{}
	for _, definition := range before.Definitions() {
		earlier[definition.Entry.Key] = definition
	}
	for _, now := range after.Definitions() {
		was := cmp.Or(earlier[now.Entry.Key], before)
		if refusal := cmp.Or(judgeValues(was, now), judgeLimits(was, now), judgeTools(was, now), judgePaths(was, now)); refusal != nil {
			return refusal
		}
	}
	return nil
}

// setting is a value that is in force, under its path of keys.
type setting struct{ path, value string }

// judgeValues lets only harmless values come or go, and no model that may not exist.
func judgeValues(before, after *document.Document) *Refusal {
	was, now := notHarmless(before), notHarmless(after)
	counts := map[setting]int{}
	for _, n := range was {
		counts[settingOf(n)]++
	}
	for _, n := range now {
		if counts[settingOf(n)]--; counts[settingOf(n)] >= 0 {
			continue
		}
		if n.Field != nil && n.Field.Values == catalog.NamesModels && isHarmless(n) {
			return &Refusal{StopsStarting, n.Value.Text}
		}
		return &Refusal{SwitchesOn, nameOf(n)}
	}
	for _, n := range was {
		// A key that we don't know may be replaced by the one that it misspells.
		if counts[settingOf(n)] > 0 && n.Field != nil && n.Field.Name != "" && !isHarmless(n) {
			return &Refusal{SwitchesOff, nameOf(n)}
		}
	}
	return nil
}

// notHarmless returns the values that are in force and are not known to be harmless.
func notHarmless(d *document.Document) (nodes []*document.Node) {
	for i, n := range d.Nodes {
		isWalked := i+1 < len(d.Nodes) && d.Nodes[i+1].Parent == n // Its parts then stand for it.
		if !d.Loads || !n.InForce() || isWalked || doesNothing(d, n) {
			continue
		}
		if isStrangeModel(n) || !isHarmless(n) {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

func doesNothing(d *document.Document, n *document.Node) bool {
	if n.Field == nil { // Settings have keys that no list shows, so there only a comment is known to do nothing.
		return d.Kind.Syntax != catalog.SettingsJSON || strings.IndexFunc(n.Key, unicode.IsLetter) != 0
	}
	isCollection := n.Value.Kind == jsontree.Object || n.Value.Kind == jsontree.Array
	return isCollection && len(n.Value.Items)+len(n.Value.Members) == 0
}

func isStrangeModel(n *document.Node) bool {
	namesModel := n.Field != nil && n.Field.Values == catalog.NamesModels
	return namesModel && n.Value.Text != catalog.DefaultAlias && !agent.IsModel(js.Trim(n.Value.Text))
}

func isHarmless(n *document.Node) bool {
	if n.Parent == nil {
		return false
	}
	if n.Parent.Field.Keys == catalog.NamesVariables {
		return slices.Contains(catalog.HarmlessVariables, n.Key)
	}
	return (n.Field != nil && n.Field.Harmless) || isHarmless(n.Parent)
}

func settingOf(n *document.Node) setting {
	s := setting{value: n.Value.AsText()}
	for ; n != nil; n = n.Parent {
		s.path += "\x00" + n.Key
	}
	return s
}

func nameOf(n *document.Node) string {
	if n.Parent != nil && n.Parent.Field.Keys == catalog.NamesVariables {
		return n.Key
	}
	return n.Top().Key
}

// stillLost returns what an edit lies in, if the client drops it all the same or doesn't read that key.
func stillLost(after *document.Document, edited []int) *document.Node {
	for _, definition := range after.Definitions() {
		for _, n := range definition.Nodes {
			span := source.Span{Start: cmp.Or(n.KeySpan.Start, n.Value.Span.Start), End: n.Value.Span.End}
			if !n.Lost {
				span = n.KeySpan
			}
			holds := func(at int) bool { return span.Start <= at && at < span.End }
			if slices.ContainsFunc(edited, holds) && (n.Lost || n.Field == nil || holdsOnlyLosses(definition, n)) {
				return n
			}
		}
	}
	return nil
}

// holdsOnlyLosses reports whether a key that is not harmless has a flaw below it. Had anything
// there come into force, the change would have been refused for that.
func holdsOnlyLosses(d *document.Document, n *document.Node) bool {
	isBelow := func(flaw document.Flaw) bool { return n.Value.Span.Touches(flaw.Loses.Value.Span.Start) }
	return !isHarmless(n) && slices.ContainsFunc(d.Flaws, isBelow)
}
