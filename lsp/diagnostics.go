package lsp

import (
	"reflect"

	"go.lsp.dev/protocol"

	"github.com/cc-ls/cc-ls/internal/lint"
	"github.com/cc-ls/cc-ls/internal/source"
)

var severities = [...]protocol.DiagnosticSeverity{
	lint.Error:   protocol.DiagnosticSeverityError,
	lint.Warning: protocol.DiagnosticSeverityWarning,
	lint.Info:    protocol.DiagnosticSeverityInformation,
	lint.Hint:    protocol.DiagnosticSeverityHint,
}

// publishChanged sends the diagnostics of those files for which they are news. For an open file, each
// version's are: an editor moves the old ones with the text, and some wait for an answer.
func (s *server) publishChanged(paths []string) {
	for _, path := range paths {
		doc, checker := s.documents[path], s.world.checkerOf[path]
		var diagnostics []protocol.Diagnostic
		if checker != nil {
			diagnostics = s.convert(checker, path, checker.Diagnostics(path))
		}
		owed := checker != nil && doc != nil && !doc.answered
		if !owed && reflect.DeepEqual(diagnostics, s.published[path]) {
			continue
		}
		params := &protocol.PublishDiagnosticsParams{URI: s.uriOf(path), Diagnostics: diagnostics}
		if doc != nil {
			params.Version, doc.answered = protocol.NewOptional(doc.version), true
		}
		s.notify(protocol.MethodTextDocumentPublishDiagnostics, params)
		if s.published[path] = diagnostics; diagnostics == nil {
			delete(s.published, path)
		}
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
