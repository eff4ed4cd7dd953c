package lsp

import (
	"context"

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
	v.Document = *s.documentOf(&v.job)
	return v
}

func (s *server) documentOf(j *job) *ide.Document {
	d := &ide.Document{File: j.file, Snapshot: j.checker.Snapshot, Target: j.checker.Target}
	for folder := range s.folders {
		if d.Folder == "" || folder < d.Folder {
			d.Folder = folder
		}
	}
	return d
}

func (v *view) target() target {
	file := target{uri: v.uri, mapper: v.mapper}
	if v.doc != nil {
		file.version = &v.doc.version
	}
	return file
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

func (s *server) InlayHint(_ context.Context, params *protocol.InlayHintParams) ([]protocol.InlayHint, error) {
	v := s.viewOf(params.TextDocument.URI)
	if v == nil {
		return nil, nil
	}
	var hints []protocol.InlayHint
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
	found := s.locations(v, v.Definition(v.offset(params.Position)))
	if found != nil {
		return protocol.LocationSlice(found), nil
	}
	return nil, nil
}

// locations converts a place in any file, which may be nil.
func (s *server) locations(from *view, at *ide.Location) []protocol.Location {
	if at == nil {
		return nil
	}
	location, isThere := s.locate(&from.job, at.Path, at.Span)
	if !isThere {
		return nil
	}
	return []protocol.Location{location}
}
