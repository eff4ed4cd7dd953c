package lsp

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/cc-ls/cc-ls/internal/ide"
)

// view is one of our files, with the means to answer for it.
type view struct {
	ide.Document
	mapper
	job
	uri       uri.URI
	workspace *workspace
}

// viewOf returns nil for a file that is not ours.
func (s *server) viewOf(u uri.URI) *view {
	s.catchUp()
	v := &view{uri: u}
	if doc := s.documentAt(u); doc != nil {
		if doc.workspace == nil {
			return nil
		}
		v.workspace = doc.workspace
		v.job = doc.job()
	} else {
		v.workspace = s.ownerOf(pathOf(u))
		if v.workspace == nil {
			return nil
		}
		file, _ := v.workspace.file(pathOf(u))
		v.checker = v.workspace.checker
		v.file, _ = v.checker.Snapshot.Load(file) // One that has gone is empty.
	}
	v.mapper = s.mapperOf(&v.job)
	v.Document = ide.Document{File: v.file, Snapshot: v.checker.Snapshot, Target: v.checker.Target}
	if len(s.folders) > 0 {
		v.Folder = slices.Min(slices.Collect(maps.Keys(s.folders)))
	}
	return v
}

func markup(text string, markdown bool) *protocol.MarkupContent {
	if markdown {
		return &protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: text}
	}
	return &protocol.MarkupContent{Kind: protocol.MarkupKindPlainText, Value: text}
}

func (s *server) Hover(_ context.Context, params *protocol.HoverParams) (*protocol.Hover, error) {
	v := s.viewOf(params.TextDocument.URI)
	if v == nil {
		return nil, nil
	}
	hover := v.Hover(v.offset(params.Position))
	if hover == nil {
		return nil, nil
	}
	return &protocol.Hover{Contents: markup(hover.Text, s.can.markdownHover), Range: new(v.rangeOf(hover.Span))}, nil
}

var completionKinds = [...]protocol.CompletionItemKind{
	ide.KeyCompletion:     protocol.CompletionItemKindProperty,
	ide.ValueCompletion:   protocol.CompletionItemKindValue,
	ide.SnippetCompletion: protocol.CompletionItemKindSnippet,
}

func (s *server) Completion(_ context.Context, params *protocol.CompletionParams) (protocol.CompletionResult, error) {
	list := &protocol.CompletionList{}
	v := s.viewOf(params.TextDocument.URI)
	if v == nil {
		return list, nil
	}
	for rank, completion := range v.Complete(v.offset(params.Position)) {
		item := protocol.CompletionItem{
			Label: completion.Label, Kind: completionKinds[completion.Kind],
			SortText: protocol.NewOptional(fmt.Sprintf("%04d", rank)),
		}
		mode := protocol.InsertTextModeAsIs
		if completion.Snippet != "" && s.can.snippets {
			completion.Edit.New, item.InsertTextFormat = completion.Snippet, protocol.InsertTextFormatSnippet
			mode = protocol.InsertTextModeAdjustIndentation
		}
		if strings.Contains(completion.Edit.New, "\n") {
			item.InsertTextMode = mode
		}
		if completion.Comma != nil {
			item.AdditionalTextEdits = []protocol.TextEdit{v.edit(*completion.Comma)}
		}
		item.TextEdit = new(v.edit(completion.Edit))
		if completion.Detail != "" {
			item.Detail.Set(completion.Detail)
		}
		if completion.Doc != "" {
			item.Documentation = markup(completion.Doc, s.can.markdownInItems)
		}
		list.Items = append(list.Items, item)
	}
	return list, nil
}

func (s *server) InlayHint(_ context.Context, params *protocol.InlayHintParams) (hints []protocol.InlayHint, _ error) {
	v := s.viewOf(params.TextDocument.URI)
	if v == nil {
		return nil, nil
	}
	shown := v.span(params.Range)
	for _, hint := range v.Hints() {
		if shown.Touches(hint.Offset) {
			hints = append(hints, protocol.InlayHint{
				Position: v.position(hint.Offset), Label: protocol.String(hint.Label),
				Tooltip: markup(hint.Explanation, s.can.markdownHover), PaddingLeft: new(true),
			})
		}
	}
	return hints, nil
}

func (s *server) Definition(_ context.Context, params *protocol.DefinitionParams) (protocol.DefinitionResult, error) {
	v := s.viewOf(params.TextDocument.URI)
	if v == nil {
		return nil, nil
	}
	if target := v.Definition(v.offset(params.Position)); target != nil {
		if location, ok := s.locate(&v.job, target.Path, target.Span); ok {
			return protocol.LocationSlice{location}, nil
		}
	}
	return nil, nil
}
