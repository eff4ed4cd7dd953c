package ide

import (
	"github.com/cc-ls/cc-ls/internal/base/js"
	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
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
		symbol := Symbol{Name: SymbolName(d.AgentName(a)), Span: source.Span{End: len(d.Text)}, NameSpan: a.NameSpan}
		if !d.isMarkdown() {
			symbol.Span = jsontree.Member{KeySpan: a.NameSpan, Value: a.Root}.Span()
		}
		for member := range a.Root.Effective() {
			symbol.Keys = append(symbol.Keys, Symbol{Name: SymbolName(member.Key), Span: member.Span(), NameSpan: member.KeySpan})
		}
		symbols = append(symbols, symbol)
	}
	return symbols
}

// SymbolName makes a name printable and never blank, which editors refuse.
func SymbolName(name string) string {
	if js.Trim(name) == "" {
		return source.Quote(name)
	}
	return source.Printable(name)
}
