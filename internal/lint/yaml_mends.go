package lint

import (
	"strings"
	"unicode"

	"github.com/cc-ls/cc-ls/frontmatter"
	"github.com/cc-ls/cc-ls/internal/agent"
	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/js"
	"github.com/cc-ls/cc-ls/internal/source"
)

// mend is a guess at the slip behind a YAML error.
type mend struct {
	span  source.Span
	cause string
	fix   Fix
}

// findMend returns the first guess whose fix takes the client past the error.
func findMend(p *pass, a *agent.Agent) (mend, bool) {
	line := p.line(a.Problem.Span.Start)
	if line.Start < a.YAML.Start || line.Start >= a.YAML.End {
		return mend{}, false
	}
	for _, guess := range []func(*pass, *agent.Agent, source.Span) mend{mendKey, mendValue, mendContinuation, mendParagraphs, mendProse} {
		m := guess(p, a, line)
		if m.cause == "" {
			continue
		}
		last := m.fix.Edits[len(m.fix.Edits)-1]
		grown := len(source.Apply(p.Text, m.fix.Edits)) - len(p.Text)
		problem := p.reread(m.fix.Edits...).Problem
		mended := p.line(last.Span.End)
		if _, more := descriptionAround(p, a, mended); len(more) > 0 && m.span.Start >= more[0].Start && m.span == p.line(m.span.Start) {
			mended = more[len(more)-1] // Half a description mended is none.
		}
		if problem == nil || (problem.Cause == frontmatter.Syntax && problem.Span.Start > mended.End+grown) {
			return m, true
		}
	}
	return mend{}, false
}

// splitKey returns the word that starts a line, after any indent, and the rest of the line.
func splitKey(line string) (key, rest string) {
	line = strings.TrimLeft(line, " \t")
	rest = strings.TrimLeftFunc(line, func(r rune) bool {
		return r < unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)) || r == '_' || r == '-'
	})
	return line[:len(line)-len(rest)], rest
}

// startsKey reports whether a line begins a key that the client reads, or something very like one.
func startsKey(line string) bool {
	key, rest := splitKey(line)
	if indentOf(line) != "" || !strings.HasPrefix(rest, ":") {
		return false
	}
	meant, _ := meantKey(key, agent.Project)
	return meant != nil
}

// mendKey handles a real key with an indent before it, or without ": " after it.
func mendKey(p *pass, _ *agent.Agent, line source.Span) mend {
	key, rest := splitKey(line.In(p.Text))
	value := strings.TrimLeftFunc(rest, func(r rune) bool { return r == ':' || r == '：' || r == '=' || js.IsSpace(r) })
	separator := rest[:len(rest)-len(value)]
	if catalog.FindKey(key) == nil || js.Trim(separator) == "" {
		return mend{}
	}
	start := line.End - len(rest) - len(key)
	span := source.Span{Start: start, End: line.End - len(value)}
	switch {
	case !strings.HasPrefix(rest+" ", ": "):
		return mend{span, "a key needs a plain colon and a space after it", replace(span, key+": ", true)[0]}
	case start > line.Start:
		return mend{span, "this key is indented", edit("Remove the indent", source.Span{Start: line.Start, End: start}, "", true)[0]}
	}
	return mend{}
}

// mendValue handles a value on the key's own line that needs quotes or brackets.
func mendValue(p *pass, _ *agent.Agent, line source.Span) mend {
	key, rest := splitKey(line.In(p.Text))
	value, found := strings.CutPrefix(rest, ": ")
	value = strings.TrimLeft(value, " ")
	span := source.Span{Start: line.End - len(value), End: line.End - len(value) + len(strings.TrimRight(value, " \t"))}
	value = span.In(p.Text)
	if !found || value == "" || key == "" {
		return mend{}
	}
	quote, known := value[:1], catalog.FindKey(key)
	isQuoted := quote == `"` || quote == "'"
	switch {
	case known != nil && known.Type == catalog.Names && isQuoted && strings.Contains(value, ","):
		return mend{span, "a list of quoted names needs brackets around it", edit("Put the list in brackets", span, "["+value+"]", true)[0]}
	case isQuoted && len(value) > 1 && strings.HasSuffix(value, quote):
		return mend{span, "this quoted value has a quote or a backslash that is not escaped",
			edit("Escape the value", span, quoted(value[1:len(value)-1]), false)[0]}
	case isQuoted && strings.Count(value, quote) == 1:
		return mend{span, "this quote is not closed on its line, and no indented line continues it", edit("Close the quote", source.At(span.End), quote, false)[0]}
	}
	certain := known != nil && known.Type == catalog.Text && !strings.Contains(value, " #") && !strings.ContainsAny(quote, "|>")
	return mend{span, "this value needs quotes around it", edit("Put the value in quotes", span, quoted(value), certain)[0]}
}

// quoted writes text as a YAML string that holds exactly that text.
func quoted(text string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(text) + `"`
}

// descriptionAround returns the description's own line and the lines after it, up to the next real
// key, if line is one of them.
func descriptionAround(p *pass, a *agent.Agent, line source.Span) (first source.Span, more []source.Span) {
	for at := a.YAML.Start; at < a.YAML.End; at = source.NextLine(p.Text, at) {
		switch current := p.line(at); {
		case !startsKey(current.In(p.Text)):
			more = append(more, current)
		case at > line.Start:
			at = a.YAML.End
		default:
			first, more = current, nil
		}
	}
	for len(more) > 0 && js.Trim(more[len(more)-1].In(p.Text)) == "" {
		more = more[:len(more)-1]
	}
	if !strings.HasPrefix(first.In(p.Text), "description:") {
		return first, nil
	}
	return first, more
}

func indentEdits(p *pass, lines []source.Span, all bool) []source.Edit {
	var edits []source.Edit
	for _, line := range lines {
		if text := line.In(p.Text); text != "" && (all || indentOf(text) == "") {
			edits = append(edits, source.Edit{Span: source.At(line.Start), New: "  "})
		}
	}
	return edits
}

// mendContinuation handles a description that goes on without an indent.
func mendContinuation(p *pass, a *agent.Agent, line source.Span) mend {
	first, more := descriptionAround(p, a, line)
	inBlock := strings.ContainsAny(strings.TrimPrefix(first.In(p.Text), "description:"), "|>") && len(first.In(p.Text)) <= len("description: |-")
	var stray []source.Span
	for _, next := range more {
		text := next.In(p.Text)
		// A blank line may be where the frontmatter was meant to end, and a key is the author's own.
		if _, rest := splitKey(text); !inBlock && (js.Trim(text) == "" || strings.HasPrefix(rest, ":") || strings.HasPrefix(text, "#")) {
			break
		}
		stray = append(stray, next)
	}
	edits := indentEdits(p, stray, false)
	if len(edits) == 0 {
		return mend{}
	}
	return mend{p.line(edits[0].Span.Start), "a line that continues the description must be indented", Fix{"Indent the line", edits, true}}
}

// mendParagraphs handles a description of several lines that only a block can hold.
func mendParagraphs(p *pass, a *agent.Agent, line source.Span) mend {
	first, more := descriptionAround(p, a, line)
	if len(more) == 0 || (js.Trim(more[0].In(p.Text)) == "" && indentOf(line.In(p.Text)) == "" && !strings.HasPrefix(line.In(p.Text), "<")) {
		return mend{}
	}
	afterKey := first.Start + len("description:")
	gap := source.Span{Start: afterKey, End: afterKey + len(indentOf(p.Text[afterKey:first.End]))}
	edits := append([]source.Edit{{Span: gap, New: " |-" + source.Newline(p.Text, first.Start) + "  "}}, indentEdits(p, more, true)...)
	return mend{line, `a description of several lines like these must be an indented block, after "description: |"`, Fix{"Make the description a block", edits, false}}
}

// mendProse handles frontmatter that was never closed, so that it runs on to a rule in the prompt.
func mendProse(p *pass, a *agent.Agent, line source.Span) mend {
	if _, rest := splitKey(line.In(p.Text)); a.Problem.Cause != frontmatter.Syntax || strings.HasPrefix(rest, ":") || indentOf(line.In(p.Text)) != "" {
		return mend{}
	}
	return mend{line, `this line is not "key: value"; if the prompt begins here, a "---" is missing above it`,
		edit("Close the frontmatter here", source.At(line.Start), fence+source.Newline(p.Text, line.Start), false)[0]}
}
