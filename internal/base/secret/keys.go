package secret

import (
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/source"
)

// key is a key of JSON or YAML. It may have lost one of its quotes.
type key struct {
	name       string
	start, end int // With its quotes and its colon.
	quoted     bool
}

// keyAround returns the key that has this name, if a colon follows as it does after a key.
func keyAround(text string, name source.Span) (key, bool) {
	opening := quoteBefore(text, name.Start)
	closing := quoteAt(text, name.End)
	k := key{name: name.In(text), start: name.Start - len(opening), quoted: closing != ""}
	colon := skip(text, name.End+len(closing), blanks)
	if k.name == "" {
		return key{}, false
	}
	opensMap := k.quoted && hasAt(text, colon, "{")
	opensSection := endsLine(text, colon) && sectionOf(k.name) != noSection
	if opensMap || opensSection || lacksColon(text, name) { // The colon is missing.
		k.end = colon
		return k, true
	}
	k.end = colon + 1
	standsApart := k.quoted || endsLine(text, k.end) || hasAt(text, k.end, blanks+quotes+"{[")
	mayAssign := k.quoted && opening != "" || sectionOf(k.name) != noSection
	hasSeparator := hasAt(text, colon, ":") || hasAt(text, colon, "=") && mayAssign
	return k, hasSeparator && standsApart
}

// lacksColon reports whether a name of a secret stands in quotes, with only blanks between it and a quoted value.
func lacksColon(text string, name source.Span) bool {
	isQuoted := hasAt(text, name.Start-1, `"`) && hasAt(text, name.End, `"`)
	return isQuoted && hasAt(text, skip(text, name.End+1, blanks), `"`) && hintOf(name.In(text)) == strongHint
}

// keyAt returns the key that starts at an offset.
func keyAt(text string, at int) (key, bool) {
	start := at + len(quoteAt(text, at))
	return keyAround(text, source.Span{Start: start, End: runEnd(text, start, inName)})
}

// startsEntry tells a key from a word of a sentence that has a colon after it.
func (k key) startsEntry(text string) bool {
	before := skipBack(text, k.start, blanks+"-")
	if startsLine(text, before) || hasAt(text, before-1, "{[,#") {
		return true
	}
	if !k.quoted {
		return false
	}
	if isJSON(text) { // It has no sentences, and its commas may be damaged in any way.
		return true
	}
	opensMap := hasAt(text, skip(text, k.end, blanks), "{")
	return opensMap || hasAt(text, before-1, `"]}/`) // After a missing comma, or in a comment.
}

func isJSON(text string) bool {
	text = strings.TrimPrefix(text, source.BOM)
	return hasAt(text, skip(text, 0, whitespace), "{")
}

// blockEnd returns the end of the lines that are indented under a key, or 0 if there are none.
func (k key) blockEnd(text string) int {
	lineStart := skipBack(text, k.start, blanks+"-")
	if !startsLine(text, lineStart) {
		return 0
	}
	column := k.start - lineStart
	end := 0
	for line := source.NextLine(text, k.end); line < len(text); line = source.NextLine(text, line) {
		first := skip(text, line, blanks)
		if endsLine(text, first) || text[first] == '#' {
			continue
		}
		isItem := first-line == column && strings.HasPrefix(text[first:], "- ")
		hasStrayTab := strings.Contains(text[line:first], "\t") && !hasAt(text, lineStart, "\t")
		if first-line <= column && !isItem && !hasStrayTab {
			break
		}
		end = until(text, first, lineBreaks)
	}
	return end
}

// scanKeys finds the values that their key gives away.
func (s *scanner) scanKeys(names []source.Span) {
	done := 0
	for _, name := range names {
		if name.Start < done {
			continue
		}
		if k, ok := keyAround(s.text, name); ok && k.startsEntry(s.text) {
			done = s.scanEntry(k)
		}
	}
}

// scanEntry finds the secrets in a key's value, and returns where to go on.
func (s *scanner) scanEntry(k key) int {
	first := skip(s.text, k.end, whitespace)
	_, holdsKeys := keyAt(s.text, first)
	onSameLine := !endsLine(s.text, skip(s.text, k.end, blanks))
	opensMap := hasAt(s.text, skip(s.text, first, whitespace+"[-"), "{")
	w := walk{scanner: s, section: sectionOf(k.name)}
	switch {
	case w.section != noSection:
		if holdsKeys && k.quoted && k.blockEnd(s.text) == 0 { // The opening brace is missing.
			w.depth = 1
		}
	case opensMap, holdsKeys && !onSameLine: // Each key speaks for itself.
		return k.end
	case isVariable(k.name):
		w.section = envSection
		w.name = k.name
	case hintOf(k.name) != noHint:
		w.name = k.name
	default:
		return k.end
	}
	w.inFlow = k.quoted || !startsLine(s.text, skipBack(s.text, k.start, blanks+"-#"))
	if w.name != "" && holdsKeys { // A text with a colon in it, as a header is.
		return w.value(first)
	}
	end := k.blockEnd(s.text)
	if onSameLine || k.quoted || hasAt(s.text, first, "{[") {
		end = max(end, first+1)
	}
	return w.run(k.end, end)
}

// walk goes through one key's value. What is not plainly a key or punctuation is taken for a value, so that a
// syntax error hides more and not less.
type walk struct {
	*scanner
	section section
	name    string // The latest key.
	depth   int    // Of brackets.
	inFlow  bool   // The key itself is inside brackets.
}

// run walks from at to end, and on until all brackets are closed. It returns where it stopped.
func (w *walk) run(at, end int) int {
	text := w.text
	for at < len(text) && (at < end || w.depth > 0) && !isFence(text, at) {
		switch {
		case hasAt(text, at, "{["):
			w.depth++
			at++
		case hasAt(text, at, "}]"):
			w.depth--
			at++
		case hasAt(text, at, whitespace+",:"), strings.HasPrefix(text[at:], "- "):
			at++
		default:
			at = w.keyOrValue(at)
		}
	}
	return at
}

// isFence reports whether frontmatter or a block of code ends at an offset.
func isFence(text string, at int) bool {
	return startsLine(text, at) && (strings.HasPrefix(text[at:], "---") || strings.HasPrefix(text[at:], "```"))
}

func (w *walk) keyOrValue(at int) (next int) {
	k, isKey := keyAt(w.text, at)
	if isKey && (w.inBrackets() || k.startsEntry(w.text)) { // Else it is a value with a colon in it.
		w.name = k.name
		return k.end
	}
	return w.value(at)
}

func (w *walk) inBrackets() bool { return w.inFlow || w.depth > 0 }

func (w *walk) value(at int) (next int) {
	var value source.Span
	quote := quoteAt(w.text, at)
	if quote != "" {
		value, next = quotedValue(w.text, at, quote)
	} else {
		value, next = bareValue(w.text, at, w.inBrackets())
	}
	value.Start += schemeLength(value.In(w.text))
	w.add(value)
	return next
}

func (w *walk) add(span source.Span) {
	value := span.In(w.text)
	switch {
	case w.name == "" || hintOf(w.name).marks(value):
		w.addCredential(span)
	case w.section == noSection || tellsNothing(value):
	case w.section == envSection && isPlainSetting(w.name, value):
	default:
		w.settings = append(w.settings, span)
	}
}

// quotedValue reads a string. A quote closes it only where a value can end, and else the line's end does.
func quotedValue(text string, at int, quote string) (value source.Span, next int) {
	value.Start = at + len(quote)
	for next = value.Start; ; {
		value.End = closingQuote(text, next, quote)
		if endsLine(text, value.End) {
			return trimmed(text, value, blanks+","), value.End
		}
		next = value.End + len(quote)
		if endsValue(text, next) {
			return value, next
		}
	}
}

// endsValue reports whether what follows an offset can follow a value, even with a comma missing.
func endsValue(text string, at int) bool {
	next := skip(text, at, blanks)
	if endsLine(text, next) || hasAt(text, next, ",]}") {
		return true
	}
	k, isKey := keyAt(text, next)
	startsComment := next > at && hasAt(text, next, "#/")
	return startsComment || isKey && k.quoted && hasAt(text, next, quotes)
}

// bareValue reads a value without an opening quote, up to a comment or the end of its line or its entry.
func bareValue(text string, at int, inFlow bool) (value source.Span, next int) {
	for next = at + 1; !endsLine(text, next); next++ {
		startsComment := text[next] == '#' && hasAt(text, next-1, blanks)
		closes := hasAt(text, next, "]}") && endsValue(text, next+1) && !closesReference(text[at:next])
		if startsComment || inFlow && (text[next] == ',' || closes) {
			break
		}
	}
	return trimmed(text, source.Span{Start: at, End: next}, blanks+quotes+`\`), next
}

// closesReference reports whether a brace after this text belongs to a ${NAME}.
func closesReference(before string) bool {
	return strings.HasSuffix(before[:strings.LastIndexAny(before, "{}")+1], "${")
}
