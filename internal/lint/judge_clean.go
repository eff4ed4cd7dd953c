package lint

import (
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/js"
	"github.com/cc-ls/cc-ls/internal/base/lazy"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/agent"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/claude/spelling"
)

// whyNotClean is the second clause: the result checks clean. It loads, and has no new error or
// warning. A file whose keys start to count has no warning at all, and no damaged line that looks
// like a limit. That it has no key that we don't know follows from the first clause.
func (t *trial) whyNotClean() string {
	tolerated := map[string]int{}
	if !t.startsToCount() {
		for _, d := range t.checker.Check(t.file) {
			tolerated[identity(&d)]++
		}
	}
	for _, d := range t.checker.Check(t.fixed) {
		tolerated[identity(&d)]--
		if d.Severity >= Warning && tolerated[identity(&d)] < 0 {
			return "the result would still be wrong: " + d.Message
		}
	}
	if !t.after.Loads || (t.after.Problem != nil && t.after.Text != "") {
		return "Claude Code would still not take the file"
	}
	if t.startsToCount() {
		if key := damagedLimit(t.after.Document); key != "" {
			return "the file would then load without the " + source.Quote(key) + " that it seems meant to have"
		}
	}
	return ""
}

// identity is the same for a mistake before and after a fix, which may move it, or ease a mismatch.
func identity(d *Diagnostic) string {
	if d.Rule == MismatchRule && len(d.Keys) > 0 {
		return d.Rule + " " + strings.Join(d.Keys, " ")
	}
	return d.Message
}

// startsToCount reports whether the client has not been reading the file's keys, or not all of them.
func (t *trial) startsToCount() bool {
	sameBody := t.before.Body.In(t.before.Text) == t.after.Body.In(t.after.Text)
	return !t.before.Loads || t.before.Root == nil || !sameBody
}

// damagedLimit returns the limit that a line of the frontmatter seems meant to set, and doesn't.
// Such a line can hide in a description, be joined to another, or stand below the fence.
func damagedLimit(d *document.Document) string {
	if d.Kind.Syntax != catalog.Frontmatter {
		return ""
	}
	limitsTools := d.Root.Get("tools") != nil || d.Root.Get("disallowedTools") != nil
	getsEveryTool := d.Kind.Field("tools") != nil && !limitsTools
	if d.Root.Get("disallowedTools") != nil && startsWithToolItem(d.Body.In(d.Text)) {
		return "disallowedTools"
	}
	isLacking := func(key *catalog.Field) bool { return key != nil && key.Limits && d.Member(key.Name).Value == nil }
	for _, line := range slices.Concat(keyLines(d), keyLinesInPrompt(d)) {
		key, _ := spelling.KeyOfLine(d.Kind, line)
		switch {
		case isLacking(key):
			return key.Name
		case getsEveryTool && agent.IsToolList(line):
			return "tools"
		}
		for _, joined := range d.Kind.Root.Fields {
			if isLacking(joined) && isJoinedTo(line, joined) {
				return joined.Name
			}
		}
	}
	return ""
}

// startsWithToolItem reports whether a prompt begins with what a fence has cut off a list of tools.
func startsWithToolItem(prompt string) bool {
	line, _, _ := strings.Cut(js.Trim(prompt), "\n")
	return strings.HasPrefix(line, "- ") && agent.IsToolList(line)
}

// isJoinedTo reports whether a key stands amid a line. One that is a plain word needs a value that
// it takes, since "React hooks: useState" is prose.
func isJoinedTo(line string, key *catalog.Field) bool {
	_, rest, found := strings.Cut(line, key.Name+":")
	value, _ := spelling.FirstWord(strings.TrimLeft(rest, ` "'[`))
	isPlainWord := spelling.Fold(key.Name) == key.Name
	namesTool := key.Type == catalog.Names && catalog.FindTool(value) != nil
	return found && (!isPlainWord || namesTool || slices.Contains(key.Words, value))
}

// keyLinesInPrompt returns the lines that start exactly as a limit does, but for those in a code block.
func keyLinesInPrompt(d *document.Document) (lines []string) {
	inCode := false
	for line := range strings.Lines(d.Body.In(d.Text)) {
		if strings.HasPrefix(js.Trim(line), "```") {
			inCode = !inCode
		}
		name, _, found := strings.Cut(line, ":")
		key := d.Kind.Field(name)
		if found && !inCode && key != nil && key.Limits {
			lines = append(lines, js.Trim(line))
		}
	}
	return lines
}

// keyLines returns the lines that may be meant as keys: those of the frontmatter that are no
// comment, and any between it and the first line of prose.
func keyLines(d *document.Document) (lines []string) {
	at := d.Header.Start
	end := source.NextLine(d.Text, d.MeantHeader().End)
	for written := range strings.Lines(d.Text[at:]) {
		at += len(written)
		line := js.Trim(written)
		key, _ := spelling.KeyOfLine(d.Kind, line)
		mayBeKey := at <= end || key != nil
		if !mayBeKey && !notProse().MatchString(line) {
			break
		}
		if mayBeKey && !strings.HasPrefix(line, "#") {
			lines = append(lines, line)
		}
	}
	return lines
}

// notProse matches what can stand among keys: a blank line, a fence, a comment, an item, or a key of the author's own.
var notProse = lazy.Regexp("^($|[-#]|```|<!--|[\\w-]+:)")
