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

// strayLimit returns a limit that a definition may be meant to set, where the client doesn't read it.
// Damage can put one anywhere, so descriptions, comments, the prompt and its examples all count.
func strayLimit(d *document.Document) string {
	limits := slices.DeleteFunc(slices.Clone(d.Kind.Root.Fields), func(key *catalog.Field) bool { return !key.Limits })
	if len(limits) == 0 || d.Root == nil {
		return ""
	}
	a := agent.New(d)
	if !a.ListsTools && len(a.Tools) > 1 {
		return "tools" // Whatever qualifies "*" is dropped.
	}
	text := outsideLimits(d, limits)
	for _, word := range wordPattern().FindAllStringIndex(text, -1) {
		key, end := limitAt(d.Kind, limits, text, word[0])
		if key == nil {
			continue
		}
		inPrompt := word[0] >= d.Body.Start
		isRestated := inPrompt && key.Name == "tools" && a.ListsTools         // Prompts often explain the list.
		needsColon := inPrompt || !spelling.Same(text[word[0]:end], key.Name) // Prose "looks" like "hooks".
		if !isRestated && mayBeMeant(key, text[:word[0]], text[end:], needsColon) {
			return key.Name
		}
	}
	return listWithoutKey(a, text)
}

var wordPattern = lazy.Regexp(`[A-Za-z][\w-]*|\[\]`)

// outsideLimits returns a definition's text, with blanks for the limits that are read.
func outsideLimits(d *document.Document, limits []*catalog.Field) string {
	text := []byte(d.Text)
	for _, key := range limits {
		if member := d.Member(key.Name); member.Value != nil {
			for _, span := range []source.Span{member.KeySpan, member.Value.Span} {
				copy(text[span.Start:], strings.Repeat(" ", span.End-span.Start))
			}
		}
	}
	if d.Kind.Names != nil {
		return strings.ReplaceAll(d.Root.Span.In(string(text)), `\n`, "\n")
	}
	return string(text)
}

// limitAt returns the limit that is named at an offset, in any spelling or glued to a word, and where its name ends.
func limitAt(kind *catalog.Kind, limits []*catalog.Field, text string, at int) (key *catalog.Field, end int) {
	first, rest := spelling.FirstWord(text[at:])
	second, afterSecond := spelling.FirstWord(rest)
	key, _ = spelling.MeantKey(kind, first+second)
	if key != nil && key.Limits && len(second) > 1 {
		return key, len(text) - len(afterSecond)
	}
	key, _ = spelling.MeantKey(kind, first)
	if key != nil && key.Limits {
		return key, len(text) - len(rest)
	}
	for _, key := range slices.Backward(limits) { // "disallowedTools" comes before the "tools" in it.
		if before, _, found := strings.Cut(first, key.Name); found {
			return key, at + len(before) + len(key.Name)
		}
	}
	return nil, at
}

// mayBeMeant tells a limit from prose such as "React hooks: useState". Only a name that is a plain
// word can be prose, and not where it labels a line or stands before a value that it takes.
func mayBeMeant(key *catalog.Field, before, after string, needsColon bool) bool {
	const marks = " \t\"'`*"
	isPlainWord := spelling.Fold(key.Name) == key.Name
	lead := strings.TrimRight(before, marks+"-#")
	line, _, _ := strings.Cut(after, "\n")
	value, hasColon := strings.CutPrefix(strings.TrimLeft(line, marks), ":")
	hasValue := hasColon && js.Trim(strings.Trim(value, marks)) != ""
	labelsLine := strings.HasSuffix(lead, "\n") && (hasValue || !needsColon)
	return !isPlainWord || labelsLine || takes(key, wordPattern().FindString(after))
}

// takes reports whether a word, in any case, could start a key's value.
func takes(key *catalog.Field, word string) bool {
	isWord := func(name string) bool { return spelling.Same(name, word) }
	switch key.Type {
	case catalog.Hooks:
		return slices.ContainsFunc(catalog.HookEvents, func(event catalog.HookEvent) bool { return isWord(event.Name) })
	case catalog.Names:
		isTool := slices.ContainsFunc(catalog.Tools, func(tool catalog.Tool) bool { return isWord(tool.Name) })
		isOthersTool := strings.Contains(word, "_") // An MCP server's, or another product's, as read_file.
		return isTool || isOthersTool || isWord("[]") || isWord("read-only")
	default:
		return slices.ContainsFunc(key.Words, isWord)
	}
}

// listWithoutKey returns the limit that a bare list of tools may belong to: one in the frontmatter,
// or one that the fence has cut off.
func listWithoutKey(a *agent.Agent, text string) string {
	if a.Kind.Syntax != catalog.Frontmatter {
		return ""
	}
	firstLine, _, _ := strings.Cut(a.Body.In(text), "\n")
	if len(a.Disallowed) > 0 && agent.IsToolList(firstLine) {
		return "disallowedTools"
	}
	for line := range strings.Lines(a.MeantHeader().In(text)) {
		explainsList := a.ListsTools && strings.Contains(line, ":") // As a description and its examples do.
		if a.Kind.Field("tools") != nil && !explainsList && agent.IsToolList(line) {
			return "tools"
		}
	}
	return ""
}
