package lsp

import (
	"context"
	"path/filepath"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/project"
)

// document is a file that is open in the editor, ours or not: it may become ours.
type document struct {
	uri      uri.URI
	path     string
	version  int32
	text     string
	answered bool // This version's diagnostics have been sent.

	mark string // The byte-order mark of the saved file.
	gone bool   // Nothing can be read on disk.

	real      string       // Where its path leads.
	names     []string     // The paths that lead to it, its own first.
	workspace *workspace   // Nil when it is not ours.
	file      project.File // What its workspace knows it as, maybe by another path. It has no text.
}

// pathOf returns the path of a file's URI, or "" for any other URI.
func pathOf(u uri.URI) string {
	path := u.FsPath()
	if !filepath.IsAbs(path) {
		path = u.Path() // Only Windows reads /c:/ as a drive.
	}
	if !u.IsFile() || !filepath.IsAbs(path) {
		return ""
	}
	path = strings.Clone(filepath.Clean(path)) // A decoded string keeps its whole message alive.
	if drive := filepath.VolumeName(path); len(drive) == len("c:") {
		return strings.ToUpper(drive) + path[len(drive):] // As the environment spells it.
	}
	return path
}

func (s *server) documentAt(u uri.URI) *document { return s.documents[host.PathKey(pathOf(u))] }

func (s *server) DidOpen(_ context.Context, params *protocol.DidOpenTextDocumentParams) error {
	item := params.TextDocument
	doc := &document{uri: item.URI, path: pathOf(item.URI), version: item.Version, text: item.Text}
	if doc.path == "" {
		return nil
	}
	if twin := s.documentAt(doc.uri); twin != nil {
		s.closed(twin)
	}
	s.documents[host.PathKey(doc.path)] = doc
	s.readSaved(doc)
	s.opened(doc)
	return nil
}

func (s *server) DidSave(_ context.Context, params *protocol.DidSaveTextDocumentParams) error {
	if doc := s.documentAt(params.TextDocument.URI); doc != nil {
		s.readSaved(doc)
		s.textChanged(doc)
	}
	return nil
}

func (s *server) DidClose(_ context.Context, params *protocol.DidCloseTextDocumentParams) error {
	if doc := s.documentAt(params.TextDocument.URI); doc != nil {
		s.closed(doc)
	}
	return nil
}

// didChange decodes its own parameters. The library takes a change with a malformed range for
// the whole new text, and one with a null range for an insertion at the start.
func (s *server) didChange(raw []byte) error {
	var params struct {
		TextDocument   protocol.VersionedTextDocumentIdentifier `json:"textDocument"`
		ContentChanges []struct {
			Range *protocol.Range `json:"range"`
			Text  string          `json:"text"`
		} `json:"contentChanges"`
	}
	if err := protocol.Unmarshal(raw, &params); err != nil {
		return err
	}
	doc := s.documentAt(params.TextDocument.URI)
	if doc == nil {
		return nil
	}
	for _, change := range params.ContentChanges {
		span := source.Span{End: len(doc.text)}
		if change.Range != nil {
			span = newMapper("", doc.text).span(*change.Range)
		}
		doc.text = doc.text[:span.Start] + change.Text + doc.text[span.End:]
	}
	doc.version = params.TextDocument.Version
	doc.answered = false
	s.refile(doc, doc.real)
	s.textChanged(doc)
	return nil
}
