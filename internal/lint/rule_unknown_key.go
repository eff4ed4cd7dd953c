package lint

import (
	"slices"
	"strings"
	"unicode"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/spelling"
)

var unknownKey = &Rule{
	Name:    "unknown-key",
	Summary: "Claude Code has no such key in this kind of file.",
	Help: "A key that reads like a setting is a warning: one from another kind of file, from another product or from `settings.json`, " +
		"or a name about compaction, tokens, tools or prompts. Any other, such as `version` or `tags`, is taken as your own metadata and is only `info`. " +
		"List a key under `extra-keys` in `.cc-ls.yaml` to accept it.",
	Example: agentExample("maxSteps: 20", "maxTurns: 20"),
	kinds:   definitionKinds,
	keys:    checkUnknownKeys,
}

func checkUnknownKeys(p *pass) {
	kind := withArticle(p.Kind.Noun)
	for member := range p.Root.Effective() {
		standsIn := p.Kind == catalog.PluginAgent && p.Root.Get("description") == nil && slices.Contains(catalog.PluginDescriptionKeys, member.Key)
		if isRealKey(p, member.Key) || standsIn {
			continue
		}
		d := Diagnostic{Span: member.KeySpan, Severity: Warning, Effect: Ignored, Message: "Claude Code ignores " + source.Quote(member.Key)}
		d.yields = member.Span()
		switch other := spelling.Lookalike(p.Kind, member.Key); {
		case other != nil:
			d.Message += " in " + kind
			if other.Format != "" {
				d.Message += "; it is a key of " + other.Format
			}
			if other.Cure != "" {
				d.Message += "; " + other.Cure
			}
			if other.Metadata || (!p.Kind.IsAgent() && losesNothing(p, member, other)) {
				d.Severity = Info
			}
			if p.Kind.Field(other.Means) != nil && p.Root.Get(other.Means) == nil {
				d.Message += "; use " + source.Quote(other.Means)
				if other.Means == catalog.KeyPaths {
					d.Message += ", or " + p.Kind.Field(other.Means).Without
				}
				d.Keys, d.Fixes = []string{other.Means}, p.respell(member.KeySpan, member.Key, other.Means, false)
			}
		case !p.Kind.IsAgent() && !strings.Contains(strings.ToLower(member.Key), "compact"):
			d.Severity = Info // Other products read these files too, and authors describe them freely.
		case isOnlyASetting(member.Key), catalog.FindVariable(member.Key) != nil:
			d.Message += " in " + kind + "; it belongs in settings.json"
		case readsLikeSetting(member.Key):
			d.Message += "; " + kind + " has no such setting"
		default:
			d.Severity = Info
		}
		p.report(d)
	}
	if p.Kind.IsAgent() {
		checkExperimentalKeys(p, p.Root.Get("experimental"))
	}
}

// losesNothing reports whether another product's key asks for what the client does anyway, as in a file for both.
func losesNothing(p *pass, member jsontree.Member, other *catalog.Lookalike) bool {
	if isEmpty(member.Value) || p.Root.Get(other.Means) != nil || (member.Key == "tools" && p.Root.Get(catalog.KeyAllowedTools) != nil) {
		return true
	}
	always := p.Root.Get("alwaysApply")
	isAlways := always != nil && always.Bool
	return other.Means == catalog.KeyPaths && (isAlways || slices.Contains([]string{"**", "**/*", "*"}, member.Value.AsText()))
}

func checkExperimentalKeys(p *pass, experimental *jsontree.Value) {
	for member := range experimental.Effective() {
		if !p.Kind.Strict && !isCacheTTL(member.Key) && !slices.Contains(p.config.ExtraKeys, member.Key) {
			p.report(Diagnostic{
				Span: member.KeySpan, Severity: Warning, Effect: Ignored, overlap: overlap{yields: member.Span()},
				Message: "Claude Code ignores " + source.Quote(member.Key) + `; "experimental" takes only ` + source.Quote(catalog.CacheTTL.Name),
			})
		}
	}
}

func readsLikeSetting(name string) bool {
	return strings.Contains(strings.ToLower(name), "compact") || slices.ContainsFunc(words(name), func(word string) bool {
		return slices.Contains([]string{"token", "tool", "prompt"}, strings.TrimSuffix(word, "s"))
	})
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
