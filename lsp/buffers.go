package lsp

import (
	"path/filepath"
	"slices"
	"strings"

	"go.lsp.dev/uri"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/project"
)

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

func (s *server) isOpenIn(p *rootState, name string) bool {
	return slices.ContainsFunc(s.tabsOn(name), func(doc *document) bool { return doc.rootState == p && doc.counts() })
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
	s.watcher.Observe(doc.path, false)
	saved, err := project.Open(s.host, "").Read(doc.path)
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
