package frontmatter

import (
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/cc-ls/cc-ls/internal/catalog"
)

// Where the client's parser and the library part ways on whitespace and punctuation.

// requireIndent refuses a value whose further lines are not indented below their key or dash.
func (b *builder) requireIndent(start, end int, around scope) {
	if line := shallowLine(b.draft.text, start, end, around.indent); line >= 0 {
		b.fail(Syntax, line, "this line continues the value above it, and needs more indentation")
	}
}

// requireIndentBefore checks the line of the node at start, if the node is the first thing on it.
func (b *builder) requireIndentBefore(start int, around scope) {
	b.requireIndent(lastNonBlank(b.draft.text, start), start, around)
}

// requireCloserIndent checks the line of the bracket that closes node, where a release minds it.
func (b *builder) requireCloserIndent(node *yaml.Node, closer int, around scope) {
	if b.version >= catalog.UnindentedCloserAccepted {
		return
	}
	text := b.draft.text
	if n := len(node.Content); n > 0 && nextToken(text, b.end) == closer {
		if last := node.Content[n-1]; last.Kind == yaml.ScalarNode && !isMissing(last) {
			return
		}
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

// excuse returns a character to put for the first of rest, if the client accepts what failed there.
func excuse(failure *yaml.LoadError, rest string) (string, bool) {
	switch byteAt(rest, 0) {
	case ',': // Outside brackets, a value may start with a comma.
		return string(rune(maskPlane + ',')), !strings.Contains(failure.ContextMsg, "flow")
	case '\t': // A tab on a line with no content ends a block scalar, as a comment does.
		next := byteAt(strings.TrimLeft(rest, blanks), 0)
		return "#", failure.ContextMsg == "while scanning a block scalar" && (isBreak(next) || next == '#')
	}
	return "", false
}
