package lint

import (
	"slices"
	"strings"
	"unicode"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/claude/spelling"
)

var misspelledSetting = &Rule{
	Name:    "misspelled-setting",
	Summary: "A setting is misspelled, or the name of a compaction setting or variable is guessed.",
	Help: "Claude Code accepts any key in a settings file and does nothing with those it doesn't know, such as `autoCompact` and `autoCompactThreshold`. " +
		"Other variables are not checked, nor is a name that starts with `_` or `//`. If the name is your own, list it under `extra-keys` in `.cc-ls.yaml`.",
	Example: settingsExample(`{"autoCompact": false}`, `{"autoCompactEnabled": false}`),
	kinds:   settingsKinds,
	keys:    checkSettingSpelling,
}

func checkSettingSpelling(p *pass) {
	for _, n := range unknownSettings(p) {
		switch {
		case isUnderHooks(n), slices.Contains(catalog.OtherSettings, n.Key):
		case inEnv(n):
			checkVariableName(p, n.Parent.Value, n.Member)
		default:
			checkSettingName(p, n.Parent, n.Member)
		}
	}
}

func checkSettingName(p *pass, in *document.Node, member jsontree.Member) {
	d := Diagnostic{Span: member.KeySpan, Severity: Error, Effect: Ignored, Message: "Claude Code ignores " + source.Quote(member.Key)}
	s, meant := in.Value, meantSetting(in.Keys, member)
	if meant == nil {
		if cure, key := guessedSetting(in, member); cure != "" {
			d.Severity, d.Message = Warning, d.Message+", which is not a setting; "+cure
			if key != "" && s.Get(key) == nil {
				d.Fixes = p.respell(member.KeySpan, member.Key, key, false)
				d.Keys = []string{key}
			}
			p.report(d)
		}
		return
	}
	if s.Get(meant.Name) != nil {
		d.Severity, d.Message = Warning, d.Message+", and reads only "+source.Quote(meant.Name)+"; keep that one"
		p.report(d)
		return
	}
	// Of two misspellings, only the first may take the name.
	first := s.Members[slices.IndexFunc(s.Members, func(other jsontree.Member) bool { return meantSetting([]*catalog.Field{meant}, other) != nil })]
	isNear := spelling.Distance(spelling.Fold(member.Key), spelling.Fold(meant.Name)) <= 1 // Two letters can turn the meaning.
	d.Keys, d.Fixes = []string{meant.Name}, p.respell(member.KeySpan, member.Key, meant.Name, isNear && first.Key == member.Key)
	if !fitsSetting(meant, member.Value) && !spelling.Same(member.Key, meant.Name) && !strings.Contains(meant.Name, "Compact") {
		d.Severity = Warning // It may be another tool's key.
	}
	if meant.Required && meant.On(p.Version).Cost == catalog.LosesFile && !p.Loads {
		d.Message = source.Quote(meant.Name) + " is misspelled as " + source.Quote(member.Key)
		p.reportLost(d)
		return
	}
	d.Message += soThat(meant) + didYouMean(meant.Name)
	p.report(d)
}

// meantSetting returns the setting that a key misspells, or nil.
func meantSetting(known []*catalog.Field, member jsontree.Member) *catalog.Field {
	const shortName = 8 // One typo away from a short name lie other words, so the value must fit too.
	meant := nearestField(known, member.Key)
	if meant == nil || (len(meant.Name) < shortName && !fitsSetting(meant, member.Value)) {
		return nil
	}
	turns := func(word string) bool {
		return slices.Contains(catalog.TurningWords, word) && !slices.Contains(words(meant.Name), word)
	}
	if !spelling.Same(member.Key, meant.Name) && slices.ContainsFunc(words(member.Key), turns) {
		return nil
	}
	return meant
}

// guessedSetting says what to write for a key that someone has made up for a real purpose. It
// also returns the real key, when that can simply take its place.
func guessedSetting(in *document.Node, member jsontree.Member) (cure, key string) {
	name, value := spelling.Fold(member.Key), member.Value
	has := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(name, word) })
	}
	setIn := func(variable string) string { return "set " + variable + ` in "env"` }
	switch {
	case in.Key == catalog.KeyStatusLine && has("refresh", "interval") && value.Kind == jsontree.Number:
		if slices.Contains(words(member.Key), "ms") {
			return `use "refreshInterval", in seconds`, ""
		}
		return `use "refreshInterval", in seconds`, catalog.KeyRefreshInterval
	case !has("compact") || !has("auto", "idle", "compaction", "threshold", "window", "disable", "enable") || has("comment", "note"):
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
	if has("disable") || strings.HasPrefix(name, "no") || !isKnownSetting(in, key) {
		return "use " + source.Quote(key) + ": false at the top level to turn it off", ""
	}
	return "use " + source.Quote(key), key
}

// checkVariableName is wary, since "env" also holds the variables of hooks and of other programs.
func checkVariableName(p *pass, s *jsontree.Value, member jsontree.Member) {
	name := spelling.Fold(member.Key)
	branded := strings.HasPrefix(name, "claude") || strings.HasPrefix(name, "anthropic")
	if !branded && !strings.Contains(name, "disable") && !strings.Contains(name, "autocomp") {
		return
	}
	d := Diagnostic{Span: member.KeySpan, Severity: Warning, Effect: Ignored, Message: "Claude Code does not read " + source.Quote(member.Key)}
	meant, count := meantVariable(name)
	switch {
	case meant != "" && s.Get(meant) != nil:
		d.Message += ", only " + source.Quote(meant) + "; keep that one"
	case meant != "":
		isNear := count == 0 || (count == 1 && branded)
		digits := func(name string) string {
			return strings.TrimFunc(name, func(r rune) bool { return !unicode.IsDigit(r) })
		}
		certain := isNear && member.Key == strings.ToUpper(member.Key) && digits(member.Key) == digits(meant)
		if certain {
			d.Severity = Error
		}
		d.Message += didYouMean(meant)
		d.Fixes = p.respell(member.KeySpan, member.Key, meant, certain)
		d.Keys = []string{meant}
	case branded && strings.Contains(name, "idlecompact"):
		d.Message += "; use " + catalog.EnvIdleMinimum + `, or the setting "idleCompaction"`
	case branded && strings.Contains(name, "autocompact"):
		d.Message += "; use " + source.Either([]string{catalog.EnvWindow, catalog.EnvPercent, catalog.EnvDisableAutoCompact})
	default:
		return
	}
	p.report(d)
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
			names, cores = append(names, variable.Name), append(cores, core(spelling.Fold(variable.Name)))
		}
	}
	if meant = spelling.NearMiss(name, names); meant != "" {
		return meant, spelling.Distance(name, spelling.Fold(meant))
	}
	if at := slices.Index(cores, spelling.NearMiss(core(name), cores)); at >= 0 {
		return names[at], spelling.Distance(core(name), cores[at])
	}
	return "", 0
}
