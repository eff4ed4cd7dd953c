package frontmatter

import (
	"fmt"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/js"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

const fence = "---"

// Parse reads text, the whole of a file, as the client does. All spans are offsets into text.
func Parse(text string, opts Options) Document {
	version, ok := catalog.ParseVersion(opts.ClaudeVersion)
	if !ok {
		version = catalog.Newest
	}
	doc := split(text, version)
	switch {
	case len(text) > catalog.MaxAgentFileBytes:
		detail := fmt.Sprintf("the file is over %d bytes", catalog.MaxAgentFileBytes)
		doc.Problem = &Problem{TooLarge, Span(source.LineAt(text, 0)), detail}
	case doc.Problem == nil:
		doc.Fields, doc.Problem = readFields(text, doc.YAML, version)
	}
	return doc
}

// split finds the fences.
func split(text string, version catalog.Version) Document {
	start := 0
	if version >= catalog.BOMAccepted && strings.HasPrefix(text, source.BOM) {
		start = len(source.BOM)
	}
	unfenced := func(cause Cause, detail string) Document {
		line := Span{start, source.LineAt(text, start).End}
		return Document{Body: trimmed(text, start), Problem: &Problem{cause, line, detail}}
	}
	rest, opened := strings.CutPrefix(text[start:], fence)
	feed := strings.IndexByte(leadingSpace(rest), '\n')
	if !opened || feed < 0 {
		return unfenced(NoOpener, `the file does not begin with a line of "---"`)
	}
	yamlStart := start + len(fence) + feed + 1
	length := strings.Index(text[yamlStart:], fence)
	if length < 0 {
		return unfenced(NoCloser, `no "---" closes the frontmatter`)
	}
	yamlEnd := yamlStart + length
	return Document{YAML: Span{yamlStart, yamlEnd}, Body: trimmed(text, yamlEnd+len(fence))}
}

func readFields(text string, yaml Span, version catalog.Version) ([]Field, *Problem) {
	// Blank lines after the opener belong to it, whatever spaces they hold.
	yaml.Start += strings.LastIndexByte(leadingSpace(text[yaml.Start:yaml.End]), '\n') + 1
	written := draft{text: text[yaml.Start:yaml.End], base: yaml.Start}
	if version >= catalog.FrontmatterSizeLimited && isTooLong(written.text) {
		detail := fmt.Sprintf("the frontmatter is over %d characters", catalog.MaxFrontmatterUnits)
		return nil, &Problem{TooLarge, Span(source.LineAt(text, 0)), detail}
	}
	root, problem := readOrRescue(written, version)
	switch {
	case problem != nil:
		return nil, problem
	case root.Kind != Map && root.Kind != Null:
		line := Span{root.Span.Start, min(root.Span.End, source.LineAt(text, root.Span.Start).End)}
		return nil, &Problem{NotAMap, line, `the frontmatter is not made of "key: value" lines`}
	}
	return root.Fields, nil
}

// isTooLong counts UTF-16 units only where there are enough bytes.
func isTooLong(yaml string) bool {
	return len(yaml) > catalog.MaxFrontmatterUnits && js.Len(yaml) > catalog.MaxFrontmatterUnits
}

func leadingSpace(text string) string {
	return text[:len(text)-len(strings.TrimLeftFunc(text, js.IsSpace))]
}

// trimmed returns the span of text from start on, without whitespace at either end.
func trimmed(text string, start int) Span {
	start += len(leadingSpace(text[start:]))
	return Span{start, start + len(strings.TrimRightFunc(text[start:], js.IsSpace))}
}
