package rules

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/claude/spelling"
	"github.com/cc-ls/cc-ls/internal/lint"
)

// checkUnknownKeys reports each key that the client doesn't know, in the first way that fits.
func checkUnknownKeys(p *lint.Pass) {
	var flawed map[*document.Node]bool
	for _, n := range p.Nodes {
		if !isUnknown(n) || isAccepted(p, n) {
			continue
		}
		if flawed == nil {
			flawed = flawedNodes(p)
		}
		if flawed[n] {
			continue
		}
		unknownKeyAt{Pass: p, Node: n, names: namesAt(p, n)}.reportFirstFit()
	}
}

// reportFirstFit tries the explanations of a key, the most telling first.
func (k unknownKeyAt) reportFirstFit() {
	explanations := []func(unknownKeyAt) bool{
		unknownKeyAt.tryUnsupported,
		unknownKeyAt.tryPathAsKey,
		unknownKeyAt.tryMisplacedEvent,
		unknownKeyAt.tryMisplacedHookKey,
		unknownKeyAt.tryMisplacedKey,
		unknownKeyAt.tryWrapper,
		unknownKeyAt.tryMisspelled,
		unknownKeyAt.tryLookalike,
	}
	for _, try := range explanations {
		if try(k) {
			return
		}
	}
	k.reportUnknown()
}

func isUnknown(n *document.Node) bool {
	if n.IsVariable() {
		return catalog.FindVariable(n.Key) == nil
	}
	if n.Field != nil || len(n.Parent.Keys) == 0 { // A map with no keys of its own takes any.
		return false
	}
	return n.IsTopLevel() || !n.Parent.Field.Internal
}

// isAccepted reports whether a key is the project's own, a comment, or one that a loader reads in place of another.
func isAccepted(p *lint.Pass, n *document.Node) bool {
	isComment := p.Kind.Syntax != catalog.Frontmatter && isRemarkKey(n.Key)
	standsIn := n.IsTopLevel() && slices.Contains(p.Kind.DescriptionKeys, n.Key) && p.Root.Get("description") == nil
	return isComment || standsIn || slices.Contains(p.Config.ExtraKeys, n.Key)
}

// isRemarkKey reports whether a key is a remark, or is put aside: "//" or "_note".
func isRemarkKey(key string) bool {
	visible := strings.TrimLeftFunc(key, func(r rune) bool { return r == ' ' || spelling.IsInvisible(r) })
	return strings.IndexFunc(visible, unicode.IsLetter) != 0
}

func flawedNodes(p *lint.Pass) map[*document.Node]bool {
	flawed := map[*document.Node]bool{}
	for _, flaw := range p.Flaws {
		flawed[flaw.Node] = true
	}
	return flawed
}

// unknownKeyAt is a key in its place. Each of its try methods reports the key if it fits, and says whether it did.
type unknownKeyAt struct {
	*lint.Pass
	*document.Node
	names *ruleNames
}

// ignored starts a diagnostic about the key.
func (k unknownKeyAt) ignored(rule string, severity lint.Severity) lint.Diagnostic {
	return lint.Diagnostic{
		Rule:     rule,
		Span:     k.KeySpan,
		Severity: severity,
		Effect:   lint.Ignored,
		Message:  "Claude Code ignores " + source.Quote(k.Key),
	}
}

// report reports a diagnostic, unless this part of the file has no name for it. It returns true.
func (k unknownKeyAt) report(d lint.Diagnostic) bool {
	if k.names.worstForKey != 0 {
		d.Severity = min(d.Severity, k.names.worstForKey)
	}
	if d.Rule != "" {
		k.Report(d)
	}
	return true
}

// beside returns the value of another key of the same map, or nil.
func (k unknownKeyAt) beside(name string) *jsontree.Value { return k.Parent.Value.Get(name) }

// lookalikeOf returns what the catalog lists about a key, or nil.
func lookalikeOf(kind *catalog.Kind, n *document.Node) *catalog.Lookalike {
	if n.IsTopLevel() {
		return spelling.Lookalike(kind, n.Key)
	}
	for i, other := range n.Parent.Field.Lookalikes {
		if spelling.Same(other.Name, n.Key) {
			return &n.Parent.Field.Lookalikes[i]
		}
	}
	if slices.Contains(catalog.NearTop, n.Parent.Key) {
		return spelling.Lookalike(kind, n.Key)
	}
	return nil
}

// tryLookalike is for a key of another file or another product.
func (k unknownKeyAt) tryLookalike() bool {
	other := lookalikeOf(k.Kind, k.Node)
	if other == nil || (other.Value != "" && other.Value != k.Node.Value.AsText()) {
		return false
	}
	if k.reportAsOtherVariant(other) {
		return true
	}
	d := k.ignored(k.names.lookalike, lint.Warning)
	d.Yields = k.Span()
	if other.Metadata || k.losesNothing(other) {
		d.Severity = lint.Info
	}
	if other.Without == "" && k.IsTopLevel() {
		d.Message += " in " + withArticle(k.Kind.Noun)
	}
	d.Message += soThat(k.Pass, other.Without)
	if other.Format != "" {
		d.Message += "; it is a key of " + other.Format
	}
	if other.Cure != "" {
		d.Message += "; " + other.Cure
	}
	k.suggestMeaning(&d, other)
	meant := catalog.Find(k.Parent.Keys, other.Means)
	if meant != nil {
		cause := "what it holds must be under " + source.Quote(meant.Name) + ", not under " + source.Quote(k.Key)
		if k.reportAsMissing(meant, d, cause) {
			return true
		}
	}
	return k.report(d)
}

// reportAsOtherVariant is for a map that names no variant, and has a lookalike for a key of one that must be named.
func (k unknownKeyAt) reportAsOtherVariant(other *catalog.Lookalike) bool {
	form := k.Parent.Field
	variant := slices.IndexFunc(form.Variants, func(v catalog.Variant) bool {
		return !v.Implicit && catalog.Find(v.Fields, other.Means) != nil
	})
	missing := slices.IndexFunc(k.Flaws, func(flaw document.Flaw) bool {
		return flaw.Node == k.Parent && flaw.Cause == document.Missing
	})
	if variant < 0 || missing < 0 || k.beside(form.Fields[0].Name) != nil {
		return false
	}
	keys := fmt.Sprintf("%q: %q, %q", form.Fields[0].Name, form.Variants[variant].Words[0], other.Means)
	d := lint.Diagnostic{
		Span:     k.KeySpan,
		Severity: lint.Error,
		Keys:     []string{k.Flaws[missing].Missing.Name},
		Message:  "it doesn't know " + source.Quote(k.Key) + "; write " + keys + " in its place",
	}
	if k.Kind.Syntax != catalog.Frontmatter {
		d.Fixes = edit("Change to "+keys, k.KeySpan, keys, false)
	}
	reportFlaw(k.Pass, k.Flaws[missing], d)
	return true
}

// suggestMeaning adds the real key that does a lookalike's job.
func (k unknownKeyAt) suggestMeaning(d *lint.Diagnostic, other *catalog.Lookalike) {
	if holder, key, isNested := strings.Cut(other.Means, "."); isNested {
		d.Message += "; use " + source.Quote(key) + " under " + source.Quote(holder)
		return
	}
	meant := catalog.Find(k.Parent.Keys, other.Means)
	if meant == nil || k.beside(meant.Name) != nil {
		return
	}
	d.Message += "; use " + source.Quote(meant.Name)
	if meant.Name == catalog.KeyPaths {
		d.Message += ", or " + meant.Without
	}
	d.Keys = []string{meant.Name}
	d.Fixes = respell(k.Pass, k.KeySpan, k.Key, meant.Name, false)
}

// losesNothing reports whether another product's key asks for what the client does anyway, as in a file for both.
func (k unknownKeyAt) losesNothing(other *catalog.Lookalike) bool {
	if isEmpty(k.Node.Value) {
		return true
	}
	if !k.Kind.Prose {
		return false
	}
	isSaidAgain := k.beside(other.Means) != nil || (k.Key == "tools" && k.beside(catalog.KeyAllowedTools) != nil)
	always := k.beside("alwaysApply")
	isEverywhere := isEveryPath(k.Node.Value) || (always != nil && always.Bool)
	return isSaidAgain || (other.Means == catalog.KeyPaths && isEverywhere)
}

func isEveryPath(patterns *jsontree.Value) bool {
	return slices.Contains([]string{"**", "**/*", "*"}, patterns.AsText())
}

// reportUnknown is for a key that resembles none: a warning when it reads like a setting, and else the author's own.
func (k unknownKeyAt) reportUnknown() {
	if k.IsVariable() {
		return
	}
	d := k.ignored(k.names.unknown, lint.Warning)
	d.Yields = k.Span()
	inKind := withArticle(k.Kind.Noun)
	isAboutCompaction := strings.Contains(strings.ToLower(k.Key), "compact")
	switch {
	case !k.IsTopLevel() && !isNamedAsNote(k.Key) && (k.Known || k.names.hasFewKeys):
		d.Message += "; " + nodeName(k.Pass, k.Parent) + " has no such key"
	case !k.names.hasFewKeys: // It may be another tool's section, or newer than the catalog.
		d.Severity = lint.Info
		d.Effect = lint.None
	case k.Kind.Prose && !isAboutCompaction:
		d.Severity = lint.Info
	case isOnlyASetting(k.Key), catalog.FindVariable(k.Key) != nil:
		d.Message += " in " + inKind + "; it belongs in settings.json"
	case isAboutCompaction || hasAnyWord(k.Key, "token", "tool", "prompt"):
		d.Message += "; " + inKind + " has no such setting"
	default:
		d.Severity = lint.Info
	}
	k.report(d)
}

func isNamedAsNote(key string) bool {
	return hasAnyWord(key, "comment", "description", "note", "doc", "name", "id", "reason")
}

// hasAnyWord reports whether a name has one of the words, or its plural.
func hasAnyWord(name string, wanted ...string) bool {
	return slices.ContainsFunc(words(name), func(word string) bool {
		return slices.Contains(wanted, strings.TrimSuffix(word, "s"))
	})
}

// isOnlyASetting reports whether a name is a top-level setting, and no plain word with other uses, such as "language".
func isOnlyASetting(name string) bool {
	return catalog.Settings.Field(name) != nil && (name != strings.ToLower(name) || name == catalog.KeyEnv)
}

// words splits a name at punctuation and before a capital that follows a small letter.
func words(name string) []string {
	var spaced strings.Builder
	afterLower := false
	for _, r := range name {
		if afterLower && unicode.IsUpper(r) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		afterLower = unicode.IsLower(r)
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) })
}
