// Package lint holds the rules, which turn a project's files into diagnostics with fixes.
package lint

import "github.com/cc-ls/cc-ls/internal/base/source"

// Severity is how much a diagnostic matters. Greater is worse.
type Severity uint8

// The severities.
const (
	Hint Severity = iota
	Info
	Warning
	Error
)

var severityNames = [...]string{"hint", "info", "warning", "error"}

func (s Severity) String() string { return severityNames[s] }

// Effect is what the client does about a mistake. Greater is worse.
type Effect uint8

// The effects.
const (
	None    Effect = iota // It works as written.
	Ignored               // It loads, and something written has no effect.
	Fails                 // It loads, but the agent can't start.
	Skipped               // The whole file is not loaded.
)

func (e Effect) String() string { return [...]string{"none", "ignored", "fails", "skipped"}[e] }

// Diagnostic is one mistake. Its message is one printable line: the consequence, then the cure.
type Diagnostic struct {
	Span     source.Span
	Severity Severity
	Effect   Effect
	Rule     string
	Message  string
	Fixes    []Fix
	Related  []Related
	Keys     []string // The real keys that are lost by it, where they are not what it marks.

	// olderClient, when set, says what a client that is too old does: "ignore it".
	olderClient string
	overlap
	silenced, lowered bool // By the configuration, or by a comment.
}

// Fix is a way to correct a mistake.
type Fix struct {
	Title   string // Starts with a verb.
	Edits   []source.Edit
	Certain bool // The author can have meant nothing else, so FixAll may apply it.
}

// Related is another place that bears on a diagnostic.
type Related struct {
	Path    string
	Span    source.Span
	Message string
}

// replace returns the one fix that puts text in place of span.
func replace(span source.Span, text string, certain bool) []Fix {
	return []Fix{{Title: "Change to " + source.Quote(text), Edits: []source.Edit{{Span: span, New: text}}, Certain: certain}}
}

// edit returns one fix with a title of its own.
func edit(title string, span source.Span, text string, certain bool) []Fix {
	return []Fix{{Title: title, Edits: []source.Edit{{Span: span, New: text}}, Certain: certain}}
}
