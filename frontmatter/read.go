package frontmatter

import (
	"errors"
	"io"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/source"
)

// read parses the draft once, as the client's YAML parser does.
func (d draft) read(version catalog.Version) (Value, *Problem) {
	if at := strings.IndexByte(d.text, 0); at >= 0 {
		return Value{}, d.problem(Syntax, at, "a NUL character")
	}
	masked := mask(d.text)
	documents, failure := load(masked)
	if failure != nil {
		return Value{}, d.explain(failure)
	}
	if len(documents) == 0 {
		return Value{}, nil
	}
	b := builder{draft: d, cursor: cursor{text: d.text}, masked: masked != d.text, version: version}
	root := b.build(documents[0].Content[0], scope{})
	if b.problem != nil {
		return Value{}, b.problem
	}
	if len(documents) > 1 {
		return Value{}, d.problem(NotAMap, b.start(documents[1]), `a line of "..." starts a second YAML document`)
	}
	return root, nil
}

func load(text string) ([]*yaml.Node, *yaml.LoadError) {
	loader, err := yaml.NewLoader(strings.NewReader(text))
	var documents []*yaml.Node
	for err == nil {
		document := new(yaml.Node)
		if err = loader.Load(document); err == nil {
			documents = append(documents, document)
		}
	}
	if errors.Is(err, io.EOF) {
		return documents, nil
	}
	failure := &yaml.LoadError{Message: err.Error()}
	errors.As(err, &failure)
	return nil, failure
}

// explain puts the library's error on the line that has to change, in plain words.
func (d draft) explain(failure *yaml.LoadError) *Problem {
	at := d.faultOffset(failure)
	if strings.HasPrefix(failure.Message, "exceeded max depth") {
		return d.problem(TooLarge, at, "the nesting is too deep")
	}
	// The parser runs on past a quote or bracket that is left open, and fails somewhere below.
	if entry := entryStart(d.text, at); entry > 0 {
		if _, earlier := load(mask(d.text[:entry])); earlier != nil {
			failure, at = earlier, draft{text: d.text[:entry]}.faultOffset(earlier)
		}
	}
	return d.problem(Syntax, at, describe(failure, d.text[at:]))
}

func (d draft) faultOffset(failure *yaml.LoadError) int {
	offset := func(mark yaml.Mark) int {
		return (&cursor{text: d.text}).seek(max(mark.Line, 1), max(mark.Column, 1))
	}
	at := offset(failure.Mark)
	atEnd := nextToken(d.text, at) == len(d.text)
	switch {
	case failure.ContextMsg == "while scanning a simple key":
		return offset(failure.ContextMark)
	case atEnd && failure.ContextMark.Line > 0 && offset(failure.ContextMark) < at:
		return offset(failure.ContextMark)
	case at == len(d.text):
		return entryStart(d.text, at)
	case isBreak(d.text[at]):
		return source.LineAt(d.text, at).Start
	}
	return at
}

// describe words a failure. The text at fault is the start of rest.
func describe(failure *yaml.LoadError, rest string) string {
	first := byteAt(rest, 0)
	switch message := failure.Message; {
	case first == '\t':
		return "a tab in the indentation"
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
	case message == "found character that cannot start any token":
		return "a value without quotes cannot start with this character"
	case message == "found unknown escape character":
		return "an unknown backslash escape in double quotes"
	}
	return failure.Message
}
