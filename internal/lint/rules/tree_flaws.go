package rules

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/js"
	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/lint"
)

// checkFlaws reports each flaw as what the client loses for it, and then its cause.
func checkFlaws(p *lint.Pass) {
	for _, flaws := range sameMistakes(p) {
		flaw := flaws[0]
		isNewKey := flaw.Cause == document.TooNew && p.Kind.Syntax == catalog.Frontmatter && flaw.IsTopLevel()
		if isNewKey && !fitsNewest(p, flaw.Field, flaw.Value) {
			flaw.Cause = document.BadValue // No update would help.
		}
		if since, works := worksFrom(p, flaw); works {
			reportTooNew(p, flaw, since)
			continue
		}
		switch {
		case isNoLoss(p, flaw):
		case isLikeKindsValue(p, flaw):
			reportUnsupportedValue(p, flaw.Node)
		case losesOnlyItsValue(flaw):
			reportIgnoredValue(p, flaw)
		case flaw.Cause == document.Missing && len(flaws) > 1:
			reportAllMissing(p, flaws)
		default:
			reportFlaw(p, flaw, causeOf(p, flaws))
		}
	}
}

// losesOnlyItsValue reports whether the client drops the bad value of a named key, and nothing around it.
func losesOnlyItsValue(flaw document.Flaw) bool {
	if flaw.Cause != document.BadValue || flaw.Fatal || flaw.Loses != flaw.Node {
		return false
	}
	return flaw.Field.Name != "" && flaw.Field.Type != catalog.Hooks
}

// sameMistakes groups the flaws that are one mistake.
func sameMistakes(p *lint.Pass) [][]document.Flaw {
	type sameness struct {
		in    *document.Node
		cause document.Cause
	}
	var groups [][]document.Flaw
	groupOf := map[sameness]int{}
	for _, flaw := range p.Flaws {
		key := sameness{cause: flaw.Cause}
		isBadItem := flaw.Cause == document.BadValue && flaw.IsItem()
		switch {
		case flaw.Cause == document.Missing && !isAttempted(p, flaw.Node, flaw.Missing):
			key.in = flaw.Node
		case isForeignEvent(flaw) && !isRemarkKey(flaw.Key):
			key.in = flaw.Parent
		case isBadItem && flaw.Loses != flaw.Node && flaw.Value.Kind == jsontree.String:
			key.in = flaw.Parent // A list of texts in one wrong form.
		}
		at, found := groupOf[key]
		if found && key.in != nil {
			groups[at] = append(groups[at], flaw)
			continue
		}
		groupOf[key] = len(groups)
		groups = append(groups, []document.Flaw{flaw})
	}
	return groups
}

func fitsNewest(p *lint.Pass, field *catalog.Field, value *jsontree.Value) bool {
	return document.Read(p.Kind, field, value, catalog.Newest).OK
}

// isNoLoss reports whether the client drops something that was never meant to do anything.
func isNoLoss(p *lint.Pass, flaw document.Flaw) bool {
	if flaw.Cause != document.BadValue || flaw.Fatal {
		return false
	}
	if flaw.IsTopLevel() && flaw.Field.Name == "" {
		return true // Among the names of the author's that a file holds, a plain value is a remark.
	}
	kind := flaw.Field.Type
	isCollection := kind == catalog.Names || kind == catalog.List || kind == catalog.Map
	mayBeEmpty := isCollection || (p.Kind.Prose && kind == catalog.Text)
	return p.Kind.Syntax == catalog.Frontmatter && flaw.IsTopLevel() && mayBeEmpty && isEmpty(flaw.Value)
}

// reportFlaw adds to a flaw's cause what the client loses for it.
func reportFlaw(p *lint.Pass, flaw document.Flaw, d lint.Diagnostic) {
	d.Rule = cmp.Or(d.Rule, ruleOfFlaw(p, flaw))
	effect, loss := lossOf(p, flaw)
	d.Effect = cmp.Or(d.Effect, effect)
	d.Message = "Claude Code " + loss + withIt(flaw) + ": " + d.Message
	p.Report(d)
}

// withIt names what else a managed file loses by a flaw.
func withIt(flaw document.Flaw) string {
	if len(flaw.AlsoLoses) == 0 {
		return ""
	}
	return ", and drops " + fewOf(flaw.AlsoLoses) + " with it"
}

// reportAllMissing reports the keys that a map lacks as one mistake. A key with a rule of its own
// shows by itself when the first one's rule is off.
func reportAllMissing(p *lint.Pass, flaws []document.Flaw) {
	all := missingCause(p, flaws)
	all.Yields = source.Span{}
	all.Absent = ""
	for _, flaw := range flaws[1:] {
		all.Keys = append(all.Keys, flaw.Missing.Name)
		if ruleOfFlaw(p, flaw) != ruleOfFlaw(p, flaws[0]) {
			alone := missingCause(p, []document.Flaw{flaw})
			alone.Yields = lint.Anywhere
			reportFlaw(p, flaw, alone)
		}
	}
	reportFlaw(p, flaws[0], all)
}

// lossOf says what the client does about a flaw: "drops this hook".
func lossOf(p *lint.Pass, flaw document.Flaw) (lint.Effect, string) {
	if flaw.Fatal {
		return lostKeys(p)
	}
	if flaw.Loses.Field == catalog.Offer {
		return lint.Ignored, cannotInstall(flaw.Loses.Value)
	}
	return lint.Ignored, "drops " + lostPart(p, flaw)
}

func lostPart(p *lint.Pass, flaw document.Flaw) string {
	lost := flaw.Loses
	switch {
	case p.LostWithHooks != "" && (lost.Parent == nil || lost.IsTopLevel()):
		return "every hook of this " + p.Kind.Thing() + ", and " + source.Quote(p.LostWithHooks) + " with them"
	case lost.Field == nil || flaw.Cause == document.StrayHooks || flaw.Cause == document.NestedEvent:
		return "these hooks"
	case lost.Field.Type == catalog.Hooks:
		return "every hook of this " + p.Kind.Noun
	case flaw.Cause == document.ManyNames:
		return "these MCP servers"
	case lost.Field.Item != "":
		return lost.Field.Item
	case lost.IsItem():
		return "this entry"
	case lost == flaw.Node:
		return "this value"
	}
	return "all of " + source.Quote(lost.Key)
}

// reportIgnoredValue is for a key whose bad value costs nothing else.
func reportIgnoredValue(p *lint.Pass, flaw document.Flaw) {
	field := flaw.Field
	d := lint.Diagnostic{
		Rule:   ruleOfFlaw(p, flaw),
		Span:   document.Place(flaw.Member),
		Effect: lint.Ignored,
		Fixes:  valueFix(p, flaw.Node),
		Keys:   []string{field.Name},
		Yields: flaw.Span(),
	}
	d.Severity = severityOfValue(p, flaw, d.Fixes != nil)

	what := describeValue(p, field, flaw.Value)
	comment, isCut := commentInPlaceOf(p, flaw.Value)
	if isCut && !strings.HasPrefix(comment.In(p.Text), "# ") {
		d.Span = comment
		what = source.Quote(comment.In(p.Text))
	}
	forKey := " for " + nodeName(p, flaw.Node)
	switch {
	case field.BadIsFalse:
		d.Message = "reads " + what + " as false" + forKey + ", so the user can't run this " + p.Kind.Thing()
	case flaw.Instead != nil:
		d.Message = "reads " + what + " as " + describeStandIn(flaw.Instead) + forKey
	case len(flaw.AlsoLoses) > 0:
		d.Message = "ignores " + what + forKey + withIt(flaw)
	case p.Kind.Lenient && !field.Harmless:
		d.Message = "may ignore " + what + forKey + ", or take the strictest value"
	default:
		d.Message = "ignores " + what + forKey + soThat(p, cmp.Or(field.IfBad, field.Without))
	}
	d.Message = "Claude Code " + d.Message + "; it takes " + wanted(p, field) + cureOfValue(p, flaw.Node)
	p.Report(d)
}

func describeStandIn(value *jsontree.Value) string {
	switch value.Kind {
	case jsontree.Array:
		return "an empty list"
	case jsontree.String:
		return source.Quote(value.Text)
	default:
		return value.AsText()
	}
}

// severityOfValue weighs a bad value that costs only itself.
func severityOfValue(p *lint.Pass, flaw document.Flaw, hasFix bool) lint.Severity {
	field := flaw.Field
	isTemplate := p.Kind.Prose && strings.HasPrefix(flaw.Value.Span.In(p.Text), "{{") // Another file is made from it.
	isUnset := flaw.Value.Kind == jsontree.Null && p.Kind.Syntax != catalog.Frontmatter && field.Stakes == catalog.Usual
	// Authors take that key for a place to give context, unless they also name the agent for a fork.
	isOwnText := field.Name == catalog.KeyContext && !hasFix && p.Root.Get(catalog.KeyAgent) == nil
	switch {
	case isTemplate, isUnset && flaw.Instead == nil:
		return lint.Info
	case field.BadIsFalse && !isEmpty(flaw.Value):
		return lint.Error
	case field.Stakes == catalog.Minor, isOwnText, asksForDefault(p, field, flaw.Value):
		return lint.Warning
	case !hasFix && mayBeNewWord(p, flaw.Node):
		return lint.Warning
	}
	return lint.Error
}

// mayBeNewWord reports whether a value may be a word that is newer than the catalog.
func mayBeNewWord(p *lint.Pass, n *document.Node) bool {
	if n.Field.Words == nil || n.Value.Kind != jsontree.String {
		return false
	}
	if namesAt(p, n).hasFewKeys {
		return p.Version > catalog.Newest
	}
	return !p.Known
}

// asksForDefault reports whether a value means what the client does anyway without the key.
func asksForDefault(p *lint.Pass, field *catalog.Field, value *jsontree.Value) bool {
	if isEmpty(value) {
		return p.Kind.Syntax == catalog.Frontmatter && field.Type != catalog.Integer
	}
	if field.Default == "" && p.Kind.Syntax == catalog.SettingsJSON {
		return false // The table of settings has no defaults, and many switches are on.
	}
	if hasParts(value) {
		return false
	}
	word := strings.ToLower(value.AsText())
	if on, isBoolean := booleanWords[word]; isBoolean {
		word = strconv.FormatBool(on)
	}
	absent := field.Absent()
	return word == absent || (word == "false" && absent == "none")
}

func isEmpty(value *jsontree.Value) bool {
	isScalar := value.Kind == jsontree.Bool || value.Kind == jsontree.Number
	return !isScalar && js.Trim(value.Text) == "" && !hasParts(value)
}

func hasParts(value *jsontree.Value) bool { return len(value.Items)+len(value.Members) > 0 }
