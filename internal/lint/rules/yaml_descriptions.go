package rules

import (
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/js"
	"github.com/cc-ls/cc-ls/internal/base/lazy"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/spelling"
	"github.com/cc-ls/cc-ls/internal/lint"
)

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

func opensBlock(head string) bool {
	return strings.ContainsAny(head, "|>") && len(head) <= len("description: |-")
}

// looseLines is descriptionAround without the lines that a block holds already.
func looseLines(p *lint.Pass, line source.Span) (first source.Span, loose []source.Span) {
	first, more := descriptionAround(p, line)
	if !opensBlock(first.In(p.Text)) {
		return first, more
	}
	held := 0
	for i, next := range more {
		text := next.In(p.Text)
		if js.Trim(text) == "" {
			continue
		}
		if source.Indent(text) == "" {
			break
		}
		held = i + 1
	}
	return first, more[held:]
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

// restOfSentence matches three words or more that go on from the line above. Any other line may be
// the prompt, a remark or a setting.
var restOfSentence = lazy.Regexp(`^\s*\p{Ll}[^=\s]*( +[^=\s]+){2,}\s*$`)

// guessContinuation handles a description that goes on without an indent.
func guessContinuation(p *lint.Pass, line source.Span) guess {
	_, loose := looseLines(p, line)
	var stray []source.Span
	for _, next := range loose {
		text := next.In(p.Text)
		// A blank line may be where the frontmatter was meant to end, and a key is the author's own.
		_, rest := spelling.FirstWord(text)
		if js.Trim(text) == "" || strings.HasPrefix(rest, ":") || strings.HasPrefix(text, "#") {
			break
		}
		stray = append(stray, next)
	}
	edits := indentEdits(p, stray, false)
	if len(edits) == 0 {
		return guess{}
	}
	mayBeNoText := slices.ContainsFunc(stray, func(next source.Span) bool {
		return isLikeKey(p, next.In(p.Text)) || !restOfSentence().MatchString(next.In(p.Text))
	})
	// The lines may be the prompt: above a fence that is too low, or above a blank line and a horizontal rule.
	rest := p.Text[stray[len(stray)-1].End:]
	gap, _, _ := strings.Cut(rest, fence)
	isAboveRule := js.Trim(gap) == "" && strings.Count(gap, "\n") > 1
	isLast := strings.Trim(rest, "- \t\r\n") == ""
	return guess{
		span:  p.Line(edits[0].Span.Start),
		cause: "a line that continues the description must be indented",
		fix:   lint.Fix{Title: "Indent the line", Edits: edits, Certain: !mayBeNoText && !isLast && !isAboveRule},
	}
}

// guessParagraphs handles a description of several lines that only a block can hold.
func guessParagraphs(p *lint.Pass, line source.Span) guess {
	first, loose := looseLines(p, line)
	text := line.In(p.Text)
	mayBePrompt := source.Indent(text) == "" && !strings.HasPrefix(text, "<")
	if len(loose) == 0 || (js.Trim(loose[0].In(p.Text)) == "" && mayBePrompt) {
		return guess{}
	}
	key, rest := spelling.FirstWord(loose[0].In(p.Text))
	if rest == ":" && key == strings.ToLower(key) && source.Indent(loose[0].In(p.Text)) == "" {
		return guess{} // A block of the author's own follows the description.
	}
	edits := indentEdits(p, loose, true)
	if opensBlock(first.In(p.Text)) {
		fix := lint.Fix{Title: "Indent the lines", Edits: edits}
		return guess{line, `this is not "key: value"; if it belongs to the description, it must be indented`, fix}
	}
	afterKey := first.Start + len("description:")
	gap := source.Span{Start: afterKey, End: afterKey + len(source.Indent(p.Text[afterKey:first.End]))}
	opener := source.Edit{Span: gap, New: " |-" + source.Newline(p.Text, first.Start) + "  "}
	return guess{
		span:  line,
		cause: `a description of several lines like these must be an indented block, after "description: |"`,
		fix:   lint.Fix{Title: "Make the description a block", Edits: append([]source.Edit{opener}, edits...)},
	}
}
