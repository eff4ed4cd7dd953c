package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/claude/spelling"
	"github.com/cc-ls/cc-ls/internal/lint"
)

// shortKey is the length up to which many other words lie one letter from a key: "modes", "books".
const shortKey = 7

// meantKey returns the key that a member misspells, and whether it does so by another name for it.
func meantKey(kind *catalog.Kind, in *document.Node, member jsontree.Member) (key *catalog.Field, byOtherName bool) {
	if in.Parent == nil {
		key, byOtherName = spelling.MeantKey(kind, member.Key)
	} else {
		key = catalog.Find(in.Keys, spelling.NearMiss(member.Key, namesOf(in.Keys)))
	}
	if key == nil || spelling.Same(member.Key, key.Name) {
		return key, false
	}
	if !byOtherName && (isOwnData(key, member) || turnsMeaning(member.Key, key.Name)) {
		return nil, false
	}
	return key, byOtherName
}

// isOwnData reports whether a key that is merely near a short one holds what that never could,
// as a map under "modes" does.
func isOwnData(key *catalog.Field, member jsontree.Member) bool {
	takesScalar := key.Type == catalog.Text || key.Type == catalog.Word
	return takesScalar && hasParts(member.Value) && len(key.Name) <= shortKey && !key.Required
}

func turnsMeaning(written, meant string) bool {
	return slices.ContainsFunc(words(written), func(word string) bool {
		return slices.Contains(catalog.TurningWords, word) && !slices.Contains(words(meant), word)
	})
}

// isAttempted reports whether a map has a near miss of a key.
func isAttempted(p *lint.Pass, in *document.Node, key *catalog.Field) bool {
	return slices.ContainsFunc(in.Value.Members, func(member jsontree.Member) bool {
		meant, _ := meantKey(p.Kind, in, member)
		return meant == key
	})
}

func (k unknownKeyAt) tryMisspelled() bool {
	if k.IsVariable() {
		return k.tryMisspelledVariable()
	}
	other := lookalikeOf(k.Kind, k.Node)
	if other != nil && !other.Same {
		return false
	}
	key, byOtherName := meantKey(k.Kind, k.Parent, k.Member)
	isOtherSetting := k.names == inSettings && slices.Contains(catalog.OtherSettings, k.Key)
	// Catalogues of skills say with "path" where one lies.
	saysWhere := key != nil && k.Kind.Defines != 0 && k.namesOnePlace(key)
	if key == nil || isOtherSetting || saysWhere {
		return k.tryGuessedSetting()
	}

	d := k.ignored(k.names.misspelled, k.severityOfMisspelling(key, byOtherName))
	if at := strings.IndexFunc(k.Key, spelling.IsInvisible); at >= 0 {
		d.Message += fmt.Sprintf(" (with the invisible character %U)", []rune(k.Key[at:])[0])
	}
	if k.beside(key.Name) != nil {
		d.Message += ", and reads only " + source.Quote(key.Name) + "; merge the two"
		return k.report(d)
	}
	d.Keys = []string{key.Name}
	d.Fixes = respell(k.Pass, k.KeySpan, k.Key, key.Name, k.isCertainly(key))
	if k.reportAsMissing(key, d, source.Quote(key.Name)+" is misspelled as "+source.Quote(k.Key)) {
		return true
	}
	switch {
	case k.asksForDefault(key):
		d.Message += didYouMean(key.Name)
	case byOtherName:
		d.Message += " in " + withArticle(k.Kind.Noun) + " file" + soThat(k.Pass, key.Without)
		d.Message += "; use " + source.Quote(key.Name)
	default:
		d.Message += soThat(k.Pass, key.Without) + didYouMean(key.Name)
	}
	return k.report(d)
}

// reportAsMissing reports the key as the cause of what the client loses without the one that was meant,
// if it needs that.
func (k unknownKeyAt) reportAsMissing(meant *catalog.Field, d lint.Diagnostic, cause string) bool {
	if !meant.Required {
		return false
	}
	at := slices.IndexFunc(k.Flaws, func(flaw document.Flaw) bool {
		return flaw.Node == k.Parent && flaw.Missing == meant
	})
	if at < 0 {
		return false
	}
	if k.names.worstForKey != 0 || d.Rule != k.names.misspelled {
		d.Rule = ruleOfFlaw(k.Pass, k.Flaws[at])
	}
	reportFlaw(k.Pass, k.Flaws[at], lint.Diagnostic{
		Rule:     d.Rule,
		Span:     d.Span,
		Severity: lint.Error,
		Keys:     d.Keys,
		Fixes:    d.Fixes,
		Message:  cause,
	})
	return true
}

func (k unknownKeyAt) severityOfMisspelling(key *catalog.Field, byOtherName bool) lint.Severity {
	isPlain := byOtherName || spelling.Same(k.Key, key.Name)
	isBesideReal := k.beside(key.Name) != nil
	// Where keys are many or short, one that holds something else may well be another tool's.
	isDistinct := len(key.Name) > shortKey && (k.names.hasFewKeys || key.Stakes == catalog.Vital)
	isPlainTwin := isPlain && k.names.hasFewKeys
	switch {
	case isBesideReal && k.Kind.Prose && key.Name == "name":
		return lint.Info // A title, as in "Name: Code Review".
	case isRemarkKey(k.Key), isBesideReal && !isPlainTwin:
		return lint.Warning
	case !isPlain && !isDistinct && !fitsNewest(k.Pass, key, k.Node.Value):
		return lint.Warning
	case !isBesideReal && k.asksForDefault(key):
		return lint.Warning
	}
	return lint.Error
}

// asksForDefault reports whether a switch asks for what happens anyway, until someone changes it.
func (k unknownKeyAt) asksForDefault(key *catalog.Field) bool {
	reading := document.Read(k.Kind, key, k.Node.Value, catalog.Newest)
	return key.Loose&catalog.YesOrNo != 0 && reading.OK && reading.Text == key.Absent()
}

// isCertainly reports whether the key can have been meant as nothing else: another case or separator,
// one slip of the hand, or a listed lookalike.
func (k unknownKeyAt) isCertainly(key *catalog.Field) bool {
	written := key.Name
	if other := lookalikeOf(k.Kind, k.Node); other != nil {
		written = other.Name
	}
	isMeant := spelling.Same(k.Key, key.Name) || fitsNewest(k.Pass, key, k.Node.Value)
	return spelling.IsSlip(k.Key, written) && isMeant && !k.namesOnePlace(key)
}

// namesOnePlace reports whether a key such as "path" may only say where something is.
func (k unknownKeyAt) namesOnePlace(key *catalog.Field) bool {
	isOnePlace := k.Node.Value.Is(jsontree.String) && !strings.Contains(k.Node.Value.Text, "*")
	return key.Name == catalog.KeyPaths && isOnePlace && !spelling.Same(k.Key, key.Name)
}
