package lsp

import (
	"context"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/cc-ls/cc-ls/internal/ide"
)

const (
	agentSymbol = protocol.SymbolKindClass
	keySymbol   = protocol.SymbolKindProperty
)

func (s *server) DocumentSymbol(_ context.Context, params *protocol.DocumentSymbolParams) (protocol.DocumentSymbolResult, error) {
	v := s.viewOf(params.TextDocument.URI)
	if v == nil {
		return nil, nil
	}
	if s.can.nestedSymbols {
		return protocol.DocumentSymbolSlice(v.nest(v.Symbols(), agentSymbol)), nil
	}
	var flat protocol.SymbolInformationSlice
	for _, agent := range v.Symbols() {
		flat = append(flat, information(agent.Name, agentSymbol, protocol.Location{URI: params.TextDocument.URI, Range: v.rangeOf(agent.Span)}))
		for _, key := range agent.Keys {
			symbol := information(key.Name, keySymbol, protocol.Location{URI: params.TextDocument.URI, Range: v.rangeOf(key.Span)})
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

// Symbols finds agents by name. Editors rank what it returns, so it matches loosely.
func (s *server) Symbols(_ context.Context, params *protocol.WorkspaceSymbolParams) (protocol.WorkspaceSymbolResult, error) {
	s.catchUp()
	var found protocol.SymbolInformationSlice
	for _, j := range s.jobs() {
		if j.doc == nil {
			j.file, _ = j.checker.Snapshot.Load(j.file) // One that has gone defines nothing.
		}
		if j.file.Kind.Defines == 0 || !j.file.Opened(j.checker.Target.High) {
			continue
		}
		for _, agent := range j.file.Parse(j.checker.Target.High).Agents {
			name := j.file.AgentName(agent)
			if agent.Loads && holdsInOrder(name, params.Query) {
				location, _ := s.locate(&j, j.file.Path, agent.NameSpan)
				found = append(found, information(ide.SymbolName(name), agentSymbol, location))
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
		if _, name, found = strings.Cut(name, string(letter)); !found {
			return false
		}
	}
	return true
}

func information(name string, kind protocol.SymbolKind, location protocol.Location) protocol.SymbolInformation {
	return protocol.SymbolInformation{BaseSymbolInformation: protocol.BaseSymbolInformation{Name: name, Kind: kind}, Location: location}
}
