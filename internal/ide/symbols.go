package ide

import (
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/js"
	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// Symbol is an agent, or one of an agent's keys.
type Symbol struct {
	Name     string
	Span     source.Span
	NameSpan source.Span // Within Span.
	Keys     []Symbol    // Of an agent.
}

// Symbols returns the agents that the file defines.
func (d *Document) Symbols() (symbols []Symbol) {
	for _, a := range d.agents() {
		if a.Root == nil {
			continue
		}
		symbol := Symbol{Name: symbolName(d.AgentName(a)), Span: source.Span{End: len(d.Text)}, NameSpan: a.NameSpan}
		if !d.isMarkdown() {
			symbol.Span = jsontree.Member{KeySpan: a.NameSpan, Value: a.Root}.Span()
		}
		for member := range a.Root.Effective() {
			key := Symbol{Name: symbolName(member.Key), Span: member.Span(), NameSpan: member.KeySpan}
			symbol.Keys = append(symbol.Keys, key)
		}
		symbols = append(symbols, symbol)
	}
	return symbols
}

// Declaration is a name by which a file, or a part of it, is looked for.
type Declaration struct {
	Name    string
	Noun    string
	Subject catalog.Subject // Zero for a rule, a plugin or a marketplace.
	Span    source.Span
}

// Declarations returns the names that the file gives, if it loads.
func (d *Document) Declarations() (found []Declaration) {
	for _, definition := range d.Definitions() {
		noun := catalog.NamingOf(definition.Subject).Noun
		if definition.HasOwnFile() {
			noun = d.Kind.Thing()
		}
		declaration := Declaration{symbolName(definition.Name), noun, definition.Subject, definition.NameSpan}
		found = append(found, declaration)
		if definition.Alias != "" {
			declaration.Name = symbolName(definition.Alias)
			found = append(found, declaration)
		}
	}
	if d.Kind.Defines != 0 || !d.Opened(d.Target.High) {
		return found
	}
	name := d.parsed().Root.Get("name")
	switch {
	case d.Kind.Field("name") != nil && name != nil:
		found = append(found, Declaration{Name: symbolName(name.AsText()), Noun: d.Kind.Noun, Span: name.Span})
	case d.isMarkdown() && d.Top != "":
		below, _ := host.Below(d.Top, d.Path)
		found = append(found, Declaration{Name: symbolName(strings.TrimSuffix(below, ".md")), Noun: d.Kind.Noun})
	}
	return found
}

// symbolName makes a name printable and never blank, which editors refuse.
func symbolName(name string) string {
	if js.Trim(name) == "" {
		return source.Quote(name)
	}
	return source.Printable(name)
}
