package lint

import (
	"slices"
	"sync"

	"github.com/cc-ls/cc-ls/internal/agent"
	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/jsontree"
	"github.com/cc-ls/cc-ls/internal/source"
)

var misspelledKey = &Rule{
	Name:    "misspelled-key",
	Summary: "A key is a near miss of a real one.",
	Help: "Claude Code matches keys exactly, case included, and drops the rest without a word. " +
		"The commonest slip is `allowed-tools`, which belongs to skills: an agent that has it in place of `tools` gets every tool. " +
		"If the key is your own, list it under `extra-keys` in `.cc-ls.yaml`.",
	Example: agentExample("autoCompactWindw: 150000", "autoCompactWindow: 150000"),
	agent:   checkKeySpelling,
}

func checkKeySpelling(p *pass, a *agent.Agent) {
	for member := range a.Fields.Effective() {
		if isRealKey(p, a, member.Key) {
			continue
		}
		if key, lookalike := meantKey(member.Key, a.Format); key != nil {
			reportMisspelt(p, a, member, key, lookalike)
		}
	}
	experimental := a.Fields.Get("experimental")
	for member := range experimental.Effective() {
		if name := catalog.CacheTTL.Name; a.Format != agent.JSON && !isCacheTTL(member.Key) && nearMiss(member.Key, []string{name}) != "" {
			p.report(Diagnostic{
				Span: member.KeySpan, Severity: Error, Effect: Ignored, Message: "Claude Code ignores " + source.Quote(member.Key) + didYouMean(name),
				Fixes: p.respell(member.KeySpan, member.Key, name, true),
			})
		}
	}
}

func reportMisspelt(p *pass, a *agent.Agent, member jsontree.Member, key *catalog.Key, lookalike bool) {
	const shortKey = 6
	d := Diagnostic{Span: member.KeySpan, Severity: Error, Effect: Ignored, Message: "Claude Code ignores " + source.Quote(member.Key)}
	respelt := agent.Fold(member.Key) == agent.Fold(key.Name)
	if a.Fields.Get(key.Name) != nil {
		if !respelt && !lookalike {
			d.Severity = Warning // Beside the real key, it may be the author's own.
		}
		d.Message += ", and reads only " + source.Quote(key.Name) + "; merge the two"
		p.report(d)
		return
	}
	fits := agent.Read(key, member.Value, a.Format, catalog.Newest).OK
	if !respelt && !fits && !lookalike && len(key.Name) <= shortKey {
		d.Severity = Warning // Many words are one letter from a short key: "modes", "books".
	}
	d.Fixes = p.respell(member.KeySpan, member.Key, key.Name, (respelt || fits) && !p.isExplained(key.Name))
	switch {
	case key.Required && a.Format != agent.Plugin && a.Key(key.Name) != nil:
		d.Message = source.Quote(key.Name) + " is misspelled as " + source.Quote(member.Key)
		p.reportLost(a, d)
	case lookalike:
		d.Message += " in an agent file" + soThat(key) + "; use " + source.Quote(key.Name)
		p.report(d)
	default:
		d.Message += soThat(key) + didYouMean(key.Name)
		p.report(d)
	}
	p.explain(key.Name)
}

// isRealKey reports whether a top-level key is the client's, in any format, or one that the project accepts.
func isRealKey(p *pass, a *agent.Agent, name string) bool {
	return catalog.FindKey(name) != nil || a.Key(name) != nil || slices.Contains(p.config.ExtraKeys, name)
}

func isCacheTTL(name string) bool { return agent.Fold(name) == agent.Fold(catalog.CacheTTL.Name) }

// keySpellings are the real keys and the other names that can only mean one of them.
var keySpellings = sync.OnceValue(func() dictionary {
	var names []string
	for _, key := range catalog.Keys {
		names = append(names, key.Name)
	}
	for _, other := range catalog.Lookalikes {
		if other.Same {
			names = append(names, other.Name)
		}
	}
	return newDictionary(names)
})

// meantKey returns the real key that a name misspells, and whether it does so by another name for it.
func meantKey(name string, format agent.Format) (key *catalog.Key, lookalike bool) {
	if format == agent.JSON && nearMiss(name, []string{catalog.Prompt.Name}) != "" {
		return &catalog.Prompt, false
	}
	meant := keySpellings().nearMiss(name)
	if other := findLookalike(name); meant == "" || (other != nil && !other.Same) {
		return nil, false
	}
	if key = catalog.FindKey(meant); key != nil {
		return key, false
	}
	return catalog.FindKey(findLookalike(meant).Means), true
}

var lookalikes = sync.OnceValue(func() map[string]*catalog.Lookalike {
	byFolded := map[string]*catalog.Lookalike{}
	for i := range catalog.Lookalikes {
		byFolded[agent.Fold(catalog.Lookalikes[i].Name)] = &catalog.Lookalikes[i]
	}
	return byFolded
})

func findLookalike(name string) *catalog.Lookalike { return lookalikes()[agent.Fold(name)] }

// hasMisspelt reports whether some key of the agent is a near miss of the named one.
func hasMisspelt(a *agent.Agent, name string) bool {
	return slices.ContainsFunc(a.Fields.Members, func(member jsontree.Member) bool {
		key, _ := meantKey(member.Key, a.Format)
		return key != nil && key.Name == name
	})
}
