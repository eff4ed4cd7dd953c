package lsp

import (
	"slices"
	"strings"

	"go.lsp.dev/uri"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/source"
)

// unsavedTexts returns the text that stands in for each file that is open. Of two tabs on one file,
// that which changed last counts. A tab whose file is not on disk is checked, and affects no other file.
func (s *server) unsavedTexts() map[string]string {
	texts := map[string]string{}
	for _, tabs := range s.tabs {
		if doc := tabs[len(tabs)-1]; !doc.gone {
			texts[doc.path] = doc.asSaved()
		}
	}
	return texts
}

func (s *server) realKey(path string) string { return host.PathKey(s.watcher.Real(path)) }

// tabsOn returns the open documents that stand for a workspace's file.
func (s *server) tabsOn(name string) []*document {
	if len(s.tabs) == 0 {
		return nil
	}
	tabs := slices.Clone(s.tabs[s.realKey(name)])
	return slices.DeleteFunc(tabs, func(doc *document) bool { return doc.file.Path != name })
}

// lastTabOn returns the tab whose text stands in for a file, by whichever path, or nil.
func (s *server) lastTabOn(path string) *document {
	tabs := s.tabs[s.realKey(path)]
	if len(tabs) == 0 {
		return nil
	}
	return tabs[len(tabs)-1]
}

// uriOf prefers the spelling, or the other path, under which a file is open.
func (s *server) uriOf(path string) uri.URI {
	if tabs := s.tabsOn(path); len(tabs) > 0 {
		return tabs[0].uri
	}
	return uri.File(path)
}

// mapperOf maps the offsets of a job's file.
func (s *server) mapperOf(j *job) mapper {
	if j.doc != nil {
		return newMapper(j.doc.hiddenMark(), j.doc.text)
	}
	return s.mapperFor(j.file.Path, j.file.Text)
}

// mapperFor maps the offsets of text, which was read from path.
func (s *server) mapperFor(path, text string) mapper {
	mark := source.BOM
	if tab := s.lastTabOn(path); tab != nil {
		mark = tab.hiddenMark()
	}
	return hidingMark(mark, text)
}

// hidingMark maps the offsets of a text that the editor shows without a mark at its start.
func hidingMark(mark, text string) mapper {
	if rest, marked := strings.CutPrefix(text, mark); marked {
		return newMapper(mark, rest)
	}
	return newMapper("", text)
}

// refile moves a document to the end of the tabs on a real path, or with "" takes it out.
func (s *server) refile(doc *document, real string) {
	old := host.PathKey(doc.real)
	s.tabs[old] = slices.DeleteFunc(s.tabs[old], func(other *document) bool { return other == doc })
	if len(s.tabs[old]) == 0 {
		delete(s.tabs, old)
	}
	doc.real = real
	if real != "" {
		key := host.PathKey(real)
		s.tabs[key] = append(s.tabs[key], doc)
	}
}

// readSaved looks at what is on disk for an open file.
func (s *server) readSaved(doc *document) {
	saved, err := s.watched("").Read(doc.path)
	doc.gone = err != nil
	doc.mark = ""
	for _, mark := range []string{source.BOM, "\xff\xfe", "\xfe\xff"} {
		if strings.HasPrefix(saved, mark) {
			doc.mark = mark
		}
	}
	real := s.watcher.Real(doc.path)
	if real != doc.real {
		s.refile(doc, real)
	}
}

// hiddenMark returns the byte-order mark that the editor hides and will write back, where that can matter.
func (doc *document) hiddenMark() string {
	isDecoded := doc.mark != source.BOM && doc.file.Kind != nil && doc.file.Kind.Syntax.ReadsUTF16()
	if isDecoded || strings.HasPrefix(doc.text, source.BOM) {
		return ""
	}
	return doc.mark
}

// asSaved returns the text as the client would find it.
func (doc *document) asSaved() string { return doc.hiddenMark() + doc.text }
