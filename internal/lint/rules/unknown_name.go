package rules

import (
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/lint"
	"github.com/cc-ls/cc-ls/internal/project"
)

var unknownName = &Rule{
	Name:    "unknown-name",
	Summary: "No file that cc-ls can see defines an agent, a skill, an MCP server or an output style of this name.",
	Help: "Claude Code says nothing when a name stands for nothing, as after a rename by hand. This is only `info`, " +
		"since the name may be built in, or come from a launch flag or another person's own files. It is looked for " +
		"in frontmatter, settings, permission rules, hook matchers, manifests and after `subagent_type`. " +
		"A plugin's own `agent` setting is a warning, since its users won't have that agent either.",
	Example: skillExample("context: fork\nagent: scout", "context: fork\nagent: Explore"),
	// Managed settings name what other machines have.
	kinds: kindsWhere(func(kind *catalog.Kind) bool { return kind != catalog.ManagedSettings }),
	run:   checkUnknownNames,
}

func checkUnknownNames(p *lint.Pass) {
	if !p.Loads {
		return
	}
	mentions := project.Mentions(p.Document)
	if len(mentions) == 0 {
		return
	}
	uses := usesBySpan(p)
	settled := ownServers(mentions)
	for _, mention := range mentions {
		key := nameKey{mention.Subject, mention.Form.Spell(mention.Name)}
		if settled[key] || !needsDefinition(mention) || p.Session().Lookup(p.File, mention) != nil {
			continue
		}
		names := p.Session().Names(mention.Subject)
		meant, _ := names.Meant(mention.Name)
		use, isUse := uses[mention.EntrySpan()]
		if isUse && meant != "" {
			continue // It is a misspelled-name.
		}
		settled[key] = true // A server is often named once for each of its tools.

		d := lint.Diagnostic{Span: mention.Span, Severity: lint.Info, Yields: mention.EntrySpan()}
		consequence := "this refers to nothing"
		if isUse {
			consequence = use.Field.Unfound
		}
		d.Message = "cc-ls finds no " + names.Noun + " called " + source.Quote(mention.Name)
		d.Message += "; unless it is defined elsewhere, " + consequence
		if meant != "" {
			d.Message += didYouMean(meant)
			d.Fixes = respell(p, mention.Span, mention.Name, mention.Form.Spell(meant), false)
		}
		p.Report(d)
	}
}

type nameKey struct {
	subject catalog.Subject
	name    string
}

func usesBySpan(p *lint.Pass) map[source.Span]project.Use {
	uses := map[source.Span]project.Use{}
	for _, definition := range p.Parsed.Definitions() {
		for _, use := range project.Uses(definition) {
			uses[use.Span] = use
		}
	}
	return uses
}

// ownServers returns the servers that an agent defines for itself.
func ownServers(mentions []project.Mention) map[nameKey]bool {
	own := map[nameKey]bool{}
	for _, mention := range mentions {
		if mention.Form == project.OwnServer {
			own[nameKey{mention.Subject, mention.Name}] = true
			own[nameKey{mention.Subject, project.InToolName.Spell(mention.Name)}] = true
		}
	}
	return own
}

// needsDefinition is false for what the client has by itself, and for a pattern or a placeholder.
func needsDefinition(mention project.Mention) bool {
	switch {
	case mention.Form == project.AsPrefix, strings.ContainsAny(mention.Name, `*+?\[]{}<>$|`):
		return false
	case mention.Form == project.Typed: // It may be any of the client's commands.
		return false
	case mention.Form == project.MainAgent: // checkMainAgent looks for it.
		return false
	case mention.Subject == catalog.NamesServers:
		return !catalog.IsClientServer(mention.Name)
	case strings.EqualFold(mention.Name, catalog.DefaultAlias):
		return false
	}
	return !catalog.NamingOf(mention.Subject).NeedsNoFile(mention.Name)
}
