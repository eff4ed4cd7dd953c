package lsp

import (
	"crypto/sha256"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/source"
)

// An editor doesn't say whether a tab that it opens has unsaved edits. When the file is gone by then,
// only the text that it last had on disk can tell.

type digest = [sha256.Size]byte

func digestOf(text string) digest { return sha256.Sum256([]byte(strings.TrimPrefix(text, source.BOM))) }

// loadFromDisk is load for paths that have changed on disk. It notes the files that go.
func (s *server) loadFromDisk(p *rootState, paths []string) {
	before := map[string]string{}
	for _, path := range paths {
		if p.has(path) && s.documents[host.PathKey(path)] == nil {
			before[path] = p.checker.Text(path)
		}
	}
	s.load(p, paths...)
	for path, text := range before {
		if !p.has(path) {
			s.removed[host.PathKey(path)] = digestOf(text)
		}
	}
}

// opensAsRemoved reports whether a new tab holds what its file did before it went, whether or not the watcher has said so yet.
func (s *server) opensAsRemoved(doc *document) bool {
	text := digestOf(doc.text)
	return s.removed[host.PathKey(doc.path)] == text || slices.ContainsFunc(s.projects, func(p *rootState) bool {
		return p.has(doc.path) && digestOf(p.checker.Text(doc.path)) == text
	})
}
