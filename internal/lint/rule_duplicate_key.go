package lint

import (
	"github.com/cc-ls/cc-ls/internal/agent"
	"github.com/cc-ls/cc-ls/internal/jsontree"
	"github.com/cc-ls/cc-ls/internal/source"
)

const duplicateKeyRule = "duplicate-key"

var duplicateKey = &Rule{
	Name:    duplicateKeyRule,
	Summary: "A key is given twice, and only the last counts.",
	Help:    "Claude Code takes the last value and drops the others without a word. Lists and maps are not merged.",
	Example: agentExample("tools: Read\ntools: Grep", "tools: Read, Grep"),
	agent: func(p *pass, a *agent.Agent) {
		reportRepeats(p, a.Fields, func(key string) bool { return a.Key(key) != nil })
		for member := range a.Fields.Effective() {
			if a.Key(member.Key) != nil {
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
	last := make(map[string]jsontree.Member, 8)
	for _, member := range object.Members {
		last[member.Key] = member
	}
	for _, member := range object.Members {
		if winner := last[member.Key]; winner.Value != member.Value && matters(member.Key) {
			p.report(Diagnostic{
				Rule: duplicateKeyRule, Span: member.KeySpan, Severity: Warning, Effect: Ignored,
				Message: "Claude Code ignores this " + source.Quote(member.Key) + ", since a later one replaces it; keep one",
				Related: []Related{{p.Path, winner.KeySpan, "the one that counts"}},
			})
		}
	}
}
