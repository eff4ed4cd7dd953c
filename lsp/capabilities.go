package lsp

import (
	"slices"

	"go.lsp.dev/protocol"
)

// abilities are the optional parts of the protocol that the editor has announced.
type abilities struct {
	configuration   bool
	hintRefresh     bool
	versionedEdits  bool
	related         bool
	actionEdits     bool // A code action can hold an edit.
	preferred       bool
	snippets        bool
	nestedSymbols   bool
	markdownHover   bool
	markdownInItems bool
}

func announced(c protocol.ClientCapabilities) abilities {
	folders, document := orZero(c.Workspace), orZero(c.TextDocument)
	diagnostics, actions := orZero(document.PublishDiagnostics), orZero(document.CodeAction)
	item := orZero(orZero(document.Completion).CompletionItem)
	return abilities{
		configuration:   orZero(folders.Configuration),
		hintRefresh:     orZero(orZero(folders.InlayHint).RefreshSupport),
		versionedEdits:  orZero(orZero(folders.WorkspaceEdit).DocumentChanges),
		related:         orZero(diagnostics.RelatedInformation),
		actionEdits:     actions.CodeActionLiteralSupport.CodeActionKind.ValueSet != nil,
		preferred:       orZero(actions.IsPreferredSupport),
		snippets:        orZero(item.SnippetSupport),
		nestedSymbols:   orZero(orZero(document.DocumentSymbol).HierarchicalDocumentSymbolSupport),
		markdownHover:   slices.Contains(orZero(document.Hover).ContentFormat, protocol.MarkupKindMarkdown),
		markdownInItems: slices.Contains(item.DocumentationFormat, protocol.MarkupKindMarkdown),
	}
}

func (s *server) capabilities() protocol.ServerCapabilities {
	yes := protocol.Boolean(true)
	capabilities := protocol.ServerCapabilities{
		TextDocumentSync: &protocol.TextDocumentSyncOptions{OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindIncremental), Save: yes},
		// In Markdown, VS Code offers nothing unasked but after one of these.
		CompletionProvider:      &protocol.CompletionOptions{TriggerCharacters: []string{" ", "-", "[", "(", `"`, "|"}},
		HoverProvider:           yes,
		DefinitionProvider:      yes,
		DocumentSymbolProvider:  yes,
		WorkspaceSymbolProvider: yes,
		InlayHintProvider:       yes,
		Workspace: &protocol.WorkspaceOptions{
			WorkspaceFolders: &protocol.WorkspaceFoldersServerCapabilities{Supported: new(true), ChangeNotifications: yes},
		},
	}
	if s.can.actionEdits {
		capabilities.CodeActionProvider = &protocol.CodeActionOptions{
			CodeActionKinds: []protocol.CodeActionKind{protocol.CodeActionKindQuickFix, fixAllKind},
		}
	}
	return capabilities
}

func orZero[T any](pointer *T) (value T) {
	if pointer != nil {
		value = *pointer
	}
	return value
}
