package lint

import (
	"slices"
	"strings"
	"unicode"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/project"
)

// hasIgnoreComment reports whether a comment among those just above a diagnostic's line names its rule.
func hasIgnoreComment(file project.File, d Diagnostic) bool {
	if !file.IsMarkdown() {
		return false
	}
	above := file.Text[:source.LineAt(file.Text, d.Span.Start).Start]
	for above != "" {
		line := source.LineAt(above, len(strings.TrimSuffix(strings.TrimSuffix(above, "\n"), "\r")))
		comment, isComment := strings.CutPrefix(strings.TrimSpace(line.In(above)), "#")
		if !isComment {
			break
		}
		words := strings.FieldsFunc(comment, func(r rune) bool { return r == ',' || r == ':' || unicode.IsSpace(r) })
		if len(words) > 2 && words[0] == "cc-ls" && words[1] == "ignore" && slices.Contains(words[2:], d.Rule) {
			return true
		}
		above = above[:line.Start]
	}
	return false
}

// Silence returns the fix that puts an ignore comment above a diagnostic. It reports false where
// a comment can't stand, or would change what the client reads.
func (c *Checker) Silence(path string, d Diagnostic) (Fix, bool) {
	file := c.files[path]
	if file == nil || !file.IsMarkdown() {
		return Fix{}, false
	}
	line := source.LineAt(file.Text, d.Span.Start)
	comment := indentOf(line.In(file.Text)) + "# cc-ls: ignore " + d.Rule + source.Newline(file.Text, line.Start)
	fix := edit("Ignore "+d.Rule+" on this line", source.At(line.Start), comment, false)[0]

	before, after := file.Parse(c.Target.High), file.With(source.Apply(file.Text, fix.Edits)).Parse(c.Target.High)
	bothParse := before.Root != nil && after.Root != nil
	return fix, bothParse && before.Header.Touches(line.Start) && sameValue(before.Root, after.Root)
}

func indentOf(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }

func sameValue(a, b *jsontree.Value) bool {
	return a.Kind == b.Kind && a.AsText() == b.AsText() && slices.EqualFunc(a.Items, b.Items, sameValue) &&
		slices.EqualFunc(a.Members, b.Members, func(x, y jsontree.Member) bool { return x.Key == y.Key && sameValue(x.Value, y.Value) })
}
