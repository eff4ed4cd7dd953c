package lint

import (
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/js"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/agent"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/claude/spelling"
)

// guess is a likely cause of a YAML error.
type guess struct {
	span  source.Span
	cause string
	fix   Fix
}

// guessCause returns the first guess whose fix takes the client past the error.
func guessCause(p *pass) (guess, bool) {
	line := p.line(p.Problem.Span.Start)
	// A first line without ": " is a text that goes on, so the parser stops only at the next.
	if first := p.line(p.Header.Start); line.Start == source.NextLine(p.Text, first.Start) && !strings.Contains(first.In(p.Text), ": ") {
		if m := guessKey(p, first); m.cause != "" && p.reread(m.fix.Edits...).Problem == nil {
			return m, true
		}
	}
	if line.Start < p.Header.Start || line.Start >= p.Header.End {
		return guess{}, false
	}
	for _, try := range []func(*pass, source.Span) guess{guessKey, guessValue, guessContinuation, guessParagraphs, guessProse} {
		if m := try(p, line); m.cause != "" && getsPast(p, m) {
			return m, true
		}
	}
	return guess{}, false
}

// getsPast reports whether a guess's fix leaves no error, or only one further down.
func getsPast(p *pass, m guess) bool {
	last := m.fix.Edits[len(m.fix.Edits)-1]
	grown := len(source.Apply(p.Text, m.fix.Edits)) - len(p.Text)
	problem := p.reread(m.fix.Edits...).Problem
	fixed := p.line(last.Span.End)
	if first, more := descriptionAround(p, fixed); len(more) > 0 && isAboutText(m, first, more, p.Text) {
		fixed = more[len(more)-1] // A fix for half a description is none.
	}
	return problem == nil || (problem.Cause == document.BadSyntax && problem.Span.Start > fixed.End+grown)
}

// isAboutText reports whether a guess concerns a whole line of a description, or a first line that goes on indented.
func isAboutText(g guess, first source.Span, more []source.Span, text string) bool {
	if g.span.Start < more[0].Start {
		return g.span.Start > first.Start && indentOf(more[0].In(text)) != ""
	}
	return g.span == source.LineAt(text, g.span.Start)
}

// startsKey reports whether a line begins a key that the client reads, or a damaged one that is nowhere else.
func startsKey(p *pass, line string) bool {
	if indentOf(line) != "" {
		return false
	}
	key, _ := spelling.KeyOfLine(p.Kind, line)
	_, rest := spelling.FirstWord(line)
	return key != nil && (strings.HasPrefix(rest, ":") || !p.hasLineFor(key))
}

// guessKey handles a key with an indent before it, or without ": " after it.
func guessKey(p *pass, line source.Span) guess {
	meant, _ := spelling.KeyOfLine(p.Kind, line.In(p.Text))
	key, rest := spelling.FirstWord(line.In(p.Text))
	if meant == nil || key == "" || key[0] == '-' {
		return guess{}
	}
	if glued, found := strings.CutPrefix(key, meant.Name); found && spelling.NearMiss(key, []string{meant.Name}) == "" {
		key, rest = meant.Name, glued+rest
	}
	value := strings.TrimLeftFunc(rest, func(r rune) bool { return strings.ContainsRune(":：=;", r) || js.IsSpace(r) })
	separator := js.Trim(rest[:len(rest)-len(value)])
	start, isReal := line.End-len(rest)-len(key), p.Kind.Field(key) != nil
	span := source.Span{Start: start, End: line.End - len(value)}
	switch firstWordMeans, _ := spelling.MeantKey(p.Kind, key); {
	case separator == "" && (start > line.Start || p.hasLineFor(meant) || firstWordMeans != meant):
	case separator == "": // It may be prose, so this is only an offer.
		colon := ": "
		if value == "" {
			colon = ":"
		}
		return guess{source.Span{Start: start, End: start + len(key)}, "a key needs a colon after it; if this line is text, indent it",
			edit("Add the colon", span, key+colon, false)[0]}
	case !strings.HasPrefix(rest+" ", ": "):
		return guess{span, "a key needs a plain colon and a space after it", replace(span, key+": ", isReal && separator != ";")[0]}
	case start > line.Start && isReal && !p.hasLineFor(meant):
		isNested := isInBlock(p, line)
		if other := guessValue(p, line); isNested && other.cause != "" && getsPast(p, other) {
			break
		}
		return guess{span, "this key is indented", edit("Remove the indent", source.Span{Start: line.Start, End: start}, "", !isNested && !isAmidText(p, line))[0]}
	}
	return guess{}
}

// isInBlock reports whether an indented line lies under a key that may have keys of its own.
func isInBlock(p *pass, line source.Span) (inBlock bool) {
	for above := range strings.Lines(p.Text[p.Header.Start:line.Start]) {
		if key, rest := spelling.FirstWord(above); indentOf(above) == "" && key != "" && key[0] != '-' {
			value, _, _ := strings.Cut(strings.TrimPrefix(rest, ":"), " #")
			field := p.Kind.Field(key)
			inBlock = js.Trim(value) == "" && (field == nil || field.Type != catalog.Names || !p.Kind.IsAgent())
		}
	}
	return inBlock
}

// isAmidText reports whether prose follows a line at its indent, so that the line may be an example in a description.
func isAmidText(p *pass, line source.Span) bool {
	indent := indentOf(line.In(p.Text))
	for below := range strings.Lines(p.Text[min(source.NextLine(p.Text, line.Start), p.Header.End):p.Header.End]) {
		switch word, rest := spelling.FirstWord(below); {
		case indentOf(below) == "" && js.Trim(below) != "":
			return false
		case indentOf(below) == indent && word != "" && word != "-" && !strings.HasPrefix(rest, ":"):
			return true
		}
	}
	return false
}

// hasLineFor reports whether some line of the frontmatter gives the key properly.
func (p *pass) hasLineFor(key *catalog.Field) bool {
	return strings.Contains(p.Text[max(p.Header.Start-1, 0):p.Header.End], "\n"+key.Name+":")
}

// isLikeKey reports whether a line may be a damaged key, and so must not become part of a text.
func isLikeKey(p *pass, line string) bool {
	key, _ := spelling.KeyOfLine(p.Kind, line)
	words := strings.Fields(line)
	isSwitch := len(words) == 2 && (words[1] == "true" || words[1] == "false")
	return key != nil || isSwitch || agent.IsToolList(line)
}

// guessValue handles a value on the key's own line that needs quotes or brackets.
func guessValue(p *pass, line source.Span) guess {
	key, rest := spelling.FirstWord(line.In(p.Text))
	value, found := strings.CutPrefix(rest, ": ")
	value = strings.TrimLeft(value, " ")
	span := source.Span{Start: line.End - len(value), End: line.End - len(value) + len(strings.TrimRight(value, " \t"))}
	value = span.In(p.Text)
	if !found || value == "" || key == "" {
		return guess{}
	}
	quote, known := value[:1], p.Kind.Field(key)
	isQuoted := quote == `"` || quote == "'"
	switch {
	case known != nil && known.Type == catalog.Names && isQuoted && strings.Contains(value, ","):
		return guess{span, "a list of quoted names needs brackets around it", edit("Put the list in brackets", span, "["+value+"]", strings.HasSuffix(value, quote))[0]}
	case isQuoted && len(value) > 1 && strings.HasSuffix(value, quote):
		return guess{span, "this quoted value has a quote or a backslash that is not escaped",
			edit("Escape the value", span, quoted(value[1:len(value)-1]), false)[0]}
	case isQuoted && strings.Count(value, quote) == 1:
		return guess{span, "this quote is not closed on its line, and no indented line continues it", edit("Close the quote", source.At(span.End), quote, false)[0]}
	}
	certain := known != nil && known.Type == catalog.Text && !strings.Contains(value, " #") && !strings.ContainsAny(quote, "|>")
	return guess{span, "this value needs quotes around it", edit("Put the value in quotes", span, quoted(value), certain)[0]}
}

// quoted writes text as a YAML string that holds exactly that text.
func quoted(text string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(text) + `"`
}

// descriptionAround returns the description's own line and the lines after it, up to the next real
// key, if line is one of them.
func descriptionAround(p *pass, line source.Span) (first source.Span, more []source.Span) {
	for at := p.Header.Start; at < p.Header.End; at = source.NextLine(p.Text, at) {
		switch current := p.line(at); {
		case !startsKey(p, current.In(p.Text)):
			more = append(more, current)
		case at > line.Start:
			at = p.Header.End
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

// guessContinuation handles a description that goes on without an indent.
func guessContinuation(p *pass, line source.Span) guess {
	first, more := descriptionAround(p, line)
	inBlock := strings.ContainsAny(strings.TrimPrefix(first.In(p.Text), "description:"), "|>") && len(first.In(p.Text)) <= len("description: |-")
	var stray []source.Span
	for _, next := range more {
		text := next.In(p.Text)
		// A blank line may be where the frontmatter was meant to end, and a key is the author's own.
		if _, rest := spelling.FirstWord(text); !inBlock && (js.Trim(text) == "" || strings.HasPrefix(rest, ":") || strings.HasPrefix(text, "#")) {
			break
		}
		stray = append(stray, next)
	}
	edits := indentEdits(p, stray, false)
	if len(edits) == 0 {
		return guess{}
	}
	certain := !slices.ContainsFunc(stray, func(next source.Span) bool { return isLikeKey(p, next.In(p.Text)) })
	// With nothing after them, the lines may be the prompt, above a fence that is too low.
	if rest := p.Text[stray[len(stray)-1].End:]; !inBlock && strings.Trim(rest, "- \t\r\n") == "" {
		certain = false
	}
	return guess{p.line(edits[0].Span.Start), "a line that continues the description must be indented", Fix{"Indent the line", edits, certain}}
}

// guessParagraphs handles a description of several lines that only a block can hold.
func guessParagraphs(p *pass, line source.Span) guess {
	first, more := descriptionAround(p, line)
	if len(more) == 0 || (js.Trim(more[0].In(p.Text)) == "" && indentOf(line.In(p.Text)) == "" && !strings.HasPrefix(line.In(p.Text), "<")) {
		return guess{}
	}
	if key, rest := spelling.FirstWord(more[0].In(p.Text)); rest == ":" && key == strings.ToLower(key) && indentOf(more[0].In(p.Text)) == "" {
		return guess{} // A block of the author's own follows the description.
	}
	afterKey := first.Start + len("description:")
	gap := source.Span{Start: afterKey, End: afterKey + len(indentOf(p.Text[afterKey:first.End]))}
	edits := append([]source.Edit{{Span: gap, New: " |-" + source.Newline(p.Text, first.Start) + "  "}}, indentEdits(p, more, true)...)
	return guess{line, `a description of several lines like these must be an indented block, after "description: |"`, Fix{"Make the description a block", edits, false}}
}

// guessProse handles frontmatter that was never closed, so that it runs on to a rule in the prompt.
func guessProse(p *pass, line source.Span) guess {
	if _, rest := spelling.FirstWord(line.In(p.Text)); p.Problem.Cause != document.BadSyntax || strings.HasPrefix(rest, ":") || indentOf(line.In(p.Text)) != "" {
		return guess{}
	}
	return guess{line, `this line is not "key: value"; if the prompt begins here, a "---" is missing above it`,
		edit("Close the frontmatter here", source.At(line.Start), fence+source.Newline(p.Text, line.Start), false)[0]}
}
