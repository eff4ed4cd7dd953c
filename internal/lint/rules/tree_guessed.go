package rules

import (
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

// tryGuessedSetting is for a key that someone has made up for a real purpose.
func (k unknownKeyAt) tryGuessedSetting() bool {
	if k.names != inSettings {
		return false
	}
	cure, key := guessedSetting(k.Parent, k.Member)
	if cure == "" {
		return false
	}
	d := k.ignored(k.names.misspelled, lint.Warning)
	d.Message += ", which is not a setting; " + cure
	if key != "" && k.beside(key) == nil {
		d.Fixes = respell(k.Pass, k.KeySpan, k.Key, key, false)
		d.Keys = []string{key}
	}
	return k.report(d)
}

// guessedSetting says what to write for a key that someone has made up for a real purpose. It
// also returns the real key, when that can simply take its place.
func guessedSetting(in *document.Node, member jsontree.Member) (cure, key string) {
	name := spelling.Fold(member.Key)
	value := member.Value
	has := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(name, word) })
	}
	setIn := func(variable string) string { return "set " + variable + ` in "env"` }
	isAboutCompaction := has("compact") && has("auto", "idle", "compaction", "threshold", "window", "disable", "enable")
	switch {
	case in.Key == catalog.KeyStatusLine && has("refresh", "interval") && value.Kind == jsontree.Number:
		if slices.Contains(words(member.Key), "ms") {
			return `use "refreshInterval", in seconds`, ""
		}
		return `use "refreshInterval", in seconds`, catalog.KeyRefreshInterval
	case !isAboutCompaction, has("comment", "note"):
		return "", ""
	case has("idle") && value.Kind == jsontree.Number:
		return "to change the least size that is compacted, " + setIn(catalog.EnvIdleMinimum), ""
	case has("idle"):
		key = catalog.KeyIdleCompaction
	case value.Kind == jsontree.Bool || has("disable", "enable"):
		key = catalog.KeyAutoCompact
	case has("pct", "percent") || (value.Kind == jsontree.Number && value.Number <= 100):
		return `use "autoCompactWindow", in tokens, or ` + setIn(catalog.EnvPercent), ""
	case value.Kind == jsontree.Number:
		return `use "autoCompactWindow"`, catalog.KeyWindow
	default:
		return `use "autoCompactWindow" or "autoCompactEnabled"`, ""
	}
	if has("disable") || strings.HasPrefix(name, "no") || catalog.Find(in.Keys, key) == nil {
		return "use " + source.Quote(key) + ": false at the top level to turn it off", ""
	}
	return "use " + source.Quote(key), key
}

// tryMisspelledVariable is wary, since "env" also holds the variables of hooks and of other programs.
func (k unknownKeyAt) tryMisspelledVariable() bool {
	name := spelling.Fold(k.Key)
	branded := strings.HasPrefix(name, "claude") || strings.HasPrefix(name, "anthropic")
	if !branded && !strings.Contains(name, "disable") && !strings.Contains(name, "autocomp") {
		return false
	}
	d := k.ignored(k.names.misspelled, lint.Warning)
	d.Message = "Claude Code does not read " + source.Quote(k.Key)
	meant, typos := meantVariable(name)
	switch {
	case meant != "" && k.beside(meant) != nil:
		d.Message += ", only " + source.Quote(meant) + "; keep that one"
	case meant != "":
		isNear := typos == 0 || (typos == 1 && branded)
		certain := isNear && k.Key == strings.ToUpper(k.Key) && digitsOf(k.Key) == digitsOf(meant)
		if certain {
			d.Severity = lint.Error
		}
		d.Message += didYouMean(meant)
		d.Fixes = respell(k.Pass, k.KeySpan, k.Key, meant, false) // A script may read it as it is.
		d.Keys = []string{meant}
	case branded && strings.Contains(name, "idlecompact"):
		d.Message += "; use " + catalog.EnvIdleMinimum + `, or the setting "idleCompaction"`
	case branded && strings.Contains(name, "autocompact"):
		variables := []string{catalog.EnvWindow, catalog.EnvPercent, catalog.EnvDisableAutoCompact}
		d.Message += "; use " + source.Either(variables)
	default:
		return false
	}
	return k.report(d)
}

func digitsOf(name string) string {
	return strings.TrimFunc(name, func(r rune) bool { return !unicode.IsDigit(r) })
}

// meantVariable returns the variable that a folded name misspells, and by how many typos. The
// client's variables start with CLAUDE_CODE_, CLAUDE_ or neither, and people mix those up.
func meantVariable(name string) (meant string, count int) {
	core := func(folded string) string {
		return strings.TrimPrefix(strings.TrimPrefix(folded, "claudecode"), "claude")
	}
	var names, cores []string
	for _, variable := range catalog.Variables {
		// The last two letters of these are their whole meaning.
		if variable.Name != catalog.EnvLongCache && variable.Name != catalog.EnvShortCache {
			names = append(names, variable.Name)
			cores = append(cores, core(spelling.Fold(variable.Name)))
		}
	}
	meant = spelling.NearMiss(name, names)
	if meant != "" {
		return meant, spelling.Distance(name, spelling.Fold(meant))
	}
	if at := slices.Index(cores, spelling.NearMiss(core(name), cores)); at >= 0 {
		return names[at], spelling.Distance(core(name), cores[at])
	}
	return "", 0
}
