package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/agent"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/project"
	"github.com/cc-ls/cc-ls/internal/project/config"
)

// MaxDiagnostics bounds the work and the output for a file that is nothing but mistakes.
const MaxDiagnostics = 200

// MismatchRule is the name under which Pass.TooNew reports.
const MismatchRule = "version-mismatch"

// Check looks for mistakes in some kinds of file.
type Check struct {
	Rule  string // For the diagnostics that name none.
	Kinds []*catalog.Kind
	Run   func(*Pass)
}

// Pass is all that a check sees: one file, as a client of one version reads it, and the snapshot
// around it. The file's text may be newer than the snapshot's, so a check takes it from here alone.
// A message names a version only as a fact of the catalog, never as the one in hand, so that
// passes can be compared.
type Pass struct {
	*document.Document              // The file or, within EachMap, one of its definitions.
	Agent              *agent.Agent // Within EachMap, if the kind defines agents.

	File     *project.File
	Parsed   *project.Parsed
	Snapshot *project.Snapshot
	Config   *config.Config
	Known    bool // False when a name that the catalog lacks may simply be new.

	showsAll  bool
	rule      string
	found     []Diagnostic
	shown     int  // How many of those are not silenced.
	overflows bool // A mistake found no room.
}

// EachMap returns a check that runs another on each definition of a file that has keys.
func EachMap(check func(*Pass)) func(*Pass) {
	return func(p *Pass) {
		for i, definition := range p.Parsed.Definitions() {
			if !definition.Root.Is(jsontree.Object) || !p.hasRoomFor(Error) {
				continue
			}
			p.Document = definition
			if p.Parsed.Agents != nil {
				p.Agent = p.Parsed.Agents[i]
			}
			check(p)
		}
		p.Document = p.Parsed.Document
		p.Agent = nil
	}
}

// Session returns a session that reads the file.
func (p *Pass) Session() project.Session { return p.Snapshot.SessionOf(p.File, p.Version) }

// Line returns the line that holds offset, without a byte-order mark.
func (p *Pass) Line(offset int) source.Span {
	span := source.LineAt(p.Text, offset)
	if span.Start == 0 && strings.HasPrefix(span.In(p.Text), source.BOM) {
		span.Start = len(source.BOM)
	}
	return span
}

// Reread returns what the file would be after edits.
func (p *Pass) Reread(edits ...source.Edit) *document.Document {
	return p.File.With(source.Apply(p.Text, edits)).Parse(p.Version).Document
}

// Report adds a diagnostic.
func (p *Pass) Report(d Diagnostic) {
	if d.Rule == "" {
		d.Rule = p.rule
	}
	p.configure(&d)
	switch {
	case d.silenced && len(p.found)-p.shown < MaxDiagnostics:
		p.found = append(p.found, d)
	case !d.silenced && p.hasRoomFor(d.Severity):
		p.found = append(p.found, d)
		p.shown++
	case !d.silenced && d.Severity >= Warning:
		p.overflows = true
	}
}

// settled returns what is to be shown. The last diagnostic says so if others found no room.
func (p *Pass) settled() []Diagnostic {
	found := settle(p.found)
	if p.overflows && len(found) > 0 {
		slices.SortStableFunc(found, byPlace)
		last := &found[len(found)-1]
		const more = "this file has more mistakes than cc-ls lists; mend these to see the rest"
		last.Related = append(slices.Clip(last.Related), Related{p.File.Path, last.Span, more})
	}
	return found
}

// hasRoomFor keeps as much room again for errors, so that lesser mistakes can't hide them.
func (p *Pass) hasRoomFor(severity Severity) bool {
	if severity == Error {
		return p.shown < 2*MaxDiagnostics
	}
	return p.shown < MaxDiagnostics
}

// TooNew reports, as a version mismatch, something that works only from since. d.Message names
// the thing, and olderClient says what an earlier client does: "ignores it".
func (p *Pass) TooNew(d Diagnostic, since catalog.Version, olderClient string) {
	d.Rule = MismatchRule
	d.Message = fmt.Sprintf("%s needs Claude Code %v", d.Message, since)
	d.olderClient = olderClient
	p.Report(d)
}

// configure applies what the author has said about a rule, in the configuration or in a comment.
// The configuration's own mistakes fail the run, so they must show.
func (p *Pass) configure(d *Diagnostic) {
	at := slices.IndexFunc(p.Config.Rules, func(set config.RuleLevel) bool { return set.Rule == d.Rule })
	if at >= 0 && p.Kind != catalog.Config {
		level := slices.Index(severityNames[:], p.Config.Rules[at].Level)
		d.silenced = level < 0
		d.lowered = level < int(d.Severity)
		d.Severity = Severity(max(level, 0))
	}
	if !p.showsAll && hasIgnoreComment(p.File, d) {
		d.silenced = true
	}
}
