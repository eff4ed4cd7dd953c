// Package lint runs checks over a project's files, and judges which of their fixes may be made unasked.
// The checks themselves are in package rules.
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

	// One mistake gives one diagnostic, though no rule reads another's: each says how it relates to the rest.
	Covers []source.Span // What other rules find here follows from this mistake.
	Yields source.Span   // This follows from what another rule finds here.
	Absent string        // When set, it follows only from a diagnostic that has this among its Keys.
	Again  []source.Span // The other places of a repeated mistake. What yields to it does so there too.

	olderClient       string // When set, what a client that is too old does: "ignores it".
	silenced, lowered bool   // By the configuration, or by a comment.
}

// Fix is a way to correct a mistake.
type Fix struct {
	Title   string // Starts with a verb.
	Edits   []source.Edit
	Certain bool // The author can have meant nothing else. Whether it is safe is for the judge to say.
	// Move, when set, stands in place of Edits. It switches something on, so it is never Certain.
	Move *Move
}

// Move gives a file or a folder another place. Both paths are absolute, and nothing is at To.
type Move struct{ From, To string }

// Related is another place that bears on a diagnostic.
type Related struct {
	Path    string
	Span    source.Span
	Message string
}

// CertainFix returns the first fix that is certain, or nil.
func (d *Diagnostic) CertainFix() *Fix {
	for i := range d.Fixes {
		if d.Fixes[i].Certain {
			return &d.Fixes[i]
		}
	}
	return nil
}
