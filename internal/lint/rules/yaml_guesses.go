package rules

import (
	"strings"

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

// guessProse handles frontmatter that was never closed, so that it runs on to a rule in the prompt.
func guessProse(p *lint.Pass, line source.Span) guess {
	_, rest := spelling.FirstWord(line.In(p.Text))
	if p.Problem.Cause != document.BadSyntax || strings.HasPrefix(rest, ":") || source.Indent(line.In(p.Text)) != "" {
		return guess{}
	}
	return guess{line, `this line is not "key: value"; if the prompt begins here, a "---" is missing above it`,
		edit("Close the frontmatter here", source.At(line.Start), fence+source.Newline(p.Text, line.Start), false)[0]}
}
