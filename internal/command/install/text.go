package install

import (
	"errors"
	"fmt"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/document"
)

// checkEditable says why the text of a settings file can't be edited.
func checkEditable(text string) error {
	if document.IsUTF16(text) {
		return errors.New("it is saved as UTF-16; save it as UTF-8 and run this again")
	}
	root, syntax := jsontree.Parse(text)
	if syntax != nil {
		line, _ := source.NewLines(text).Position(syntax.Span.Start)
		return fmt.Errorf("it is not valid JSON (line %d: %w); correct that and run this again", line, syntax)
	}
	if root.Kind != jsontree.Object {
		return fmt.Errorf("it holds %s, where Claude Code wants a map of settings", root.Kind)
	}
	return nil
}

// parsed reads a text that is editable. Each edit leaves it so.
func parsed(text string) *jsontree.Value {
	root, _ := jsontree.Parse(text)
	return root
}

// setAt gives the member at a path of keys a value, which is JSON text.
func setAt(text, value string, path ...string) string {
	object := parsed(text)
	for _, key := range path[:len(path)-1] {
		object = object.Get(key)
	}
	return apply(text, object.Set(text, path[len(path)-1], value))
}

func apply(text string, edits ...source.Edit) string { return source.Apply(text, edits) }
