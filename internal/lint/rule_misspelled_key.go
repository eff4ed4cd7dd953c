package lint

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/claude/spelling"
)

var misspelledKey = &Rule{
	Name:    "misspelled-key",
	Summary: "A key is a near miss of a real one.",
	Help: "Claude Code matches keys exactly, case included, and drops the rest without a word. " +
		"The commonest mistake is `allowed-tools`, which belongs to skills: an agent that has it in place of `tools` gets every tool. " +
		"If the key is your own, list it under `extra-keys` in `.cc-ls.yaml`.",
	Example: agentExample("autoCompactWindw: 150000", "autoCompactWindow: 150000"),
	kinds:   definitionKinds,
	keys:    checkKeySpelling,
}

func checkKeySpelling(p *pass) {
	var meant []*catalog.Field
	for member := range p.Root.Effective() {
		if isRealKey(p, member.Key) {
			continue
		}
		if key, lookalike := spelling.MeantKey(p.Kind, member.Key); key != nil && !isOwnData(key, member) && (!p.Kind.IsSkill() || !namesOnePlace(key, member)) {
			reportMisspelt(p, member, key, lookalike, !slices.Contains(meant, key))
			meant = append(meant, key)
		}
	}
	experimental := p.Root.Get("experimental")
	for member := range experimental.Effective() {
		if name := catalog.CacheTTL.Name; !p.Kind.Strict && !isCacheTTL(member.Key) && spelling.NearMiss(member.Key, []string{name}) != "" {
			p.report(Diagnostic{
				Span: member.KeySpan, Severity: Error, Effect: Ignored, Message: "Claude Code ignores " + source.Quote(member.Key) + didYouMean(name),
				Fixes: p.respell(member.KeySpan, member.Key, name, true),
			})
		}
	}
}

// isOwnData reports whether a key that is merely near a short one holds what that never could, as a map under "modes" does.
func isOwnData(key *catalog.Field, member jsontree.Member) bool {
	isScalar := key.Type == catalog.Text || key.Type == catalog.Word
	hasParts := len(member.Value.Items)+len(member.Value.Members) > 0
	isMerelyNear := len(key.Name) <= shortKey && !spelling.Same(member.Key, key.Name)
	return isScalar && hasParts && isMerelyNear && !key.Required
}

const shortKey = 6

// namesOnePlace reports whether a key such as "path" may only say where something is, as catalogues
// of skills write it. As "paths" it would hide the skill, or the rule.
func namesOnePlace(key *catalog.Field, member jsontree.Member) bool {
	isOnePlace := member.Value.Is(jsontree.String) && !strings.Contains(member.Value.Text, "*")
	return key.Name == catalog.KeyPaths && isOnePlace && !spelling.Same(member.Key, key.Name)
}

func reportMisspelt(p *pass, member jsontree.Member, key *catalog.Field, lookalike, isFirst bool) {
	d := Diagnostic{Span: member.KeySpan, Severity: Error, Effect: Ignored, Message: "Claude Code ignores " + source.Quote(member.Key)}
	respelt := spelling.Same(member.Key, key.Name)
	if at := strings.IndexFunc(member.Key, spelling.IsInvisible); at >= 0 {
		d.Message += fmt.Sprintf(" (with the invisible character %U)", []rune(member.Key[at:])[0])
		isFirst = isFirst && at > 0 // In front, it may be meant as an indent.
	}
	if p.Root.Get(key.Name) != nil {
		if !respelt && !lookalike {
			d.Severity = Warning // Beside the real key, it may be the author's own.
		}
		if !p.Kind.IsAgent() && key.Name == "name" {
			d.Severity = Info // A title, as in "Name: Code Review".
		}
		d.Message += ", and reads only " + source.Quote(key.Name) + "; merge the two"
		p.report(d)
		return
	}
	fits := document.Read(p.Kind, key, member.Value, catalog.Newest).OK
	if !respelt && !fits && !lookalike && len(key.Name) <= shortKey {
		d.Severity = Warning // Many words are one letter from a short key: "modes", "books".
	}
	if reading := document.Read(p.Kind, key, member.Value, catalog.Newest); key.Loose&catalog.YesOrNo != 0 && reading.Text == strconv.FormatBool(key.BadIsFalse) && fits {
		d.Severity, d.Keys = Warning, []string{key.Name} // It asks for what happens anyway, until someone changes it.
		d.Message, d.Fixes = d.Message+didYouMean(key.Name), p.respell(member.KeySpan, member.Key, key.Name, isFirst)
		p.report(d)
		return
	}
	d.Keys, d.Fixes = []string{key.Name}, p.respell(member.KeySpan, member.Key, key.Name, (respelt || fits) && isFirst && !namesOnePlace(key, member))
	switch {
	case key.Required && p.Kind.Field(key.Name) == key:
		d.Message = source.Quote(key.Name) + " is misspelled as " + source.Quote(member.Key)
		p.reportLost(d)
	case lookalike:
		d.Message += " in " + withArticle(p.Kind.Noun) + " file" + soThat(key) + "; use " + source.Quote(key.Name)
		p.report(d)
	default:
		d.Message += soThat(key) + didYouMean(key.Name)
		p.report(d)
	}
}

// isRealKey reports whether a top-level key is the kind's, that of the kind that it is like, or one that the project accepts.
func isRealKey(p *pass, name string) bool {
	return p.Kind.Field(name) != nil || (p.Kind.Like != nil && p.Kind.Like.Field(name) != nil) || slices.Contains(p.config.ExtraKeys, name)
}

func isCacheTTL(name string) bool { return spelling.Same(name, catalog.CacheTTL.Name) }

// isAttempted reports whether some key is the named one, or a near miss of it.
func isAttempted(p *pass, name string) bool {
	return slices.ContainsFunc(p.Root.Members, func(member jsontree.Member) bool {
		key, _ := spelling.MeantKey(p.Kind, member.Key)
		return key != nil && key.Name == name
	})
}
