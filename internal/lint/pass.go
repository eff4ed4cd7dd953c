package lint

import (
	"fmt"
	"slices"

	"github.com/cc-ls/cc-ls/internal/agent"
	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/config"
	"github.com/cc-ls/cc-ls/internal/jsontree"
	"github.com/cc-ls/cc-ls/internal/settings"
	"github.com/cc-ls/cc-ls/internal/source"
	"github.com/cc-ls/cc-ls/internal/workspace"
)

// maxDiagnostics bounds the work and the output for a file that is nothing but mistakes.
const maxDiagnostics = 200

// pass is one run of the rules over one file, for one client version. A message names a version
// only as a fact of the catalog, never as the one in hand, so that passes can be compared.
type pass struct {
	workspace.File
	version catalog.Version
	config  *config.Config
	// known is false when a name that the catalog lacks may simply be new.
	known bool

	agents []*agent.Agent
	rule   *Rule
	found  []Diagnostic
	// explained holds the keys whose absence an earlier rule has accounted for, and wholeFile.
	explained map[string]bool
}

const wholeFile = "---"

func (p *pass) run() {
	switch {
	case p.Err != nil:
		p.as(unreadableFile, checkUnreadable)
	case !p.Opened(p.version):
		p.as(notLoaded, checkNotLoaded)
	case p.Kind == workspace.Config:
		p.as(invalidConfig, checkConfig)
	case p.Kind == workspace.Settings:
		file := settings.Parse(p.Text, p.version)
		for _, p.rule = range Rules {
			if p.rule.settings != nil {
				p.rule.settings(p, file)
			}
		}
	case p.Kind == workspace.AgentsJSON:
		p.as(invalidJSON, readAgentsJSON)
	default:
		p.agents = []*agent.Agent{agent.Parse(p.Text, p.Format(), p.version)}
	}
	for _, a := range p.agents {
		if !p.hasRoomFor(Error) {
			return
		}
		p.explained = nil
		for _, p.rule = range Rules {
			if p.rule.markdown != nil && a.Format != agent.JSON && !p.isExplained(wholeFile) {
				p.rule.markdown(p, a)
			}
			if p.rule.agent != nil && a.Fields.Is(jsontree.Object) && !p.isExplained(wholeFile) {
				p.rule.agent(p, a)
			}
		}
	}
}

func (p *pass) as(rule *Rule, check func(*pass)) {
	p.rule = rule
	check(p)
}

// report adds a diagnostic of the running rule, unless an earlier rule has reported that very span.
func (p *pass) report(d Diagnostic) {
	if d.Rule == "" {
		d.Rule = p.rule.Name
	}
	if p.hasRoomFor(d.Severity) && !slices.ContainsFunc(p.found, func(earlier Diagnostic) bool { return earlier.Span == d.Span && earlier.Rule != d.Rule }) {
		p.found = append(p.found, d)
	}
}

// hasRoomFor keeps as much room again for errors, so that lesser mistakes can't hide them.
func (p *pass) hasRoomFor(severity Severity) bool {
	if severity == Error {
		return len(p.found) < 2*maxDiagnostics
	}
	return len(p.found) < maxDiagnostics
}

// tooNew reports, as a version mismatch, something that works only from since. d.Message names
// the thing, and olderClient says what earlier clients do, in the plural: "ignore it".
func (p *pass) tooNew(d Diagnostic, since catalog.Version, olderClient string) {
	d.Rule, d.olderClient = mismatchRule, olderClient
	d.Message = fmt.Sprintf("%s needs Claude Code %v", d.Message, since)
	p.report(d)
}

// reportedIn reports whether an earlier diagnostic starts inside span.
func (p *pass) reportedIn(span source.Span) bool {
	return slices.ContainsFunc(p.found, func(d Diagnostic) bool { return span.Touches(d.Span.Start) })
}

func (p *pass) explain(key string) {
	if p.explained == nil {
		p.explained = map[string]bool{}
	}
	p.explained[key] = true
}

func (p *pass) isExplained(key string) bool { return p.explained[key] }

// line returns the line that holds offset, without a byte-order mark.
func (p *pass) line(offset int) source.Span {
	span := source.LineAt(p.Text, offset)
	if span.Start == 0 && span.End >= len(source.BOM) && p.Text[:len(source.BOM)] == source.BOM {
		span.Start = len(source.BOM)
	}
	return span
}

// respell returns the fix that changes a word, which may be in quotes, and nothing else in span.
func (p *pass) respell(span source.Span, word, to string, certain bool) []Fix {
	switch span.In(p.Text) {
	case word:
		return replace(span, to, certain)
	case `"` + word + `"`, "'" + word + "'":
		return replace(source.Span{Start: span.Start + 1, End: span.End - 1}, to, certain)
	}
	return nil
}

// reread returns the agent that the file would give after edits.
func (p *pass) reread(edits ...source.Edit) *agent.Agent {
	return agent.Parse(source.Apply(p.Text, edits), p.Format(), p.version)
}

// lostDefinition says what the client does with a definition that it can't take.
func lostDefinition(a *agent.Agent) (Effect, string) {
	switch {
	case a.Format == agent.Plugin && a.Loads:
		return Ignored, "Claude Code drops all the frontmatter, so this agent gets every tool"
	case a.Format != agent.JSON:
		return Skipped, "Claude Code won't load this agent"
	}
	return Skipped, "Claude Code " + singular(givenBadJSON(a.Version))
}

// givenBadJSON says, in the plural, what clients do with agents JSON that they can't take.
// The older ones start all the same; their wording is true of both, for a range that has both.
func givenBadJSON(v catalog.Version) string {
	if v < catalog.BadAgentsJSONExits {
		return "load no agent of this file"
	}
	return "refuse to start with this file"
}

// reportLost reports a mistake that costs the whole definition. d.Message gives the cause.
func (p *pass) reportLost(a *agent.Agent, d Diagnostic) {
	effect, consequence := lostDefinition(a)
	d.Severity, d.Effect, d.Message = Error, effect, consequence+": "+d.Message
	p.report(d)
}

// soThat returns the clause that says what follows from losing a key, or "".
func soThat(key *catalog.Key) string {
	if key.Without == "" {
		return ""
	}
	return ", so " + key.Without
}
