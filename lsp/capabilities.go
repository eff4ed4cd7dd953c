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
	moves           bool // An edit can move a file.
	related         bool
	actionEdits     bool // A code action can hold an edit.
	preferred       bool
	snippets        bool
	exactSnippets   bool // A snippet's white space can be left as it is.
	prepareRename   bool
	nestedSymbols   bool
	markdownHover   bool
	markdownInItems bool
}

func announced(c protocol.ClientCapabilities) abilities {
	folders := orZero(c.Workspace)
	edits := orZero(folders.WorkspaceEdit)
	document := orZero(c.TextDocument)
	diagnostics := orZero(document.PublishDiagnostics)
	actions := orZero(document.CodeAction)
	item := orZero(orZero(document.Completion).CompletionItem)
	// Some editors that always adjust a snippet's indent announce only the mode that doesn't.
	choosesIndent := len(item.InsertTextModeSupport.ValueSet) > 1
	renamesFiles := slices.Contains(edits.ResourceOperations, protocol.ResourceOperationKindRename)
	return abilities{
		configuration:   orZero(folders.Configuration),
		hintRefresh:     orZero(orZero(folders.InlayHint).RefreshSupport),
		versionedEdits:  orZero(edits.DocumentChanges) || renamesFiles, // Moves come only in that form.
		moves:           renamesFiles,
		exactSnippets:   choosesIndent,
		prepareRename:   orZero(orZero(document.Rename).PrepareSupport),
		related:         orZero(diagnostics.RelatedInformation),
		actionEdits:     actions.CodeActionLiteralSupport.CodeActionKind.ValueSet != nil,
		preferred:       orZero(actions.IsPreferredSupport),
		snippets:        orZero(item.SnippetSupport),
		nestedSymbols:   orZero(orZero(document.DocumentSymbol).HierarchicalDocumentSymbolSupport),
		markdownHover:   slices.Contains(orZero(document.Hover).ContentFormat, protocol.MarkupKindMarkdown),
		markdownInItems: slices.Contains(item.DocumentationFormat, protocol.MarkupKindMarkdown),
	}
}

// In Markdown, VS Code offers nothing unasked but after one of these.
var completionTriggers = []string{" ", "-", "(", `"`, "|", "/", "@"}

var everyFile = protocol.FileOperationRegistrationOptions{Filters: []protocol.FileOperationFilter{
	{Scheme: new("file"), Pattern: protocol.FileOperationPattern{Glob: "**/*"}},
}}

func (s *server) capabilities() protocol.ServerCapabilities {
	yes := protocol.Boolean(true)
	capabilities := protocol.ServerCapabilities{
		TextDocumentSync: &protocol.TextDocumentSyncOptions{
			OpenClose: new(true),
			Change:    new(protocol.TextDocumentSyncKindIncremental),
			Save:      yes,
		},
		CompletionProvider:      &protocol.CompletionOptions{TriggerCharacters: completionTriggers},
		ReferencesProvider:      yes,
		RenameProvider:          yes,
		DocumentLinkProvider:    &protocol.DocumentLinkOptions{},
		HoverProvider:           yes,
		DefinitionProvider:      yes,
		DocumentSymbolProvider:  yes,
		WorkspaceSymbolProvider: yes,
		InlayHintProvider:       yes,
		Workspace: &protocol.WorkspaceOptions{
			WorkspaceFolders: &protocol.WorkspaceFoldersServerCapabilities{
				Supported:           new(true),
				ChangeNotifications: yes,
			},
			// Any file may be a script or an import.
			FileOperations: &protocol.FileOperationOptions{WillRename: everyFile},
		},
	}
	if s.can.prepareRename {
		capabilities.RenameProvider = &protocol.RenameOptions{PrepareProvider: new(true)}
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
