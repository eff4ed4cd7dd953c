package report

import (
	"io"
	"net/url"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/lint"
	"github.com/cc-ls/cc-ls/internal/lint/rules"
)

var sarifLevels = [...]string{lint.Hint: "note", lint.Info: "note", lint.Warning: "warning", lint.Error: "error"}

// object is a part of a SARIF log. A SARIF library would slow the start of every run.
type object = map[string]any

// SARIF prints a SARIF 2.1.0 log.
func (r *Report) SARIF(w io.Writer, view View) error {
	var published []object
	for _, rule := range rules.All() {
		published = append(published, object{
			"id":               rule.Name,
			"shortDescription": sarifText(rule.Summary),
			"fullDescription":  sarifText(description(rule)),
			"help":             object{"text": doubleBraces(rule.Help), "markdown": doubleBraces(rule.Help)},
		})
	}
	results := []object{}
	for _, f := range r.annotations(view) {
		related := []object{}
		for i, note := range f.Others {
			related = append(related, object{
				"id":               i,
				"physicalLocation": note.sarif(),
				"message":          sarifText(note.Message),
			})
		}
		results = append(results, object{
			"ruleId":           f.Rule,
			"level":            sarifLevels[f.Severity],
			"message":          sarifText(f.Message),
			"locations":        []object{{"physicalLocation": f.sarif()}},
			"relatedLocations": related,
			"properties":       object{"effect": f.Effect.String()},
		})
	}
	return encode(w, object{
		"$schema": "https://json.schemastore.org/sarif-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool": object{
				"driver": object{"name": "cc-ls", "version": host.Version(), "language": "en", "rules": published},
			},
			"columnKind":       "unicodeCodePoints",
			"newlineSequences": []string{"\r\n", "\n", "\r"},
			"language":         "en",
			"results":          results,
		}},
	})
}

// description returns a rule's summary, with as many sentences of its help as GitHub takes.
func description(rule *rules.Rule) string {
	const limit = 1000
	text := rule.Summary + " "
	for sentence := range strings.SplitAfterSeq(rule.Help, ". ") {
		if len(doubleBraces(text+sentence)) > limit {
			break
		}
		text += sentence
	}
	return strings.TrimSpace(text)
}

func sarifText(text string) object { return object{"text": doubleBraces(text)} }

// doubleBraces keeps a brace from starting a placeholder.
func doubleBraces(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "{", "{{"), "}", "}}")
}

func (at *Location) sarif() object {
	return object{
		"artifactLocation": object{"uri": (&url.URL{Path: at.InRepository}).String()},
		"region": object{
			"startLine":   at.Line,
			"startColumn": at.Column,
			"endLine":     at.EndLine,
			"endColumn":   at.EndColumn,
		},
	}
}
