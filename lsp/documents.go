package lsp

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/cc-ls/cc-ls/internal/host"
	"github.com/cc-ls/cc-ls/internal/source"
	"github.com/cc-ls/cc-ls/internal/workspace"
)

// document is a file that is open in the editor, ours or not: it may become ours.
type document struct {
	uri      uri.URI
	path     string
	version  int32
	text     string
	answered bool // This version's diagnostics have been sent.

	// mark is the byte-order mark of the saved file. Editors hide it and write it back, and it
	// can make the client skip the file.
	mark   string
	saved  string // The text on disk, without its mark.
	gone   bool   // Nothing can be read on disk.
	edited bool   // The text has changed since it was last the saved one.

	real    string         // Where its path leads.
	names   []string       // The paths that lead to it, its own first.
	project *project       // Nil when it is not ours.
	file    workspace.File // What project knows it as, maybe by another path. It has no text.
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

// buffer returns the text of an open file as it would be saved. It may be called concurrently.
func (s *server) buffer(path string) (text string, open bool) {
	if text, open := s.buffers.Load(s.realKey(path)); open {
		return text.(string), true
	}
	return "", false
}

func (s *server) realKey(path string) string { return host.PathKey(s.watcher.Real(path)) }

// tabsOn returns the open documents that stand for a project's file.
func (s *server) tabsOn(name string) []*document {
	return slices.DeleteFunc(slices.Clone(s.tabs[s.realKey(name)]), func(doc *document) bool { return doc.file.Path != name })
}

func (s *server) isOpenIn(p *project, name string) bool {
	return slices.ContainsFunc(s.tabsOn(name), func(doc *document) bool { return doc.project == p && doc.counts() })
}

// uriOf prefers the spelling, or the other path, under which a file is open.
func (s *server) uriOf(path string) uri.URI {
	if tabs := s.tabsOn(path); len(tabs) > 0 {
		return tabs[0].uri
	}
	return uri.File(path)
}

// mapperFor maps the offsets of text, which was read from path.
func (s *server) mapperFor(path, text string) mapper {
	mark := ""
	if doc := s.counting(s.realKey(path)); doc != nil && strings.HasPrefix(text, doc.mark) {
		mark = doc.mark
	} else if strings.HasPrefix(text, source.BOM) {
		mark = source.BOM
	}
	return newMapper(mark, text[len(mark):])
}

// counting returns the document whose text stands in for a saved file, or nil.
func (s *server) counting(real string) *document {
	for _, doc := range slices.Backward(s.tabs[real]) {
		if doc.counts() {
			return doc
		}
	}
	return nil
}

// refile moves a document to the end of the tabs on a real path, or with "" takes it out.
func (s *server) refile(doc *document, real string) {
	old, key := host.PathKey(doc.real), host.PathKey(real)
	if s.tabs[old] = slices.DeleteFunc(s.tabs[old], func(other *document) bool { return other == doc }); len(s.tabs[old]) == 0 {
		delete(s.tabs, old)
	}
	if doc.real = real; real != "" {
		s.tabs[key] = append(s.tabs[key], doc)
	}
	for _, key := range slices.Compact([]string{old, key}) {
		if doc := s.counting(key); doc != nil {
			s.buffers.Store(key, doc.mark+doc.text)
		} else {
			s.buffers.Delete(key)
		}
	}
}

// readSaved looks at what is on disk for an open file.
func (s *server) readSaved(doc *document) {
	before := doc.real
	saved, err := workspace.Open(s.host, "").Read(doc.path)
	doc.gone, doc.mark = err != nil, ""
	for _, mark := range []string{source.BOM, "\xff\xfe", "\xfe\xff"} {
		if strings.HasPrefix(saved, mark) && !strings.HasPrefix(doc.text, source.BOM) {
			doc.mark, saved = mark, saved[len(mark):]
		}
	}
	if !strings.EqualFold(filepath.Ext(doc.path), ".md") {
		doc.mark = "" // In other files a mark does no harm.
	}
	if doc.saved = saved; doc.isSaved() {
		doc.edited, doc.saved = false, doc.text // One copy will do.
	}
	s.refile(doc, s.watcher.Real(doc.path))
	if before != "" && before != doc.real { // A link has changed, so its old target has no tab now.
		for _, p := range s.projects {
			s.load(p, s.watcher.Names(before)...)
		}
		s.refreshSoon()
	}
}

// counts is false for a tab that only outlives its file.
func (doc *document) counts() bool { return doc.edited || !doc.gone }

func (doc *document) isSaved() bool { return !doc.gone && doc.text == doc.saved }

func (s *server) documentAt(u uri.URI) *document { return s.documents[host.PathKey(pathOf(u))] }

func (s *server) DidOpen(_ context.Context, params *protocol.DidOpenTextDocumentParams) error {
	item := params.TextDocument
	doc := &document{uri: item.URI, path: pathOf(item.URI), version: item.Version, text: item.Text, edited: true}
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

// DidSave counts even if the file goes again before the watcher has seen it.
func (s *server) DidSave(_ context.Context, params *protocol.DidSaveTextDocumentParams) error {
	if doc := s.documentAt(params.TextDocument.URI); doc != nil {
		doc.edited = false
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
	doc.version, doc.answered = params.TextDocument.Version, false
	// The first change may only be the editor showing what is now on disk.
	if wasSaved := !doc.edited; wasSaved {
		doc.edited = true
		s.readSaved(doc)
	} else {
		doc.edited = !doc.isSaved()
		s.refile(doc, doc.real)
	}
	s.textChanged(doc)
	return nil
}
