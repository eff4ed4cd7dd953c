package rules

import (
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/js"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/lint"
)

var earlyFence = &Rule{
	Name:    "early-fence",
	Summary: "Three dashes end the frontmatter sooner than was meant.",
	Help: "Claude Code ends the frontmatter at the next `---` wherever it stands: in a description, in quotes, in a " +
		"comment. The keys below it become part of the prompt, so an agent can lose its `tools` and get every " +
		"tool.",
	Example: agentExample("# --- limits ---\ntools: Read", "# limits\ntools: Read"),
	kinds:   frontmatterKinds,
	run:     checkEarlyFence,
}

const (
	endsHere    = "Claude Code ends the frontmatter here"
	fewerDashes = "; use fewer dashes"
)

func checkEarlyFence(p *lint.Pass) {
	if p.Problem != nil && (p.Problem.Cause != document.BadSyntax || hasConflict(p)) {
		return
	}
	closer := p.Header.End
	line := p.Line(closer)
	if line.Start == closer && isFenceLine(line.In(p.Text)) {
		checkKeyBelowFence(p)
		return
	}
	meant := source.NextLine(p.Text, closer)
	for meant < len(p.Text) && !isFenceLine(p.Line(meant).In(p.Text)) {
		meant = source.NextLine(p.Text, meant)
	}
	if meant == len(p.Text) {
		checkKeysCutOff(p, meant)
		return
	}
	edits := shortenDashes(p.Text, source.Span{Start: closer, End: meant})
	whole := p.Reread(edits...)
	if whole.Problem != nil {
		checkKeysCutOff(p, meant)
		return
	}

	d := lint.Diagnostic{
		Span:     source.Span{Start: closer, End: closer + len(fence)},
		Severity: lint.Warning,
		Effect:   lint.Ignored,
	}
	inComment := strings.HasPrefix(js.Trim(line.In(p.Text)), "#") && source.Indent(line.In(p.Text)) == ""
	// With no key to win back, the fix would only stop the words after the dashes from being sent.
	d.Fixes = []lint.Fix{{Title: "Shorten the dashes", Edits: edits, Certain: inComment && hasOtherKeys(p, whole)}}
	lost, consequence := keysCutOff(p, p.Document, whole)
	switch {
	case p.Problem != nil || (!p.Loads && whole.Loads):
		d.Message = `"---" ends the frontmatter here, even in the middle of a line` + fewerDashes
		d.Covers = lint.WholeFile
		reportLost(p, d)
		return
	case len(lost) > 0:
		d.Severity = lint.Error
		d.Keys = lost
		d.Message = endsHere + " and loses " + source.All(quoteEach(lost)) + consequence
	case p.Root.Equal(whole.Root):
		d.Severity = lint.Info
		d.Effect = lint.None
		d.Message = endsHere + ", and would lose any key below"
	default:
		d.Message = endsHere + ", and reads the rest of it as the prompt"
	}
	d.Message += fewerDashes
	p.Report(d)
}

func hasOtherKeys(p *lint.Pass, whole *document.Document) bool {
	return p.Problem != nil || p.Loads != whole.Loads || !p.Root.Equal(whole.Root)
}

// checkKeysCutOff handles dashes after which no YAML follows. They do close the frontmatter if that
// is prose, but not if they stand amid text and a real key comes before any blank line.
func checkKeysCutOff(p *lint.Pass, meant int) {
	dashes := source.Span{Start: p.Header.End, End: p.Header.End + len(fence)}
	line := p.Line(dashes.Start)
	amidText := line.Start != dashes.Start && js.Trim(strings.TrimLeft(p.Text[dashes.End:line.End], "-")) != ""
	if !p.Loads || p.Root == nil || !amidText {
		return
	}
	for text := range strings.Lines(p.Text[source.NextLine(p.Text, dashes.Start):meant]) {
		if js.Trim(text) == "" {
			return
		}
		if key := absentKeyOn(p, text); key != nil {
			p.Report(lint.Diagnostic{
				Span:     dashes,
				Severity: lint.Error,
				Effect:   lint.Ignored,
				Keys:     []string{key.Name},
				Message:  endsHere + " and loses " + source.Quote(key.Name) + soThat(p, key.Without) + fewerDashes,
			})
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
		edits = append(edits, source.Edit{Span: run, New: "--"})
		at = run.End
	}
}

func keysCutOff(p *lint.Pass, cut, whole *document.Document) (names []string, consequence string) {
	for member := range whole.Root.Effective() {
		key := whole.Kind.Field(member.Key)
		if key != nil && cut.Root.Get(key.Name) == nil {
			names = append(names, key.Name)
			if consequence == "" || key.Name == "tools" {
				consequence = soThat(p, key.Without)
			}
		}
	}
	return names, consequence
}

func checkKeyBelowFence(p *lint.Pass) {
	below := p.Line(source.NextLine(p.Text, p.Header.End))
	key := absentKeyOn(p, below.In(p.Text))
	if key != nil && !key.Required {
		p.Report(lint.Diagnostic{
			Span:     source.Span{Start: below.Start, End: below.Start + len(key.Name)},
			Severity: lint.Warning,
			Effect:   lint.Ignored,
			Keys:     []string{key.Name},
			Message:  "Claude Code reads " + source.Quote(key.Name) + " as part of the prompt" + soThat(p, key.Without) + `; move it above the "---"`,
		})
	}
}

// absentKeyOn returns the real key that a line gives, if the frontmatter lacks it.
func absentKeyOn(p *lint.Pass, line string) *catalog.Field {
	name, _, found := strings.Cut(line, ":")
	if found && p.Root != nil && p.Root.Get(name) == nil {
		return p.Kind.Field(name)
	}
	return nil
}
