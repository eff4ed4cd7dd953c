package rules

import (
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/js"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/lint"
)

var badFence = &Rule{
	Name:    "bad-fence",
	Summary: "Claude Code doesn't find the `---` lines around the frontmatter.",
	Help: "The file must be UTF-8 and begin with a line of exactly `---`. A blank line, a space or a comment before " +
		"it hides the frontmatter. A second `---` must close it; `...` does not. A plugin's agent still loads, " +
		"and so do skills, commands, rules and output styles, without any of their keys.",
	Example: Example{Path: examplePath, Wrong: "\n" + agentWith("tools: Read"), Right: agentWith("tools: Read")},
	kinds:   frontmatterKinds,
	run:     checkFences,
}

const fence = "---"

func checkFences(p *lint.Pass) {
	if p.Problem == nil || hasConflict(p) {
		return
	}
	var d lint.Diagnostic
	switch p.Problem.Cause {
	case document.NoCloser:
		if (isReadme(p) || p.Kind.Prose) && firstKeyLine(p.Kind, p.Text) < 0 {
			return
		}
		d = missingCloser(p)
	case document.NoOpener:
		rest, marked := strings.CutPrefix(p.Text, source.BOM)
		if marked && p.Version < catalog.BOMAccepted && opensFrontmatter(rest) {
			reportOldBOM(p)
			return
		}
		d = hiddenOpener(p)
	default:
	}
	// The whole text is sent now. What is not plainly keys would stop being sent, between the fences.
	if len(d.Fixes) > 0 && p.Loads && p.Reread(d.Fixes[0].Edits...).Problem != nil {
		d.Fixes[0].Certain = false
	}
	if d.Message != "" {
		d.Covers = lint.WholeFile
		reportLost(p, d)
	}
}

func opensFrontmatter(text string) bool {
	line, _, ended := strings.Cut(text, "\n")
	return ended && strings.TrimRightFunc(line, js.IsSpace) == fence
}

func reportOldBOM(p *lint.Pass) {
	effect, _ := lostKeys(p)
	olderClient := "skips this " + p.Kind.Noun
	if effect != lint.Skipped {
		olderClient = "drops all the frontmatter"
	}
	p.TooNew(lint.Diagnostic{
		Span:     p.Line(0),
		Severity: lint.Error,
		Effect:   effect,
		Message:  "the byte-order mark (BOM) that starts this file",
		Fixes:    edit("Remove the byte-order mark", source.Span{End: len(source.BOM)}, "", false),
		Covers:   lint.WholeFile,
	}, catalog.BOMAccepted, olderClient)
}

func missingCloser(p *lint.Pass) lint.Diagnostic {
	for at := source.NextLine(p.Text, 0); at < len(p.Text); at = source.NextLine(p.Text, at) {
		line := p.Line(at)
		text := line.In(p.Text)
		switch {
		case resemblesFence(text) && source.Indent(text) == "": // An indented "..." is part of a description.
			return lint.Diagnostic{
				Span:    line,
				Message: source.Quote(text) + ` does not close the frontmatter; use "---"`,
				Fixes:   replace(line, fence, true),
			}
		case js.Trim(text) == "":
			return lint.Diagnostic{
				Span:    p.Line(0),
				Message: `no second "---" closes the frontmatter`,
				Fixes:   edit("Close the frontmatter", source.At(at), fence+source.Newline(p.Text, at), false),
			}
		}
	}
	return lint.Diagnostic{Span: p.Line(0), Message: `no second "---" closes the frontmatter`}
}

func resemblesFence(line string) bool {
	line = js.Trim(line)
	return len(line) > 1 && strings.Trim(line, "-–—.+ ") == ""
}

// hiddenOpener explains frontmatter that the client doesn't see. It has no message when there is no sign of any.
func hiddenOpener(p *lint.Pass) lint.Diagnostic {
	first := p.Line(0)
	if strings.HasPrefix(p.Text, "\xff\xfe") || strings.HasPrefix(p.Text, "\xfe\xff") {
		if isReadme(p) {
			return lint.Diagnostic{}
		}
		return lint.Diagnostic{Message: "the file is UTF-16; save it as UTF-8"}
	}
	key := firstKeyLine(p.Kind, p.Text)
	if key < 0 {
		return lint.Diagnostic{}
	}
	opener, found := fenceAbove(p, key)
	before := source.Span{
		Start: first.Start,
		End:   opener.End - len(strings.TrimLeftFunc(opener.In(p.Text), js.IsSpace)),
	}
	lead := js.Trim(before.In(p.Text))
	switch {
	case lead != "" && (!found || isReadme(p) || opensExample(p.Kind, lead)):
		return lint.Diagnostic{} // Notes that quote an agent.
	case !found:
		return lint.Diagnostic{
			Span:    opener,
			Message: `the frontmatter must begin with a line of "---"`,
			Fixes:   edit("Open the frontmatter", before, fence+source.Newline(p.Text, 0), false),
		}
	case lead != "":
		return lint.Diagnostic{
			Span:    first,
			Message: `"---" must be the very first line; move what is above it below the frontmatter`,
		}
	case before.Start != before.End:
		return lint.Diagnostic{
			Span:    opener,
			Message: `"---" must be the very first thing in the file; remove the blank space before it`,
			Fixes:   edit(`Remove what is before "---"`, before, "", true),
		}
	case js.Trim(opener.In(p.Text)) == fence:
		return lint.Diagnostic{
			Span:    opener,
			Message: "its lines end in a lone carriage return; save it with LF or CRLF line endings",
		}
	}
	return lint.Diagnostic{
		Span:    opener,
		Message: `the first line must be exactly "---"`,
		Fixes:   replace(opener, fence, resemblesFence(opener.In(p.Text))),
	}
}

// opensExample reports whether the text above some frontmatter opens a code block. An agent that
// is wholly in one was pasted so, and is no example.
func opensExample(kind *catalog.Kind, lead string) bool {
	at := strings.LastIndex(lead, "```")
	return at > 0 || (at == 0 && kind.Prose)
}

// firstKeyLine returns the start of the first line that gives a key which marks frontmatter, or -1.
// Where frontmatter is optional, only the top of the file counts: the rest is prose, which may quote some.
func firstKeyLine(kind *catalog.Kind, text string) int {
	const top = 12
	lines := 0
	for at := 0; at < len(text); at = source.NextLine(text, at) {
		lines++
		if kind.Prose && lines > top {
			break
		}
		line := strings.TrimPrefix(text[at:source.NextLine(text, at)], source.BOM)
		line = strings.TrimLeft(line, " \t")
		name, _, found := strings.Cut(strings.TrimPrefix(line, fence), ":")
		isOptionalKey := kind.Prose && kind.Field(name) != nil
		if found && (name == "name" || name == "description" || isOptionalKey) {
			return at
		}
	}
	return -1
}

// fenceAbove returns the line that is meant to open the keys at offset, or else the first of those keys.
func fenceAbove(p *lint.Pass, offset int) (line source.Span, found bool) {
	top := p.Line(offset)
	for line = top; ; {
		text := js.Trim(line.In(p.Text))
		if resemblesFence(text) || strings.HasPrefix(text, fence) {
			return line, true
		}
		if text != "" && !strings.Contains(text, ":") {
			return top, false
		}
		if text != "" {
			top = line
		}
		if line.Start <= len(source.BOM) && p.Line(0) == line {
			return top, false
		}
		line = p.Line(len(strings.TrimSuffix(strings.TrimSuffix(p.Text[:line.Start], "\n"), "\r")))
	}
}
