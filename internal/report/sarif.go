package report

import (
	"io"
	"net/url"

	"github.com/cc-ls/cc-ls/internal/host"
	"github.com/cc-ls/cc-ls/internal/lint"
)

var sarifLevels = [...]string{lint.Hint: "note", lint.Info: "note", lint.Warning: "warning", lint.Error: "error"}

// object is a part of a SARIF log. A SARIF library would slow the start of every run.
type object = map[string]any

// SARIF prints a SARIF 2.1.0 log.
func (r *Report) SARIF(w io.Writer, verbose bool) error {
	var rules []object
	for _, rule := range lint.SortedRules() {
		rules = append(rules, object{
			"id":               rule.Name,
			"shortDescription": object{"text": rule.Summary},
			"help":             object{"text": rule.Help, "markdown": rule.Help},
		})
	}
	results := []object{}
	for _, f := range r.shown(verbose) {
		related := []object{}
		for i, note := range f.Others {
			related = append(related, object{"id": i, "physicalLocation": note.sarif(), "message": object{"text": note.Message}})
		}
		results = append(results, object{
			"ruleId":           f.Rule,
			"level":            sarifLevels[f.Severity],
			"message":          object{"text": f.Message},
			"locations":        []object{{"physicalLocation": f.sarif()}},
			"relatedLocations": related,
			"properties":       object{"effect": f.Effect.String()},
		})
	}
	return encode(w, object{
		"$schema": "https://json.schemastore.org/sarif-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool":             object{"driver": object{"name": "cc-ls", "version": host.Version(), "language": "en", "rules": rules}},
			"columnKind":       "unicodeCodePoints",
			"newlineSequences": []string{"\r\n", "\n", "\r"},
			"language":         "en",
			"results":          results,
		}},
	})
}

func (at *Location) sarif() object {
	return object{
		"artifactLocation": object{"uri": (&url.URL{Path: at.Path}).String()},
		"region":           object{"startLine": at.Line, "startColumn": at.Column, "endLine": at.EndLine, "endColumn": at.EndColumn},
	}
}
