package lsp

import (
	"maps"
	"reflect"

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

// publish shows the result of a job.
func (s *server) publish(j *job, found []lint.Diagnostic) {
	s.send(j.path(), s.convert(j, found), j.doc != nil)
}

// withdrawAllBut clears the diagnostics of the paths that no job is for.
func (s *server) withdrawAllBut(jobs []job) {
	gone := maps.Clone(s.published)
	for i := range jobs {
		delete(gone, host.PathKey(jobs[i].path()))
	}
	for _, old := range gone {
		s.send(old.path, nil, false)
	}
}

// send shows diagnostics at a path, if they are news. For an open file that is ours, those of each
// version are: an editor moves the old ones with the text, and some wait for an answer.
func (s *server) send(path string, diagnostics []protocol.Diagnostic, answersTab bool) {
	key := host.PathKey(path)
	doc := s.documents[key]
	isOwed := answersTab && doc != nil && !doc.answered
	if !isOwed && reflect.DeepEqual(diagnostics, s.published[key].diagnostics) {
		return
	}
	params := &protocol.PublishDiagnosticsParams{URI: uri.File(path), Diagnostics: diagnostics}
	if doc != nil {
		params.URI = doc.uri
		params.Version = protocol.NewOptional(doc.version)
		doc.answered = true
	}
	s.notify(protocol.MethodTextDocumentPublishDiagnostics, params)
	if diagnostics == nil {
		delete(s.published, key)
	} else {
		s.published[key] = publication{path, diagnostics}
	}
}

func (s *server) convert(j *job, found []lint.Diagnostic) (diagnostics []protocol.Diagnostic) {
	if len(found) == 0 {
		return nil
	}
	m := s.mapperOf(j)
	for _, d := range found {
		diagnostic := protocol.Diagnostic{
			Range: m.rangeOf(d.Span), Severity: severities[d.Severity], Code: protocol.String(d.Rule),
			Source: protocol.NewOptional(serverName), Message: protocol.String(d.Message),
		}
		for _, related := range d.Related {
			location, isThere := s.locate(j, related.Path, related.Span)
			if isThere && s.can.related {
				note := protocol.DiagnosticRelatedInformation{Location: location, Message: related.Message}
				diagnostic.RelatedInformation = append(diagnostic.RelatedInformation, note)
			}
		}
		diagnostics = append(diagnostics, diagnostic)
	}
	return diagnostics
}

// locate converts a span in any file, as a job sees it. It reports false when the file no longer holds the span.
func (s *server) locate(j *job, path string, span source.Span) (protocol.Location, bool) {
	if path == j.file.Path {
		location := protocol.Location{URI: s.uriOf(path), Range: s.mapperOf(j).rangeOf(span)}
		return location, span.End <= len(j.file.Text)
	}
	text, _ := j.checker.Snapshot.Read(path) // If it has gone, its start will do.
	if span.End > len(text) {
		return protocol.Location{}, false
	}
	return protocol.Location{URI: s.uriOf(path), Range: s.mapperFor(path, text).rangeOf(span)}, true
}
