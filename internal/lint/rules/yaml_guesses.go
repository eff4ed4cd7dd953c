package rules

import (
	"slices"
	"strings"
	"unicode"

	"github.com/cc-ls/cc-ls/internal/base/js"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/agent"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/claude/spelling"
	"github.com/cc-ls/cc-ls/internal/lint"
)

// guess is a likely cause of a YAML error.
type guess struct {
	span  source.Span
	cause string
	fix   lint.Fix
}

// guessCause returns the first guess whose fix takes the client past the error.
func guessCause(p *lint.Pass) (guess, bool) {
	line := p.Line(p.Problem.Span.Start)
	// A first line without ": " is a text that goes on, so the parser stops only at the next.
	first := p.Line(p.Header.Start)
	if line.Start == source.NextLine(p.Text, first.Start) && !strings.Contains(first.In(p.Text), ": ") {
		m := guessKey(p, first)
		if m.cause != "" && p.Reread(m.fix.Edits...).Problem == nil {
			return m, true
		}
	}
	if line.Start < p.Header.Start || line.Start >= p.Header.End {
		return guess{}, false
	}
	guessers := []func(*lint.Pass, source.Span) guess{
		guessKey, guessValue, guessContinuation, guessParagraphs, guessProse,
	}
	for _, try := range guessers {
		m := try(p, line)
		if m.cause != "" && getsPast(p, m) {
			return m, true
		}
	}
	return guess{}, false
}

// getsPast reports whether a guess's fix leaves no error, or only one further down.
func getsPast(p *lint.Pass, m guess) bool {
	last := m.fix.Edits[len(m.fix.Edits)-1]
	grown := len(source.Apply(p.Text, m.fix.Edits)) - len(p.Text)
	problem := p.Reread(m.fix.Edits...).Problem
	fixed := p.Line(last.Span.End)
	first, more := descriptionAround(p, fixed)
	if len(more) > 0 && isAboutText(m, first, more, p.Text) {
		fixed = more[len(more)-1] // A fix for half a description is none.
	}
	return problem == nil || (problem.Cause == document.BadSyntax && problem.Span.Start > fixed.End+grown)
}

// isAboutText reports whether a guess concerns a whole line of a description, or a first line that goes on indented.
func isAboutText(g guess, first source.Span, more []source.Span, text string) bool {
	if g.span.Start < more[0].Start {
		return g.span.Start > first.Start && source.Indent(more[0].In(text)) != ""
	}
	return g.span == source.LineAt(text, g.span.Start)
}

// startsKey reports whether a line begins a key that the client reads, or a damaged one that is nowhere else.
func startsKey(p *lint.Pass, line string) bool {
	if source.Indent(line) != "" {
		return false
	}
	key, _ := spelling.KeyOfLine(p.Kind, line)
	_, rest := spelling.FirstWord(line)
	return key != nil && (strings.HasPrefix(rest, ":") || !hasLineFor(p, key))
}

// guessKey handles a key with an indent before it, or without ": " after it.
func guessKey(p *lint.Pass, line source.Span) guess {
	meant, _ := spelling.KeyOfLine(p.Kind, line.In(p.Text))
	key, rest := spelling.FirstWord(line.In(p.Text))
	if meant == nil || key == "" || key[0] == '-' {
		return guess{}
	}
	glued, found := strings.CutPrefix(key, meant.Name)
	if found && spelling.NearMiss(key, []string{meant.Name}) == "" {
		key = meant.Name
		rest = glued + rest
	}
	value := strings.TrimLeftFunc(rest, func(r rune) bool { return strings.ContainsRune(":：=;", r) || js.IsSpace(r) })
	separator := js.Trim(rest[:len(rest)-len(value)])
	start := line.End - len(rest) - len(key)
	isReal := p.Kind.Field(key) != nil
	span := source.Span{Start: start, End: line.End - len(value)}
	firstWordMeans, _ := spelling.MeantKey(p.Kind, key)
	switch {
	case separator == "" && (start > line.Start || hasLineFor(p, meant) || firstWordMeans != meant):
	case separator == "": // It may be prose, so this is only an offer.
		colon := ": "
		if value == "" {
			colon = ":"
		}
		return guess{
			span:  source.Span{Start: start, End: start + len(key)},
			cause: "a key needs a colon after it; if this line is text, indent it",
			fix:   edit("Add the colon", span, key+colon, false)[0],
		}
	case !strings.HasPrefix(rest+" ", ": "):
		certain := isReal && separator != ";"
		return guess{span, "a key needs a plain colon and a space after it", replace(span, key+": ", certain)[0]}
	case start > line.Start && isReal && !hasLineFor(p, meant):
		isNested := isInBlock(p, line)
		other := guessValue(p, line)
		if isNested && other.cause != "" && getsPast(p, other) {
			break
		}
		indent := source.Span{Start: line.Start, End: start}
		certain := !isNested && !isAmidText(p, line)
		return guess{span, "this key is indented", edit("Remove the indent", indent, "", certain)[0]}
	}
	return guess{}
}

// isInBlock reports whether an indented line lies under a key that may have keys of its own.
func isInBlock(p *lint.Pass, line source.Span) (inBlock bool) {
	for above := range strings.Lines(p.Text[p.Header.Start:line.Start]) {
		key, rest := spelling.FirstWord(above)
		if source.Indent(above) == "" && key != "" && key[0] != '-' {
			value, _, _ := strings.Cut(strings.TrimPrefix(rest, ":"), " #")
			field := p.Kind.Field(key)
			inBlock = js.Trim(value) == "" && (field == nil || field.Values != catalog.NamesTools)
		}
	}
	return inBlock
}

// isAmidText reports whether prose follows a line at its indent, so that the line may be an example in a description.
func isAmidText(p *lint.Pass, line source.Span) bool {
	indent := source.Indent(line.In(p.Text))
	for below := range strings.Lines(p.Text[min(source.NextLine(p.Text, line.Start), p.Header.End):p.Header.End]) {
		word, rest := spelling.FirstWord(below)
		switch {
		case source.Indent(below) == "" && js.Trim(below) != "":
			return false
		case source.Indent(below) == indent && word != "" && word != "-" && !strings.HasPrefix(rest, ":"):
			return true
		}
	}
	return false
}

// hasLineFor reports whether some line of the frontmatter gives the key properly.
func hasLineFor(p *lint.Pass, key *catalog.Field) bool {
	return strings.Contains(p.Text[max(p.Header.Start-1, 0):p.Header.End], "\n"+key.Name+":")
}

// isLikeKey reports whether a line may be a damaged key, and so must not become part of a text.
func isLikeKey(p *lint.Pass, line string) bool {
	key, _ := spelling.KeyOfLine(p.Kind, line)
	words := strings.Fields(line)
	isSwitch := len(words) == 2 && (words[1] == "true" || words[1] == "false")
	return key != nil || isSwitch || agent.IsToolList(line)
}

// isLikeFence reports whether a line has marks and no word, so that the prompt may be meant to begin below it.
func isLikeFence(line string) bool {
	return js.Trim(line) != "" && source.Indent(line) == "" && !strings.ContainsFunc(line, unicode.IsLetter)
}

// guessValue handles a value on the key's own line that needs quotes or brackets.
func guessValue(p *lint.Pass, line source.Span) guess {
	key, rest := spelling.FirstWord(line.In(p.Text))
	value, found := strings.CutPrefix(rest, ": ")
	value = strings.TrimLeft(value, " ")
	start := line.End - len(value)
	span := source.Span{Start: start, End: start + len(strings.TrimRight(value, " \t"))}
	value = span.In(p.Text)
	if !found || value == "" || key == "" {
		return guess{}
	}
	quote := value[:1]
	known := p.Kind.Field(key)
	isQuoted := quote == `"` || quote == "'"
	takesNames := known != nil && known.Type == catalog.Names
	switch {
	case takesNames && isQuoted && strings.Contains(value, ","):
		fixes := edit("Put the list in brackets", span, "["+value+"]", strings.HasSuffix(value, quote))
		return guess{span, "a list of quoted names needs brackets around it", fixes[0]}
	case isQuoted && len(value) > 1 && strings.HasSuffix(value, quote):
		fixes := edit("Escape the value", span, quoted(value[1:len(value)-1]), false)
		return guess{span, "this quoted value has a quote or a backslash that is not escaped", fixes[0]}
	case isQuoted && strings.Count(value, quote) == 1:
		fixes := edit("Close the quote", source.At(span.End), quote, false)
		return guess{span, "this quote is not closed on its line, and no indented line continues it", fixes[0]}
	}
	takesText := known != nil && known.Type == catalog.Text
	certain := takesText && !strings.Contains(value, " #") && !strings.ContainsAny(quote, "|>")
	fixes := edit("Put the value in quotes", span, quoted(value), certain)
	return guess{span, "this value needs quotes around it", fixes[0]}
}

// descriptionAround returns the description's own line and the lines after it, up to the next real
// key, if line is one of them.
func descriptionAround(p *lint.Pass, line source.Span) (first source.Span, more []source.Span) {
	for at := p.Header.Start; at < p.Header.End; at = source.NextLine(p.Text, at) {
		current := p.Line(at)
		switch {
		case !startsKey(p, current.In(p.Text)):
			more = append(more, current)
		case at > line.Start:
			at = p.Header.End
		default:
			first = current
			more = nil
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

func indentEdits(p *lint.Pass, lines []source.Span, all bool) []source.Edit {
	var edits []source.Edit
	for _, line := range lines {
		text := line.In(p.Text)
		if text != "" && (all || source.Indent(text) == "") {
			edits = append(edits, source.Edit{Span: source.At(line.Start), New: "  "})
		}
	}
	return edits
}

// guessContinuation handles a description that goes on without an indent.
func guessContinuation(p *lint.Pass, line source.Span) guess {
	first, more := descriptionAround(p, line)
	head := first.In(p.Text)
	inBlock := strings.ContainsAny(head, "|>") && len(head) <= len("description: |-")
	var stray []source.Span
	for _, next := range more {
		text := next.In(p.Text)
		// A blank line may be where the frontmatter was meant to end, and a key is the author's own.
		_, rest := spelling.FirstWord(text)
		endsText := js.Trim(text) == "" || strings.HasPrefix(rest, ":") || strings.HasPrefix(text, "#")
		if endsText && !inBlock {
			break
		}
		stray = append(stray, next)
	}
	edits := indentEdits(p, stray, false)
	if len(edits) == 0 {
		return guess{}
	}
	certain := !slices.ContainsFunc(stray, func(next source.Span) bool {
		return isLikeKey(p, next.In(p.Text)) || isLikeFence(next.In(p.Text))
	})
	// The lines may be the prompt: above a fence that is too low, or above a blank line and a horizontal rule.
	rest := p.Text[stray[len(stray)-1].End:]
	gap, _, _ := strings.Cut(rest, fence)
	isAboveRule := js.Trim(gap) == "" && strings.Count(gap, "\n") > 1
	isLast := strings.Trim(rest, "- \t\r\n") == ""
	if !inBlock && (isLast || isAboveRule) {
		certain = false
	}
	return guess{
		span:  p.Line(edits[0].Span.Start),
		cause: "a line that continues the description must be indented",
		fix:   lint.Fix{Title: "Indent the line", Edits: edits, Certain: certain},
	}
}

// guessParagraphs handles a description of several lines that only a block can hold.
func guessParagraphs(p *lint.Pass, line source.Span) guess {
	first, more := descriptionAround(p, line)
	text := line.In(p.Text)
	mayBePrompt := source.Indent(text) == "" && !strings.HasPrefix(text, "<")
	if len(more) == 0 || (js.Trim(more[0].In(p.Text)) == "" && mayBePrompt) {
		return guess{}
	}
	key, rest := spelling.FirstWord(more[0].In(p.Text))
	if rest == ":" && key == strings.ToLower(key) && source.Indent(more[0].In(p.Text)) == "" {
		return guess{} // A block of the author's own follows the description.
	}
	afterKey := first.Start + len("description:")
	gap := source.Span{Start: afterKey, End: afterKey + len(source.Indent(p.Text[afterKey:first.End]))}
	opener := source.Edit{Span: gap, New: " |-" + source.Newline(p.Text, first.Start) + "  "}
	edits := append([]source.Edit{opener}, indentEdits(p, more, true)...)
	return guess{
		span:  line,
		cause: `a description of several lines like these must be an indented block, after "description: |"`,
		fix:   lint.Fix{Title: "Make the description a block", Edits: edits},
	}
}

// guessProse handles frontmatter that was never closed, so that it runs on to a rule in the prompt.
func guessProse(p *lint.Pass, line source.Span) guess {
	_, rest := spelling.FirstWord(line.In(p.Text))
	if p.Problem.Cause != document.BadSyntax || strings.HasPrefix(rest, ":") || source.Indent(line.In(p.Text)) != "" {
		return guess{}
	}
	return guess{line, `this line is not "key: value"; if the prompt begins here, a "---" is missing above it`,
		edit("Close the frontmatter here", source.At(line.Start), fence+source.Newline(p.Text, line.Start), false)[0]}
}
