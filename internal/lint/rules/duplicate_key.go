package rules

import (
	"slices"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/agent"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/skill"
	"github.com/cc-ls/cc-ls/internal/lint"
)

var duplicateKey = &Rule{
	Name:    "duplicate-key",
	Summary: "A key is given twice, and only the last counts.",
	Help: "Claude Code takes the last value and drops the others without a word. Lists and maps are not merged. " +
		"In a skill, `disallowed-tools` replaces `disallowedTools`, whichever comes first.",
	Example: agentExample("tools: Read\ntools: Grep", "tools: Read, Grep"),
	kinds:   catalog.Kinds,
	run:     checkDuplicateKeys,
}

func checkDuplicateKeys(p *lint.Pass) {
	if p.Kind.Names != nil && p.Root != nil {
		reportRepeats(p, p.Root, func(string) bool { return true })
	}
	lint.EachMap(checkRepeatsInMaps)(p)
	if p.Kind.Field(catalog.KeyDisallowedTools) != nil {
		reportBothSpellings(p)
	}
}

func checkRepeatsInMaps(p *lint.Pass) {
	for _, n := range p.Nodes {
		if n.Field == nil || n.Field.Type == catalog.Any || len(n.Value.Members) < 2 {
			continue
		}
		// Two values under one name of the author's lose one too, but in "env" that is often meant.
		hasOwnNames := n.Field.Each != nil && n.Field.Each.Type != catalog.Any
		reportRepeats(p, n.Value, func(key string) bool {
			isVariable := n.Field.Keys == catalog.NamesVariables && catalog.FindVariable(key) != nil
			return hasOwnNames || isVariable || catalog.Find(n.Keys, key) != nil
		})
	}
}

func reportRepeats(p *lint.Pass, object *jsontree.Value, matters func(key string) bool) {
	for _, member := range object.Members {
		winner := object.Member(member.Key)
		if winner.Value != member.Value && matters(member.Key) {
			p.Report(lint.Diagnostic{
				Span:     member.KeySpan,
				Severity: lint.Warning,
				Effect:   lint.Ignored,
				Message:  "Claude Code ignores this " + source.Quote(member.Key) + ", since a later one replaces it; keep one",
				Related:  []lint.Related{{Path: p.File.Path, Span: winner.KeySpan, Message: "the one that counts"}},
			})
		}
	}
}

// reportBothSpellings is quiet when the list that counts denies all that the other does.
func reportBothSpellings(p *lint.Pass) {
	ignored := p.Root.Member(catalog.KeyDisallowedCamel)
	denied := skill.Denied(p.Document)
	for _, entry := range agent.Entries(p.Text, ignored.Value) {
		if !slices.ContainsFunc(denied, func(e agent.Entry) bool { return e.Text == entry.Text || e.IsStar() }) {
			p.Report(lint.Diagnostic{
				Span:     ignored.KeySpan,
				Severity: lint.Warning,
				Effect:   lint.Ignored,
				Message:  `Claude Code ignores "disallowedTools" beside "disallowed-tools", so it doesn't deny ` + source.Quote(entry.Text) + "; merge the two",
				Related: []lint.Related{{
					Path:    p.File.Path,
					Span:    p.Root.Member(catalog.KeyDisallowedTools).KeySpan,
					Message: "the one that counts",
				}},
			})
			return
		}
	}
}
