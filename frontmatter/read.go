package frontmatter

import (
	"errors"
	"io"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// read parses the draft once, as the client's YAML parser does.
func (d draft) read(version catalog.Version) (Value, *Problem) {
	nul := strings.IndexByte(d.text, 0)
	if nul >= 0 {
		return Value{}, d.problem(Syntax, nul, "a NUL character")
	}
	if root, ok := d.readFlat(); ok {
		return root, nil
	}
	return d.readWithLibrary(version)
}

func (d draft) readWithLibrary(version catalog.Version) (Value, *Problem) {
	documents, failure := load(d.text)
	if failure != nil {
		return Value{}, d.explain(failure)
	}
	if len(documents) == 0 {
		return Value{}, nil
	}
	node := documents[0].Content[0]
	b := builder{draft: d, cursor: cursor{text: d.text}, version: version, tabsPassTo: firstEntryEnd(d.text, node)}
	root := b.build(node, scope{})
	b.refuseTabs(nextToken(d.text, b.end))
	b.limitAliases()
	if b.problem != nil {
		return Value{}, b.problem
	}
	// The library passes over a first document that is empty.
	if len(documents) > 1 || nextToken(d.text, 0) < b.start(documents[0]) {
		last := b.start(documents[len(documents)-1])
		return Value{}, d.problem(NotAMap, last, `a line of "..." makes this a second YAML document`)
	}
	return root, nil
}

// maxStandIns bounds the reloads of one draft, which keeps the time linear.
const maxStandIns = 16

// load runs the library on text, and again past each fault that is none to the client.
func load(text string) ([]*yaml.Node, *yaml.LoadError) {
	text = mask(text)
	if !strings.HasSuffix(text, "\n") {
		text += "\n" // To the client, the end of the text ends a block scalar's last line.
	}
	for standIns := 0; ; standIns++ {
		documents, failure := loadDocuments(text)
		if failure == nil || standIns == maxStandIns {
			return documents, failure
		}
		at := offsetOf(text, failure.Mark)
		standIn, accepted := standInFor(failure, text, at)
		if !accepted {
			return nil, failure
		}
		text = text[:at] + standIn + text[at+1:]
	}
}

func offsetOf(text string, mark yaml.Mark) int {
	return (&cursor{text: text}).seek(max(mark.Line, 1), max(mark.Column, 1))
}

func loadDocuments(text string) ([]*yaml.Node, *yaml.LoadError) {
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
