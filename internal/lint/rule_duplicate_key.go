package lint

import (
	"github.com/cc-ls/cc-ls/internal/jsontree"
	"github.com/cc-ls/cc-ls/internal/source"
)

const duplicateKeyRule = "duplicate-key"

var duplicateKey = &Rule{
	Name:    duplicateKeyRule,
	Summary: "A key is given twice, and only the last counts.",
	Help:    "Claude Code takes the last value and drops the others without a word. Lists and maps are not merged.",
	Example: agentExample("tools: Read\ntools: Grep", "tools: Read, Grep"),
	kinds:   definitionKinds,
	keys: func(p *pass) {
		reportRepeats(p, p.Root, func(key string) bool { return p.Kind.Field(key) != nil })
		for member := range p.Root.Effective() {
			if p.Kind.Field(member.Key) != nil {
				reportRepeatsBelow(p, member.Value)
			}
		}
	},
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
