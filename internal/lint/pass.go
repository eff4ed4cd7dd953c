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
	"github.com/cc-ls/cc-ls/internal/claude/skill"
	"github.com/cc-ls/cc-ls/internal/claude/spelling"
	"github.com/cc-ls/cc-ls/internal/project"
	"github.com/cc-ls/cc-ls/internal/project/config"
)

// maxDiagnostics bounds the work and the output for a file that is nothing but mistakes.
const maxDiagnostics = 200

// pass is one run of the rules over one file, for one client version. A message names a version
// only as a fact of the catalog, never as the one in hand, so that passes can be compared.
type pass struct {
	*document.Document              // The file, or the one of its definitions that is in hand.
	agent              *agent.Agent // Of that definition, if the kind defines agents.
	skill              skill.Skill  // If the kind defines one.
	file               project.File
	config             *config.Config
	atRoot             bool          // The file is in the project's own folder.
	trust              catalog.Trust // Of a settings file.
	known              bool          // False when a name that the catalog lacks may simply be new.

	rule   *Rule
	agents []*agent.Agent
	found  []Diagnostic // No rule reads it.
	shown  int          // How many of those are not silenced.
}

func (p *pass) run(v catalog.Version) {
	p.Document = &document.Document{Kind: p.file.Kind, Version: v, Text: p.file.Text}
	switch {
	case p.file.Err != nil:
		p.rule = unreadableFile
		checkUnreadable(p)
	case !p.file.Opened(v):
		p.rule = notLoaded
		checkNotLoaded(p)
	default:
		p.runRules(p.file.Parse(v))
	}
	p.found = settle(p.found)
	if p.Text != p.file.Text {
		p.placeByLine()
	}
}

func (p *pass) runRules(whole *document.Document) {
	if p.Document = whole; p.Kind.IsSkill() {
		p.skill = p.file.Skill(whole)
	}
	for _, p.rule = range Rules {
		if p.rule.file != nil && slices.Contains(p.rule.kinds, p.Kind) {
			p.rule.file(p)
		}
	}
	for _, p.Document = range whole.Definitions() {
		if p.Kind.IsAgent() {
			p.agent = agent.New(p.Document)
			p.agents = append(p.agents, p.agent)
		}
		if !p.Root.Is(jsontree.Object) || !p.hasRoomFor(Error) {
			continue
		}
		for _, p.rule = range Rules {
			if p.rule.keys != nil && slices.Contains(p.rule.kinds, p.Kind) {
				p.rule.keys(p)
			}
		}
	}
}

// placeByLine serves a UTF-16 file. Spans and edits would miss in what was saved, so the message gives the line.
func (p *pass) placeByLine() {
	lines := source.NewLines(p.Text)
	for i := range p.found {
		d := &p.found[i]
		d.Message = fmt.Sprintf("line %d of this UTF-16 file: %s", lines.Index(d.Span.Start)+1, d.Message)
		d.Span, d.Fixes, d.Related = source.Span{}, nil, nil
	}
}

// report adds a diagnostic of the running rule.
func (p *pass) report(d Diagnostic) {
	if d.Rule == "" {
		d.Rule = p.rule.Name
	}
	if d.Fixes == nil {
		d.Fixes = p.listFix(d.Span)
	}
	if d = configure(d, p.config, p.file); d.silenced && len(p.found)-p.shown < maxDiagnostics {
		p.found = append(p.found, d)
	} else if !d.silenced && p.hasRoomFor(d.Severity) {
		p.found, p.shown = append(p.found, d), p.shown+1
	}
}

// hasRoomFor keeps as much room again for errors, so that lesser mistakes can't hide them.
func (p *pass) hasRoomFor(severity Severity) bool {
	if severity == Error {
		return p.shown < 2*maxDiagnostics
	}
	return p.shown < maxDiagnostics
}

// tooNew reports, as a version mismatch, something that works only from since. d.Message names
// the thing, and olderClient says what earlier clients do, in the plural: "ignore it".
func (p *pass) tooNew(d Diagnostic, since catalog.Version, olderClient string) {
	d.Rule, d.olderClient = mismatchRule, olderClient
	d.Message = fmt.Sprintf("%s needs Claude Code %v", d.Message, since)
	p.report(d)
}

// line returns the line that holds offset, without a byte-order mark.
func (p *pass) line(offset int) source.Span {
	span := source.LineAt(p.Text, offset)
	if span.Start == 0 && strings.HasPrefix(span.In(p.Text), source.BOM) {
		span.Start = len(source.BOM)
	}
	return span
}

// respell returns the fix that changes a word, which may be in quotes, and nothing else in span.
func (p *pass) respell(span source.Span, word, to string, certain bool) []Fix {
	return respellIn(p.Text, span, word, to, certain)
}

func respellIn(text string, span source.Span, word, to string, certain bool) []Fix {
	switch span.In(text) {
	case word:
		return replace(span, to, certain)
	case `"` + word + `"`, "'" + word + "'":
		return replace(source.Span{Start: span.Start + 1, End: span.End - 1}, to, certain)
	}
	return nil
}

// reread returns what the file would be after edits.
func (p *pass) reread(edits ...source.Edit) *document.Document {
	return p.file.With(source.Apply(p.Text, edits)).Parse(p.Version)
}

// lostKeys says what the client does with a file or a definition whose keys it can't take.
func (p *pass) lostKeys() (Effect, string) {
	switch {
	case p.Kind.Keyless != "" && p.Loads:
		return Ignored, "Claude Code drops all the frontmatter, so " + p.Kind.Keyless
	case p.RefusesPlugin():
		return Skipped, "Claude Code " + catalog.PluginManifest.Skipped
	case p.Kind == catalog.AgentsJSON:
		return Skipped, "Claude Code " + singular(givenBadJSON(p.Version))
	}
	return Skipped, "Claude Code " + p.Kind.Skipped
}

// givenBadJSON says, in the plural, what clients do with agents JSON that they can't take.
// The older ones start all the same; their wording is true of both, for a range that has both.
func givenBadJSON(v catalog.Version) string {
	if v < catalog.BadAgentsJSONExits {
		return "load no agent of this file"
	}
	return "refuse to start with this file"
}

// reportLost reports a mistake that costs all the keys. d.Message gives the cause.
func (p *pass) reportLost(d Diagnostic) {
	effect, consequence := p.lostKeys()
	d.Severity, d.Effect, d.Message = Error, effect, consequence+": "+d.Message
	p.report(d)
}

// soThat returns the clause that says what follows from losing a key, or "".
func soThat(key *catalog.Field) string {
	if key.Without == "" {
		return ""
	}
	return ", so " + key.Without
}

// suggest returns the end of a message about a word that is not among choices.
func suggest(word string, choices []string) string {
	if meant := spelling.NearMiss(word, choices); meant != "" {
		return didYouMean(meant)
	}
	return "; use " + source.Either(choices)
}

func didYouMean(meant string) string { return "; did you mean " + source.Quote(meant) + "?" }

// withArticle turns "agent" into "an agent".
func withArticle(noun string) string {
	if strings.ContainsAny(noun[:1], "aeiou") {
		return "an " + noun
	}
	return "a " + noun
}

// noun is what the file defines, wherever it lies: "agent" for a plugin's agent too.
func (p *pass) noun() string { return nounOf(p.Kind) }

func nounOf(kind *catalog.Kind) string {
	if kind.IsAgent() {
		return catalog.Agent.Noun
	}
	return strings.TrimPrefix(kind.Noun, "plugin ")
}
