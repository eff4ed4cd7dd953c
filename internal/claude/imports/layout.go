package imports

import (
	"bytes"
	"slices"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/cc-ls/cc-ls/frontmatter"
	"github.com/cc-ls/cc-ls/internal/base/lazy"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// layout says which parts of a file are what, as the client's Markdown reader sees them.
// Each list is in the order of the text.
type layout struct {
	text string
	body int // Where the frontmatter ends.

	prose    []source.Span // Plain text, without the marks around it.
	verbatim []source.Span // Searched as written, code and all: an item of a list, and what follows a comment.
	html     []source.Span // Blocks that a tag opens. They are sent, and not searched.
	comments []source.Span // Those that start a block. They are not even sent.
}

var markdown = sync.OnceValue(func() parser.Parser {
	return parser.NewParser(
		parser.WithBlockParsers(parser.DefaultBlockParsers()...),
		parser.WithInlineParsers(parser.DefaultInlineParsers()...),
		parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
	)
})

func readLayout(file string, v catalog.Version) *layout {
	l := &layout{text: file, body: bodyStart(file, v)}
	root := markdown().Parse(text.NewReader(asCommonMark(file[l.body:])))
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // It has no error to give.
		if !entering {
			return ast.WalkContinue, nil
		}
		return l.take(node), nil
	})
	return l
}

func bodyStart(file string, v catalog.Version) int {
	parsed := frontmatter.Parse(file, frontmatter.Options{ClaudeVersion: v.String()})
	if parsed.YAML.End == 0 {
		return 0
	}
	return parsed.Body.Start
}

var tagName = lazy.Regexp(`</?[a-zA-Z][\w-]*`)

// asCommonMark returns a text of the same length that a standard parser reads as the client reads this one.
// To the client a lone CR ends a line, and a tag's name may have an underscore.
func asCommonMark(body string) []byte {
	standard := []byte(body)
	for i, c := range standard {
		if c == '\r' && !strings.HasPrefix(body[i:], "\r\n") {
			standard[i] = '\n'
		}
	}
	for _, name := range tagName().FindAll(standard, -1) {
		copy(name, bytes.ReplaceAll(name, []byte("_"), []byte("-")))
	}
	return standard
}

func (l *layout) take(node ast.Node) ast.WalkStatus {
	switch node := node.(type) {
	case *ast.CodeSpan, *ast.Image:
		return ast.WalkSkipChildren
	case *ast.Text:
		l.takeProse(l.span(node.Segment))
	case *ast.HTMLBlock:
		l.takeHTML(node)
	case *ast.Paragraph, *ast.TextBlock:
		if l.isTabbedCode(node) {
			return ast.WalkSkipChildren
		}
		if node.Parent().Kind() == ast.KindListItem {
			l.verbatim = append(l.verbatim, l.lines(node)...)
		}
	}
	return ast.WalkContinue
}

// isTabbedCode reports whether a tab follows the marker and the space that start an item or a quotation.
// To the client that tab is four columns wide wherever it stands, so it starts code.
func (l *layout) isTabbedCode(block ast.Node) bool {
	isFirst := block.PreviousSibling() == nil && block.Parent().Kind() != ast.KindDocument
	return isFirst && block.Lines().Len() > 0 && strings.HasSuffix(l.text[:l.span(block.Lines().At(0)).Start], " \t")
}

// takeProse joins what the parser splits at a mark that turns out to be none.
func (l *layout) takeProse(span source.Span) {
	if last := len(l.prose) - 1; last >= 0 && l.prose[last].End == span.Start {
		l.prose[last].End = span.End
		return
	}
	l.prose = append(l.prose, span)
}

func (l *layout) takeHTML(block *ast.HTMLBlock) {
	lines := l.lines(block)
	if block.HasClosure() {
		lines = append(lines, l.span(block.ClosureLine))
	}
	rest := source.Span{Start: lines[0].Start, End: lines[len(lines)-1].End}
	if block.HTMLBlockType != ast.HTMLBlockType2 {
		l.html = append(l.html, rest)
		return
	}
	if !strings.Contains(rest.In(l.text), "-->") {
		return
	}
	for {
		before, after, _ := strings.Cut(rest.In(l.text), "<!--")
		_, after, isClosed := strings.Cut(after, "-->")
		if !isClosed {
			l.verbatim = append(l.verbatim, rest)
			return
		}
		comment := source.Span{Start: rest.Start + len(before), End: rest.End - len(after)}
		l.verbatim = append(l.verbatim, source.Span{Start: rest.Start, End: comment.Start})
		if block.Parent().Kind() == ast.KindDocument {
			l.comments = append(l.comments, comment)
		}
		rest.Start = comment.End
	}
}

func (l *layout) lines(block ast.Node) []source.Span {
	spans := make([]source.Span, block.Lines().Len())
	for i := range spans {
		spans[i] = l.span(block.Lines().At(i))
	}
	return spans
}

func (l *layout) span(segment text.Segment) source.Span {
	return source.Span{Start: l.body + segment.Start, End: l.body + segment.Stop}
}

// holding returns the one of some ordered spans that holds the byte at an offset.
func holding(spans []source.Span, offset int) (source.Span, bool) {
	at, _ := slices.BinarySearchFunc(spans, offset+1, func(span source.Span, end int) int { return span.End - end })
	if at == len(spans) || spans[at].Start > offset {
		return source.Span{}, false
	}
	return spans[at], true
}
