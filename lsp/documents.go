package lsp

import (
	"context"
	"path/filepath"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/cc-ls/cc-ls/internal/source"
	"github.com/cc-ls/cc-ls/internal/workspace"
)

// document is a file that is open in the editor, ours or not: it may become ours.
type document struct {
	uri      uri.URI
	version  int32
	text     string
	answered bool // This version's diagnostics have been sent.
	// mark is the byte-order mark of the saved file. Editors hide it and write it back, and it
	// can make the client skip the file.
	mark string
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

func (s *server) uriOf(path string) uri.URI {
	if doc := s.documents[path]; doc != nil {
		return doc.uri
	}
	return uri.File(path)
}

// buffer returns the text of an open file as it would be saved.
func (s *server) buffer(path string) (text string, open bool) {
	if doc := s.documents[path]; doc != nil {
		return doc.mark + doc.text, true
	}
	return "", false
}

// mapperFor maps the offsets of text, which was read from path.
func (s *server) mapperFor(path, text string) mapper {
	mark := ""
	if doc := s.documents[path]; doc != nil {
		mark = doc.mark
	} else if strings.HasPrefix(text, source.BOM) {
		mark = source.BOM
	}
	return newMapper(mark, text[len(mark):])
}

// readMark looks at the start of an open Markdown file on disk. In other files a mark does no harm.
func (s *server) readMark(path string) {
	doc := s.documents[path]
	if doc == nil || !strings.EqualFold(filepath.Ext(path), ".md") {
		return
	}
	doc.mark = ""
	saved, _ := workspace.Open(s.host, "").Read(path) // A new file has no mark.
	for _, mark := range []string{source.BOM, "\xff\xfe", "\xfe\xff"} {
		if strings.HasPrefix(saved, mark) && !strings.HasPrefix(doc.text, source.BOM) {
			doc.mark = mark
		}
	}
}

func (s *server) DidOpen(_ context.Context, params *protocol.DidOpenTextDocumentParams) error {
	item := params.TextDocument
	path := pathOf(item.URI)
	if path == "" {
		return nil
	}
	s.documents[path] = &document{uri: item.URI, version: item.Version, text: item.Text}
	s.readMark(path)
	s.opened(path)
	return nil
}

func (s *server) DidClose(_ context.Context, params *protocol.DidCloseTextDocumentParams) error {
	if path := pathOf(params.TextDocument.URI); s.documents[path] != nil {
		delete(s.documents, path)
		s.closed(path)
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
	path := pathOf(params.TextDocument.URI)
	doc := s.documents[path]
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
	doc.version, doc.answered = params.TextDocument.Version, false
	s.update(path)
	return nil
}
