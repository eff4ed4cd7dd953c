package frontmatter

import (
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// Where the client's parser and the library part ways on whitespace and punctuation.

// requireIndent refuses a value whose further lines are not indented below their key or dash.
func (b *builder) requireIndent(start, end int, around scope) {
	line := shallowLine(b.draft.text, start, end, around.indent)
	if line >= 0 {
		b.fail(Syntax, line, "this line continues the value above it, and needs more indentation")
	}
}

// requireIndentBefore checks the line of the node at start, if the node is the first thing on it.
func (b *builder) requireIndentBefore(start int, around scope) {
	b.requireIndent(lastNonBlank(b.draft.text, start), start, around)
}

// requireCloserIndent checks the line of a closing bracket, on a release that minds it.
func (b *builder) requireCloserIndent(closer int, around scope) {
	text := b.draft.text
	followsScalar := nextToken(text, b.end) == closer && strings.IndexByte("[]{}:", text[b.end-1]) < 0
	if b.version >= catalog.UnindentedCloserAccepted || followsScalar {
		return
	}
	if shallowLine(text, lastNonBlank(text, closer), closer, around.indent) >= 0 {
		b.fail(Syntax, closer, "this bracket needs more indentation before "+catalog.UnindentedCloserAccepted.String())
	}
}

// lastNonBlank returns the offset of the last byte before at that is no space or tab.
func lastNonBlank(text string, at int) int {
	return max(0, len(strings.TrimRight(text[:at], blanks))-1)
}

// refuseTabs refuses a blank or comment line that starts with a tab, between the last value and
// the one at next.
func (b *builder) refuseTabs(next int) {
	text := b.draft.text
	for at := max(b.end, b.tabsPassTo); at+1 < next; at++ {
		if isBreak(text[at]) && text[at+1] == '\t' {
			b.fail(Syntax, at+1, tabFault)
			return
		}
	}
}

// firstEntryEnd returns where the client starts to refuse such tabs: at the second key.
func firstEntryEnd(text string, root *yaml.Node) int {
	if len(root.Content) <= 2 {
		return len(text)
	}
	return offsetOf(text, yaml.Mark{Line: root.Content[2].Line, Column: root.Content[2].Column})
}

const tabFault = "a tab in the indentation"

// refold returns the value of a quoted scalar that holds a CRLF. The client counts the first CRLF
// of each fold as two line breaks, so the lines are not joined.
func refold(quoted string) string {
	var doubled strings.Builder
	folding := false
	for at := range len(quoted) {
		c := quoted[at]
		if !folding && strings.HasPrefix(quoted[at:], "\r\n") {
			c = '\n'
		}
		folding = isBreak(c) || folding && isSpace(c)
		doubled.WriteByte(c)
	}
	documents, failure := load(doubled.String())
	if failure != nil {
		return ""
	}
	return unmask(documents[0].Content[0].Value, quoted[0] == '"')
}

// standInFor returns a stand-in for the character at which the library failed, if the client accepts it.
func standInFor(failure *yaml.LoadError, text string, at int) (string, bool) {
	c := byteAt(text, at)
	next := byteAt(strings.TrimLeft(text[at:], blanks), 0)
	switch {
	case c == ',': // Outside brackets, a value may start with a comma.
		return string(rune(maskPlane + ',')), !strings.Contains(failure.ContextMsg, "flow")
	case c == '\t' && failure.ContextMsg == "while scanning a plain scalar": // Only items need spaces before them.
		return " ", strings.IndexByte("]},", next) >= 0
	case c == '\t' && failure.ContextMsg == "while scanning a block scalar":
		// Right below its text, a tab on an empty line ends a block scalar, as a comment does.
		gap := text[len(strings.TrimRight(text[:at], " \r\n")):at]
		belowText := strings.Count(gap, "\n") <= 1 && failure.Mark.Line > failure.ContextMark.Line+1
		return "#", belowText && (isBreak(next) || next == '#')
	}
	return "", false
}

// refuseWideBlank fails for a block scalar whose first line of text starts with "#", and is indented
// less than a blank line above it. The library takes that line for a comment.
func (b *builder) refuseWideBlank(header int, around scope) {
	text := b.draft.text
	indicators := strings.TrimLeft(text[header+1:], "+-")
	statesIndent := indicators != "" && isDigit(rune(indicators[0]))
	if statesIndent {
		return
	}
	widest := 0
	for at := source.NextLine(text, header); at < len(text); at = source.NextLine(text, at) {
		rest := strings.TrimLeft(text[at:], " ")
		indent := len(text) - at - len(rest)
		if rest == "" || isBreak(rest[0]) {
			widest = max(widest, indent)
			continue
		}
		if rest[0] == '#' && around.indent <= indent && indent < widest {
			b.fail(Syntax, at+indent, "a blank line above this text is indented further than it")
		}
		return
	}
}
