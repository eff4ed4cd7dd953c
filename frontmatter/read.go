package frontmatter

import (
	"errors"
	"io"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/cc-ls/cc-ls/internal/catalog"
)

// read parses the draft once, as the client's YAML parser does.
func (d draft) read(version catalog.Version) (Value, *Problem) {
	if at := strings.IndexByte(d.text, 0); at >= 0 {
		return Value{}, d.problem(Syntax, at, "a NUL character")
	}
	if root, ok := d.readFlat(); ok {
		return root, nil
	}
	return d.readWithLibrary(version)
}

func (d draft) readWithLibrary(version catalog.Version) (Value, *Problem) {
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
	b.limitAliases()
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
