package lsp

import (
	"context"
	"fmt"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/cc-ls/cc-ls/internal/ide"
)

var completionKinds = [...]protocol.CompletionItemKind{
	ide.KeyCompletion:     protocol.CompletionItemKindProperty,
	ide.ValueCompletion:   protocol.CompletionItemKindValue,
	ide.SnippetCompletion: protocol.CompletionItemKindSnippet,
	ide.FileCompletion:    protocol.CompletionItemKindFile,
	ide.FolderCompletion:  protocol.CompletionItemKindFolder,
}

func (s *server) Completion(_ context.Context, params *protocol.CompletionParams) (protocol.CompletionResult, error) {
	list := &protocol.CompletionList{}
	v := s.viewOf(params.TextDocument.URI)
	if v == nil {
		return list, nil
	}
	offset := v.offset(params.Position)
	isUnasked := params.Context.TriggerKind == protocol.CompletionTriggerKindTriggerCharacter
	if isUnasked && v.MayEndLine(offset) {
		return list, nil // Enter would take the first offer.
	}
	for rank, completion := range v.Complete(offset) {
		item := s.completionItem(v, completion)
		item.SortText.Set(fmt.Sprintf("%04d", rank))
		list.Items = append(list.Items, item)
	}
	return list, nil
}

func (s *server) completionItem(v *view, completion ide.Completion) protocol.CompletionItem {
	item := protocol.CompletionItem{Label: completion.Label, Kind: completionKinds[completion.Kind]}
	mode := protocol.InsertTextModeAsIs
	if completion.Snippet != "" && s.can.snippets {
		item.InsertTextFormat = protocol.InsertTextFormatSnippet
		completion.Edit.New = completion.Snippet
		// An editor that adjusts the indent also turns it into tabs where the file has those, and YAML allows none.
		if !s.can.exactSnippets {
			completion.Edit.New = v.WithoutIndent(completion)
			mode = protocol.InsertTextModeAdjustIndentation
		}
	}
	if strings.Contains(completion.Edit.New, "\n") {
		item.InsertTextMode = mode
	}
	if completion.Comma != nil {
		item.AdditionalTextEdits = []protocol.TextEdit{v.edit(*completion.Comma)}
	}
	item.TextEdit = new(v.edit(completion.Edit))
	if completion.Filter != "" {
		item.FilterText.Set(completion.Filter)
	}
	if completion.Detail != "" {
		item.Detail.Set(completion.Detail)
	}
	if completion.Doc != "" {
		item.Documentation = markup(completion.Doc, s.can.markdownInItems)
	}
	return item
}
