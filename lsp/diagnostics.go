package lsp

import (
	"reflect"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/lint"
)

var severities = [...]protocol.DiagnosticSeverity{
	lint.Error:   protocol.DiagnosticSeverityError,
	lint.Warning: protocol.DiagnosticSeverityWarning,
	lint.Info:    protocol.DiagnosticSeverityInformation,
	lint.Hint:    protocol.DiagnosticSeverityHint,
}

// publication is the diagnostics that the editor has for a path.
type publication struct {
	path        string
	diagnostics []protocol.Diagnostic
}

// publishAll sends whatever diagnostics are news.
func (s *server) publishAll() {
	var paths []string
	for _, old := range s.published {
		paths = append(paths, old.path)
	}
	for _, doc := range s.documents {
		paths = append(paths, doc.path)
	}
	for _, p := range s.projects {
		if p.checker != nil {
			paths = append(paths, p.checker.Paths()...)
		}
	}
	s.publish(paths)
}

// publish sends the diagnostics of some files, where they are news, under each path by which they are open.
func (s *server) publish(paths []string) {
	slices.Sort(paths)
	for _, path := range slices.Compact(paths) {
		tabs := s.tabsOn(path)
		for _, doc := range tabs {
			s.send(doc.path, doc.rootState, doc.file.Path)
		}
		switch doc := s.documents[host.PathKey(path)]; {
		case slices.Contains(tabs, doc):
		case doc != nil:
			s.send(doc.path, doc.rootState, doc.file.Path)
		case len(tabs) > 0:
			s.send(path, nil, path) // Its tab has them, and once is enough.
		default:
			s.send(path, s.ownerOf(path), path)
		}
	}
}

// send shows at path what p, which may be nil, says of the file name. For an open file, each version's
// diagnostics are news: an editor moves the old ones with the text, and some wait for an answer.
func (s *server) send(path string, p *rootState, name string) {
	key := host.PathKey(path)
	doc := s.documents[key]
	var diagnostics []protocol.Diagnostic
	if p != nil && p.checker != nil {
		diagnostics = s.convert(p.checker, name, p.checker.Diagnostics(name))
	}
	owed := p != nil && doc != nil && !doc.answered
	if !owed && reflect.DeepEqual(diagnostics, s.published[key].diagnostics) {
		return
	}
	params := &protocol.PublishDiagnosticsParams{URI: uri.File(path), Diagnostics: diagnostics}
	if doc != nil {
		params.URI, params.Version, doc.answered = doc.uri, protocol.NewOptional(doc.version), true
	}
	s.notify(protocol.MethodTextDocumentPublishDiagnostics, params)
	if s.published[key] = (publication{path, diagnostics}); diagnostics == nil {
		delete(s.published, key)
	}
}

func (s *server) convert(checker *lint.Checker, path string, found []lint.Diagnostic) (diagnostics []protocol.Diagnostic) {
	if len(found) == 0 {
		return nil
	}
	file, _, _ := checker.File(path)
	m := s.mapperFor(path, file.Text)
	for _, d := range found {
		diagnostic := protocol.Diagnostic{
			Range: m.rangeOf(d.Span), Severity: severities[d.Severity], Code: protocol.String(d.Rule),
			Source: protocol.NewOptional(serverName), Message: protocol.String(d.Message),
		}
		for _, related := range d.Related {
			if location, ok := s.locate(checker, related.Path, related.Span); ok && s.can.related {
				diagnostic.RelatedInformation = append(diagnostic.RelatedInformation,
					protocol.DiagnosticRelatedInformation{Location: location, Message: related.Message})
			}
		}
		diagnostics = append(diagnostics, diagnostic)
	}
	return diagnostics
}

// locate converts a span in any file. It reports false when the file no longer holds the span.
func (s *server) locate(checker *lint.Checker, path string, span source.Span) (protocol.Location, bool) {
	text := checker.Text(path)
	if span.End > len(text) {
		return protocol.Location{}, false
	}
	return protocol.Location{URI: s.uriOf(path), Range: s.mapperFor(path, text).rangeOf(span)}, true
}
