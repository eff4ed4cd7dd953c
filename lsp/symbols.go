package lsp

import (
	"context"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/ide"
)

const (
	agentSymbol = protocol.SymbolKindClass
	keySymbol   = protocol.SymbolKindProperty
)

var symbolKinds = map[catalog.Subject]protocol.SymbolKind{
	catalog.NamesAgents:  agentSymbol,
	catalog.NamesSkills:  protocol.SymbolKindFunction,
	catalog.NamesStyles:  protocol.SymbolKindConstant,
	catalog.NamesServers: protocol.SymbolKindModule,
	0:                    protocol.SymbolKindFile,
}

func (s *server) DocumentSymbol(
	_ context.Context, params *protocol.DocumentSymbolParams,
) (protocol.DocumentSymbolResult, error) {
	v := s.viewOf(params.TextDocument.URI)
	if v == nil {
		return nil, nil
	}
	if s.can.nestedSymbols {
		return protocol.DocumentSymbolSlice(v.nest(v.Symbols(), agentSymbol)), nil
	}
	var flat protocol.SymbolInformationSlice
	for _, agent := range v.Symbols() {
		flat = append(flat, v.target().symbol(agent.Name, agentSymbol, agent.Span))
		for _, key := range agent.Keys {
			symbol := v.target().symbol(key.Name, keySymbol, key.Span)
			symbol.ContainerName = &agent.Name
			flat = append(flat, symbol)
		}
	}
	return flat, nil
}

func (v *view) nest(symbols []ide.Symbol, kind protocol.SymbolKind) (nested []protocol.DocumentSymbol) {
	for _, symbol := range symbols {
		nested = append(nested, protocol.DocumentSymbol{
			Name: symbol.Name, Kind: kind, Range: v.rangeOf(symbol.Span), SelectionRange: v.rangeOf(symbol.NameSpan),
			Children: v.nest(symbol.Keys, keySymbol),
		})
	}
	return nested
}

// Symbols finds definitions by name. Editors rank what it returns, so it matches loosely.
func (s *server) Symbols(
	_ context.Context, params *protocol.WorkspaceSymbolParams,
) (protocol.WorkspaceSymbolResult, error) {
	var found protocol.SymbolInformationSlice
	all := s.corpus()
	for _, d := range all.Documents {
		for _, name := range d.Declarations() {
			if holdsInOrder(name.Name, params.Query) {
				symbol := all.place(d).symbol(name.Name, symbolKinds[name.Subject], name.Span)
				symbol.ContainerName = &name.Noun
				found = append(found, symbol)
			}
		}
	}
	return found, nil
}

// holdsInOrder reports whether the letters of query occur in name, whatever their case.
func holdsInOrder(name, query string) bool {
	name = strings.ToLower(name)
	for _, letter := range strings.ToLower(query) {
		var found bool
		_, name, found = strings.Cut(name, string(letter))
		if !found {
			return false
		}
	}
	return true
}

func (file target) symbol(name string, kind protocol.SymbolKind, span source.Span) protocol.SymbolInformation {
	return protocol.SymbolInformation{
		BaseSymbolInformation: protocol.BaseSymbolInformation{Name: name, Kind: kind},
		Location:              protocol.Location{URI: file.uri, Range: file.rangeOf(span)},
	}
}
