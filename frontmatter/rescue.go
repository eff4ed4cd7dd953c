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
	if mustFail(written.text) && !strings.Contains(written.text, "\x00") { // Then a flat second try needs no library.
		if root, ok := written.edited(rescueEdits(written.text, quotings(written.text, "\n", version))).readFlat(); ok {
			return root, nil
		}
	}
	root, problem := written.read(version)
	if problem == nil || problem.Cause != Syntax {
		return root, problem
	}
	all := quotings(written.text, "\n", version)
	if root, problem := rescue(written, all, version); problem == nil || problem.Cause != Syntax {
		return root, problem
	}
	if version >= catalog.RescueReadsCRLF && strings.Contains(written.text, "\r\n") {
		if more := quotings(written.text, "\r\n", version); isSafeForCRLF(written.text, more, version) {
			all, written.crlfIsFeed = more, true
			if root, problem := rescue(written, all, version); problem == nil || problem.Cause != Syntax {
				return root, problem
			}
		}
	}
	return Value{}, blame(written, problem, all, version)
}

// mustFail reports whether a line has one of the two commonest values that no parser takes: "Use when: asked" and "[a] [b]".
func mustFail(text string) bool {
	for line := range strings.Lines(text) {
		key, value, _ := strings.Cut(line, ": ")
		if value = strings.TrimLeft(value, " "); value == "" || !isRescueKey(key) {
			continue
		}
		words, _, hasColon := strings.Cut(value, ": ")
		if isTwoLists(value) || (hasColon && startsPlain(value) && !strings.ContainsAny(words, "#\r")) {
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
		key, rest, _ := strings.Cut(strings.TrimSuffix(strings.TrimSuffix(line, lineEnd), "\n"), ":")
		gap := leadingSpace(rest)
		if value := rest[len(gap):]; isRescueKey(key) && gap != "" && needsQuotes(value, version) {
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
	return strings.Count(text, "\r") == strings.Count(text, "\r\n") &&
		!slices.ContainsFunc(all, func(q quoting) bool {
			return strings.Trim(text[q.gapStart:q.start], blanks) != "" || looksLikeYAML(q.value, version)
		})
}

func looksLikeYAML(value string, version catalog.Version) bool {
	if strings.Contains(value, " #") || strings.Contains(value, "\t#") {
		return true
	}
	isValid := func() bool { return kindAlone("key: "+value, version) == Map }
	switch first, last := value[0], value[trimmed(value, 0).End-1]; first {
	case '|', '>', '&', '!', '#':
		return true
	case '"', '\'':
		return last != first
	case '*':
		rest := strings.TrimLeftFunc(value[1:], isWordRune)
		return len(rest) < len(value)-1 && (rest == "" || rest[0] == ',' || leadingSpace(rest) != "")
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
		edits = append(untab(edits, text, done, q.gapStart),
			source.Edit{Span: source.Span{Start: q.gapStart, End: q.start}, New: " "},
			source.Edit{Span: source.Span{Start: q.start, End: q.end()}, New: `"` + quoteEscaper.Replace(q.value) + `"`})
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
