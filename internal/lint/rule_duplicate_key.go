package lint

import (
	"slices"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/agent"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/skill"
)

const duplicateKeyRule = "duplicate-key"

var duplicateKey = &Rule{
	Name:    duplicateKeyRule,
	Summary: "A key is given twice, and only the last counts.",
	Help: "Claude Code takes the last value and drops the others without a word. Lists and maps are not merged. " +
		"In a skill, `disallowed-tools` replaces `disallowedTools`, whichever comes first.",
	Example: agentExample("tools: Read\ntools: Grep", "tools: Read, Grep"),
	kinds:   definitionKinds,
	keys: func(p *pass) {
		reportRepeats(p, p.Root, func(key string) bool { return p.Kind.Field(key) != nil })
		for member := range p.Root.Effective() {
			if p.Kind.Field(member.Key) != nil {
				reportRepeatsBelow(p, member.Value)
			}
		}
		if p.Kind.IsSkill() {
			reportBothSpellings(p)
		}
	},
}

// reportBothSpellings is quiet when the list that counts denies all that the other does.
func reportBothSpellings(p *pass) {
	ignored, denied := p.Root.Member(catalog.KeyDisallowedCamel), skill.Denied(p.Document)
	for _, entry := range agent.Entries(p.Text, ignored.Value) {
		if !slices.ContainsFunc(denied, func(e agent.Entry) bool { return e.Text == entry.Text || e.IsStar() }) {
			p.report(Diagnostic{
				Span: ignored.KeySpan, Severity: Warning, Effect: Ignored,
				Message: `Claude Code ignores "disallowedTools" beside "disallowed-tools", so it doesn't deny ` + source.Quote(entry.Text) + "; merge the two",
				Related: []Related{{p.file.Path, p.Root.Member(catalog.KeyDisallowedTools).KeySpan, "the one that counts"}},
			})
			return
		}
	}
}

func reportRepeatsBelow(p *pass, value *jsontree.Value) {
	reportRepeats(p, value, func(string) bool { return true })
	for _, item := range value.Items {
		reportRepeatsBelow(p, item)
	}
	for _, member := range value.Members {
		reportRepeatsBelow(p, member.Value)
	}
}

func reportRepeats(p *pass, object *jsontree.Value, matters func(key string) bool) {
	for _, member := range object.Members {
		if winner := object.Member(member.Key); winner.Value != member.Value && matters(member.Key) {
			p.report(Diagnostic{
				Rule: duplicateKeyRule, Span: member.KeySpan, Severity: Warning, Effect: Ignored,
				Message: "Claude Code ignores this " + source.Quote(member.Key) + ", since a later one replaces it; keep one",
				Related: []Related{{p.file.Path, winner.KeySpan, "the one that counts"}},
			})
		}
	}
}
