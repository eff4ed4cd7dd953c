package lint

import (
	"slices"
	"strings"
	"unicode"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/project"
)

// hasIgnoreComment reports whether a comment among those just above a diagnostic's line names its rule.
// Nothing can stand above line 1, so there any comment in the frontmatter will do.
func hasIgnoreComment(file *project.File, d *Diagnostic) bool {
	if !file.IsMarkdown() {
		return false
	}
	above := file.Text[:source.LineAt(file.Text, d.Span.Start).Start]
	if above == "" {
		return frontmatterIgnores(file.Text, d.Rule)
	}
	for above != "" {
		withoutBreak := strings.TrimSuffix(strings.TrimSuffix(above, "\n"), "\r")
		line := source.LineAt(above, len(withoutBreak))
		comment, isComment := strings.CutPrefix(strings.TrimSpace(line.In(above)), "#")
		if !isComment {
			return false
		}
		if slices.Contains(ignoredRules(comment), d.Rule) {
			return true
		}
		above = above[:line.Start]
	}
	return false
}

// frontmatterIgnores reports whether a comment between the fences names a rule. An indented one may be a value's text.
func frontmatterIgnores(text, rule string) bool {
	const fence = "---"
	if !strings.HasPrefix(strings.TrimPrefix(text, source.BOM), fence) {
		return false
	}
	for line := range strings.Lines(text[source.NextLine(text, 0):]) {
		if strings.HasPrefix(line, fence) {
			break
		}
		comment, isComment := strings.CutPrefix(line, "#")
		if isComment && slices.Contains(ignoredRules(comment), rule) {
			return true
		}
	}
	return false
}

// ignoredRules returns the rules that a comment names, if it is "cc-ls: ignore RULE, RULE".
func ignoredRules(comment string) []string {
	words := strings.FieldsFunc(comment, func(r rune) bool { return r == ',' || r == ':' || unicode.IsSpace(r) })
	if len(words) > 2 && words[0] == "cc-ls" && words[1] == "ignore" {
		return words[2:]
	}
	return nil
}

// Silence returns the fix that puts an ignore comment above a diagnostic. It reports false where
// a comment can't stand, or would change what the client reads.
func (c *Checker) Silence(file *project.File, d Diagnostic) (Fix, bool) {
	if !file.IsMarkdown() {
		return Fix{}, false
	}
	line := source.LineAt(file.Text, d.Span.Start)
	scope := " on this line"
	if line.Start == 0 {
		line = source.LineAt(file.Text, source.NextLine(file.Text, 0))
		scope = " for this file"
	}
	comment := source.Indent(line.In(file.Text)) + "# cc-ls: ignore " + d.Rule + source.Newline(file.Text, line.Start)
	fix := Fix{
		Title: "Ignore " + d.Rule + scope,
		Edits: []source.Edit{{Span: source.At(line.Start), New: comment}},
	}

	before := file.Parse(c.Target.High)
	after := file.With(source.Apply(file.Text, fix.Edits)).Parse(c.Target.High)
	bothParse := before.Root != nil && after.Root != nil
	return fix, bothParse && before.Header.Touches(line.Start) && before.Root.Equal(after.Root)
}
