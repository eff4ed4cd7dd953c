package lint

import (
	"strings"

	"github.com/cc-ls/cc-ls/frontmatter"
	"github.com/cc-ls/cc-ls/internal/agent"
	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/js"
	"github.com/cc-ls/cc-ls/internal/source"
)

var earlyFence = &Rule{
	Name:    "early-fence",
	Summary: "Three dashes end the frontmatter sooner than was meant.",
	Help: "Claude Code ends the frontmatter at the next `---` wherever it stands: in a description, in quotes, in a comment. " +
		"The keys below it become part of the prompt, so an agent can lose its `tools` and get every tool.",
	Example:  agentExample("# --- limits ---\ntools: Read", "# limits\ntools: Read"),
	markdown: checkEarlyFence,
}

const (
	endsHere    = "Claude Code ends the frontmatter here"
	fewerDashes = "; use fewer dashes"
)

func checkEarlyFence(p *pass, a *agent.Agent) {
	if a.Problem != nil && a.Problem.Cause != frontmatter.Syntax {
		return
	}
	closer := a.YAML.End
	line := p.line(closer)
	if line.Start == closer && isFenceLine(line.In(p.Text)) {
		checkKeyBelowFence(p, a)
		return
	}
	meant := source.NextLine(p.Text, closer)
	for meant < len(p.Text) && !isFenceLine(p.line(meant).In(p.Text)) {
		meant = source.NextLine(p.Text, meant)
	}
	if meant == len(p.Text) {
		return
	}
	edits := shortenDashes(p.Text, source.Span{Start: closer, End: meant})
	whole := p.reread(edits...)
	if whole.Problem != nil {
		checkKeysCutOff(p, a, meant)
		return
	}

	d := Diagnostic{Span: source.Span{Start: closer, End: closer + len(fence)}, Severity: Warning, Effect: Ignored}
	inComment := strings.HasPrefix(js.Trim(line.In(p.Text)), "#") && indentOf(line.In(p.Text)) == ""
	d.Fixes = []Fix{{Title: "Shorten the dashes", Edits: edits, Certain: inComment}}
	lost, consequence := lostKeys(a, whole)
	switch {
	case a.Problem != nil || (!a.Loads && whole.Loads):
		d.Message = `"---" ends the frontmatter here, even in the middle of a line` + fewerDashes
		p.reportLost(a, d)
		p.explain(wholeFile)
		return
	case len(lost) > 0:
		d.Severity = Error
		d.Message = endsHere + " and loses " + source.All(lost) + consequence
	case sameValue(a.Fields, whole.Fields):
		d.Severity, d.Effect, d.Message = Info, None, endsHere+", and would lose any key below"
	default:
		d.Message = endsHere + ", and reads the rest of it as the prompt"
	}
	d.Message += fewerDashes
	p.report(d)
}

// checkKeysCutOff handles dashes after which no YAML follows. They do close the frontmatter if that
// is prose, but not if they stand amid text and a real key comes before any blank line.
func checkKeysCutOff(p *pass, a *agent.Agent, meant int) {
	dashes := source.Span{Start: a.YAML.End, End: a.YAML.End + len(fence)}
	line := p.line(dashes.Start)
	if !a.Loads || a.Fields == nil || line.Start == dashes.Start || js.Trim(strings.TrimLeft(p.Text[dashes.End:line.End], "-")) == "" {
		return
	}
	for text := range strings.Lines(p.Text[source.NextLine(p.Text, dashes.Start):meant]) {
		if js.Trim(text) == "" {
			return
		}
		name, _, found := strings.Cut(text, ":")
		if key := a.Key(name); found && key != nil && a.Fields.Get(name) == nil {
			p.report(Diagnostic{Span: dashes, Severity: Error, Effect: Ignored, Message: endsHere + " and loses " + source.Quote(name) + soThat(key) + fewerDashes})
			return
		}
	}
}

func isFenceLine(line string) bool {
	return strings.HasPrefix(line, fence) && strings.TrimLeft(js.Trim(line), "-") == ""
}

func shortenDashes(text string, within source.Span) []source.Edit {
	var edits []source.Edit
	for at := within.Start; ; {
		next := strings.Index(text[at:within.End], fence)
		if next < 0 {
			return edits
		}
		run := source.Span{Start: at + next, End: within.End - len(strings.TrimLeft(text[at+next:within.End], "-"))}
		edits, at = append(edits, source.Edit{Span: run, New: "--"}), run.End
	}
}

func lostKeys(cut, whole *agent.Agent) (names []string, consequence string) {
	for member := range whole.Fields.Effective() {
		if key := whole.Key(member.Key); key != nil && cut.Fields.Get(key.Name) == nil {
			names = append(names, source.Quote(key.Name))
			if consequence == "" || key.Name == "tools" {
				consequence = soThat(key)
			}
		}
	}
	return names, consequence
}

func checkKeyBelowFence(p *pass, a *agent.Agent) {
	below := p.line(source.NextLine(p.Text, a.YAML.End))
	name, _, found := strings.Cut(below.In(p.Text), ":")
	if key := catalog.FindKey(name); found && key != nil && a.Fields != nil && a.Fields.Get(name) == nil && !key.Required {
		p.report(Diagnostic{
			Span: source.Span{Start: below.Start, End: below.Start + len(name)}, Severity: Warning, Effect: Ignored,
			Message: "Claude Code reads " + source.Quote(name) + " as part of the prompt" + soThat(key) + `; move it above the "---"`,
		})
	}
}
