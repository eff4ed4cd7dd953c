package frontmatter

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// blame picks the fault to show when every try has failed. The first try's may be on a line that
// the rescue repairs, and the last try's on a sound line that the rescue broke.
func blame(written draft, first *Problem, all []quoting, version catalog.Version) *Problem {
	repairs := slices.DeleteFunc(all, func(q quoting) bool { return opensBlock(q.value, written.text[q.end():]) })
	_, problem := rescue(written, repairs, version)
	if isSyntax(problem) {
		return problem
	}
	detail := first.Detail + ", and the retry with values in quotes breaks a value of several lines"
	return &Problem{Syntax, first.Span, detail}
}

// opensBlock reports whether value is YAML that goes on in the lines below it.
func opensBlock(value, below string) bool {
	next := strings.TrimLeft(below, "\r\n")
	mayGoOn := strings.IndexByte(`|>&!#"'[{`, value[0]) >= 0
	goesOn := next != "" && strings.IndexByte(" \t-]}", next[0]) >= 0
	return mayGoOn && goesOn
}

// explain puts the library's error on the line that has to change, in plain words.
func (d draft) explain(failure *yaml.LoadError) *Problem {
	at, message := locate(d.text, failure)
	if strings.HasPrefix(message, "exceeded max depth") {
		return d.problem(TooLarge, at, "the nesting is too deep")
	}
	// The parser runs on past a quote or bracket that is left open, and fails somewhere below.
	above := d.text[:entryStart(d.text, at)]
	if strings.ContainsAny(above, `"'[{`) {
		_, earlier := load(above)
		if earlier != nil {
			at, message = locate(above, earlier)
		}
	}
	return d.problem(Syntax, at, describe(message, byteAt(d.text, at)))
}

// locate returns the offset and the message of a failure. For what is never closed, that is its opener.
func locate(text string, failure *yaml.LoadError) (int, string) {
	at := offsetOf(text, failure.Mark)
	atEnd := nextToken(text, at) == len(text)
	if atEnd && failure.ContextMsg == "while parsing a flow node" {
		// The library names the open bracket only when it is not waiting for an item.
		_, withItem := load(text + "\n item")
		if withItem != nil {
			failure = withItem
		}
	}
	context := offsetOf(text, failure.ContextMark)
	neverClosed := atEnd && failure.ContextMark.Line > 0 && context < at
	switch {
	case failure.ContextMsg == "while scanning a simple key", neverClosed:
		at = context
	case at == len(text):
		at = entryStart(text, at)
	case isBreak(text[at]):
		at = source.LineAt(text, at).Start
	}
	return at, failure.Message
}

// entryStart returns the start of the last unindented line at or before offset.
func entryStart(text string, offset int) int {
	start := source.LineAt(text, offset).Start
	for start > 0 && (start == len(text) || isSpace(text[start])) {
		start = source.LineAt(text, start-1).Start
	}
	return start
}

// describe rewords the library's commonest messages. The text at fault starts with first.
func describe(message string, first byte) string {
	switch {
	case first == '\t':
		return tabFault
	case message == "could not find expected ':'":
		return `this line is neither "key: value" nor indented`
	case message == "found unexpected end of stream":
		return "this quote is not closed"
	case strings.HasPrefix(message, "did not find expected ','") && (first == '[' || first == '{'):
		return "this bracket is not closed"
	case message == "mapping values are not allowed in this context":
		return "a colon in a value without quotes, or a key that is indented too far"
	case message == "block sequence entries are not allowed in this context":
		return `a value without quotes starts with "- "`
	case message == "did not find expected key", message == "did not find expected '-' indicator":
		return "text after the end of a value, or a line with the wrong indentation"
	case message == "found character that cannot start any token", first == '*', first == '&':
		return "a value without quotes cannot start with this character"
	case message == "found unknown escape character":
		return "an unknown backslash escape in double quotes"
	}
	return message
}
