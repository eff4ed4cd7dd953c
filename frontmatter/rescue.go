package frontmatter

import (
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// readOrRescue makes the client's tries: the YAML as written, then with doubtful values in quotes,
// then the same with CRLF taken for a line's end.
func readOrRescue(written draft, version catalog.Version) (Value, *Problem) {
	if root, ok := rescueFlat(written, version); ok {
		return root, nil
	}
	root, first := written.read(version)
	if !isSyntax(first) {
		return root, first
	}
	all := quotings(written.text, "\n", version)
	root, problem := rescue(written, all, version)
	if !isSyntax(problem) {
		return root, problem
	}
	if more, ok := quotingsForCRLF(written.text, version); ok {
		all = more
		written.crlfIsFeed = true
		root, problem = rescue(written, all, version)
		if !isSyntax(problem) {
			return root, problem
		}
	}
	return Value{}, blame(written, first, all, version)
}

func isSyntax(problem *Problem) bool { return problem != nil && problem.Cause == Syntax }

// rescueFlat skips a first try that is sure to fail, if the second is flat. Then the library is not needed.
func rescueFlat(written draft, version catalog.Version) (Value, bool) {
	if !mustFail(written.text) || strings.Contains(written.text, "\x00") {
		return Value{}, false
	}
	edits := rescueEdits(written.text, quotings(written.text, "\n", version))
	return written.edited(edits).readFlat()
}

// quotingsForCRLF returns what the third try quotes, if the client makes it.
func quotingsForCRLF(text string, version catalog.Version) ([]quoting, bool) {
	if version < catalog.RescueReadsCRLF || !strings.Contains(text, "\r\n") {
		return nil, false
	}
	all := quotings(text, "\r\n", version)
	return all, isSafeForCRLF(text, all, version)
}

// mustFail reports whether a line has one of the two commonest values that no parser takes:
// "Use when: asked" and "[a] [b]".
func mustFail(text string) bool {
	for line := range strings.Lines(text) {
		key, value, _ := strings.Cut(line, ": ")
		value = strings.TrimLeft(value, " ")
		if value == "" || !isRescueKey(key) {
			continue
		}
		words, _, hasColon := strings.Cut(value, ": ")
		holdsKey := hasColon && startsPlain(value) && !strings.ContainsAny(words, "#\r")
		if holdsKey || isTwoLists(value) {
			return true
		}
	}
	return false
}

func rescue(written draft, all []quoting, version catalog.Version) (Value, *Problem) {
	return written.edited(rescueEdits(written.text, all)).read(version)
}

// quoting is a value that the rescue puts in quotes.
type quoting struct {
	gapStart int // Just after the colon.
	start    int
	value    string
}

func (q quoting) end() int { return q.start + len(q.value) }

// quotings returns what the rescue quotes in text. A line ends at a line feed, or at lineEnd.
func quotings(text, lineEnd string, version catalog.Version) []quoting {
	var found []quoting
	start := 0
	for line := range strings.Lines(text) {
		content := strings.TrimSuffix(strings.TrimSuffix(line, lineEnd), "\n")
		key, rest, _ := strings.Cut(content, ":")
		gap := leadingSpace(rest)
		value := rest[len(gap):]
		if isRescueKey(key) && gap != "" && needsQuotes(value, version) {
			gapStart := start + len(key) + len(":")
			found = append(found, quoting{gapStart, gapStart + len(gap), value})
		}
		start += len(line)
	}
	return found
}

func isRescueKey(key string) bool {
	return key != "" && !strings.ContainsFunc(key, func(r rune) bool { return !isWordRune(r) || isDigit(r) })
}

func isJSLineBreak(r rune) bool { return r == '\r' || r == '\n' || r == '\u2028' || r == '\u2029' }

func needsQuotes(value string, version catalog.Version) bool {
	if !strings.ContainsAny(value, "{}[]*&#!|>%@`") && !strings.Contains(value, ": ") {
		return false
	}
	if strings.ContainsFunc(value, isJSLineBreak) {
		return false
	}
	first, last := value[0], value[len(value)-1]
	switch {
	case isQuote(first) && last == first:
		return false
	case isTwoLists(value):
		return true
	case first == '[' && (last == ']' || version >= catalog.RescueKeepsComments):
		return kindAlone(value, version) != List
	case isQuote(first) && version >= catalog.RescueKeepsComments:
		return kindAlone(value, version) != String
	}
	return true
}

// kindAlone returns what value is when it is a whole document, or Null if it is invalid.
func kindAlone(value string, version catalog.Version) Kind {
	root, _ := draft{text: value}.read(version)
	return root.Kind
}

// isSafeForCRLF reports whether the client makes its try for CRLF. It does not when there is a
// lone CR or a merge key, or when it would quote a value that follows an odd space or may be
// meant as YAML.
func isSafeForCRLF(text string, all []quoting, version catalog.Version) bool {
	for _, rest := range strings.Split(text, "<<")[1:] {
		if strings.HasPrefix(strings.TrimLeft(rest, blanks+`"'`), ":") {
			return false
		}
	}
	hasLoneCR := strings.Count(text, "\r") != strings.Count(text, "\r\n")
	isDoubtful := func(q quoting) bool {
		followsOddSpace := strings.Trim(text[q.gapStart:q.start], blanks) != ""
		return followsOddSpace || looksLikeYAML(q.value, version)
	}
	return !hasLoneCR && !slices.ContainsFunc(all, isDoubtful)
}

func looksLikeYAML(value string, version catalog.Version) bool {
	if strings.Contains(value, " #") || strings.Contains(value, "\t#") {
		return true
	}
	isValid := func() bool { return kindAlone("key: "+value, version) == Map }
	first := value[0]
	last := value[trimmed(value, 0).End-1]
	switch first {
	case '|', '>', '&', '!', '#':
		return true
	case '"', '\'':
		return last != first
	case '*':
		rest := strings.TrimLeftFunc(value[1:], isWordRune)
		hasName := len(rest) < len(value)-1
		return hasName && (rest == "" || rest[0] == ',' || leadingSpace(rest) != "")
	case '[':
		return last != ']' || isValid()
	case '{':
		return !strings.Contains(value, "}") || isValid()
	}
	return false
}

var quoteEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// rescueEdits returns, in order, the edits that quote the values and turn leading tabs into spaces.
func rescueEdits(text string, all []quoting) []source.Edit {
	var edits []source.Edit
	done := 0
	for _, q := range all {
		gap := source.Span{Start: q.gapStart, End: q.start}
		value := source.Span{Start: q.start, End: q.end()}
		quoted := `"` + quoteEscaper.Replace(q.value) + `"`
		edits = untab(edits, text, done, q.gapStart)
		edits = append(edits, source.Edit{Span: gap, New: " "}, source.Edit{Span: value, New: quoted})
		done = q.end()
	}
	return untab(edits, text, done, len(text))
}

// untab appends an edit for each tab from start to end that is part of a line's leading tabs.
func untab(edits []source.Edit, text string, start, end int) []source.Edit {
	if !strings.Contains(text[start:end], "\t") {
		return edits
	}
	leading := start == 0
	for i, r := range text[start:end] {
		if r != '\t' {
			leading = isJSLineBreak(r)
		} else if leading {
			edits = append(edits, source.Edit{Span: source.Span{Start: start + i, End: start + i + 1}, New: "  "})
		}
	}
	return edits
}
