package script

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/cc-ls/cc-ls/internal/base/source"
)

// innerCommand is the command that another shell is given, as after "sh -c".
type innerCommand struct {
	text     string // With blanks in front, so that it starts where it does in the outer command.
	file     *syntax.File
	isDouble bool  // It stands in double quotes.
	escaped  []int // The offsets in text of the characters whose backslash the outer shell has taken.
}

// parseInner reads a word that is all in one pair of quotes. It is nil for any other.
func parseInner(outer string, command *syntax.Word) *innerCommand {
	if len(command.Parts) > 1 {
		return nil
	}
	span := spanOf(command)
	inner := &innerCommand{text: strings.Repeat(" ", span.Start+1)}
	switch quoted := command.Parts[0].(type) {
	case *syntax.SglQuoted:
		if quoted.Dollar {
			return nil
		}
		inner.text += quoted.Value
	case *syntax.DblQuoted:
		if quoted.Dollar || span.End > len(outer) || slices.ContainsFunc(quoted.Parts, dependsOnShell) {
			return nil
		}
		inner.isDouble = true
		inner.addUnescaped(outer[span.Start+1 : span.End-1])
	default:
		return nil
	}
	inner.file = parse(inner.text)
	if inner.file == nil {
		return nil
	}
	return inner
}

// dependsOnShell reports whether it may matter that the outer shell fills a part in, and not the inner one.
func dependsOnShell(part syntax.WordPart) bool {
	switch part := part.(type) {
	case *syntax.Lit:
		return false
	case *syntax.ParamExp:
		return !isPlain(part) || part.Param.Value == workingFolder
	}
	return true
}

func (c *innerCommand) addUnescaped(written string) {
	text := []byte(c.text)
	for at := 0; at < len(written); at++ {
		isEscape := written[at] == '\\' && at+1 < len(written) && strings.IndexByte("$`\"\\", written[at+1]) >= 0
		if isEscape {
			c.escaped = append(c.escaped, len(text))
			at++
		}
		text = append(text, written[at])
	}
	c.text = string(text)
}

// inOuter returns where a span of the text is written in the outer command.
func (c *innerCommand) inOuter(span source.Span) source.Span {
	beforeStart, _ := slices.BinarySearch(c.escaped, span.Start)
	beforeEnd, _ := slices.BinarySearch(c.escaped, span.End)
	return source.Span{Start: span.Start + beforeStart, End: span.End + beforeEnd}
}
