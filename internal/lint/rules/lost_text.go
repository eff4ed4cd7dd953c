package rules

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/spelling"
	"github.com/cc-ls/cc-ls/internal/lint"
)

var lostText = &Rule{
	Name:    "lost-text",
	Summary: "Part of a description is read as YAML syntax, and is lost.",
	Help: "In a value without quotes, ` #12` starts a comment, and a first word such as `&more` or `!important` " +
		"disappears. A line such as `user: \"hi\"` that is not indented becomes a key of its own.",
	Example: Example{
		Path:  examplePath,
		Wrong: "---\nname: fixer\ndescription: Fixes issue #12 and others\n---\nFix it.\n",
		Right: "---\nname: fixer\ndescription: \"Fixes issue #12 and others\"\n---\nFix it.\n",
	},
	kinds: frontmatterKinds,
	run:   lint.EachMap(checkLostText),
}

func checkLostText(p *lint.Pass) {
	textKeys := []string{
		"name", "description", "initialPrompt", "observerMessage", catalog.KeyWhenToUse, catalog.KeyHint,
	}
	for _, key := range textKeys {
		value := p.Root.Get(key)
		if p.Value(key).OK && value.Text != "" && !slices.Contains(p.Rescued, value.Span) {
			checkPlainText(p, key, value)
		}
	}
	checkStrayLines(p)
}

func checkPlainText(p *lint.Pass, key string, value *jsontree.Value) {
	raw := value.Span.In(p.Text)
	if strings.ContainsAny(raw[:1], `"'|>*`) {
		return
	}
	d := lint.Diagnostic{Severity: lint.Warning, Effect: lint.Ignored}
	whole := value.Span
	first, _, _ := strings.Cut(raw, " ")
	comment, commented := commentAfter(p, value)
	isTag := raw[0] == '!' && !strings.HasPrefix(raw, "!!")
	isUnusedAnchor := raw[0] == '&' && !strings.Contains(p.Header.In(p.Text), "*"+first[1:])
	switch {
	case isTag, isUnusedAnchor:
		d.Span = source.Span{Start: whole.Start, End: whole.Start + len(first)}
		d.Message = "Claude Code drops " + source.Quote(first) + " from the " + key + "; put the text in quotes"
	case commented:
		d.Span = comment
		whole.End = comment.End
		d.Message = "Claude Code reads this as a comment, and ends the " + key + " before it; put the text in quotes"
		text := comment.In(p.Text)
		isUsualForm := strings.HasPrefix(text, "# ") || text == "#"
		if isUsualForm && !endsMidSentence(value.Text) {
			d.Severity = lint.Info // That is how people write a comment.
		}
	default:
		return
	}
	if whole.End <= p.Line(whole.Start).End {
		d.Fixes = edit("Put the text in quotes", whole, quoted(whole.In(p.Text)), false)
	}
	p.Report(d)
}

// endsMidSentence reports whether a text stops where no author would end it.
func endsMidSentence(text string) bool {
	last := text[strings.LastIndexByte(text, ' ')+1:]
	dangling := []string{"a", "an", "the", "and", "or", "with", "of", "by", "as", "using", "like"}
	isInBrackets := strings.Count(text, "(") > strings.Count(text, ")")
	return isInBrackets || strings.HasSuffix(last, ",") || (last != text && slices.Contains(dangling, last))
}

// commentAfter returns the comment that follows a value on its line.
func commentAfter(p *lint.Pass, value *jsontree.Value) (source.Span, bool) {
	end := p.Line(value.Span.End).End
	rest := strings.TrimLeft(p.Text[value.Span.End:end], " \t")
	return source.Span{
		Start: end - len(rest),
		End:   end - len(rest) + len(strings.TrimRight(rest, " \t")),
	}, strings.HasPrefix(rest, "#")
}

// checkStrayLines reports, as one mistake, the lines after the description that became keys.
func checkStrayLines(p *lint.Pass) {
	members := p.Root.Members
	if p.Kind.Field("description") == nil {
		return
	}
	after := members[slices.IndexFunc(members, func(m jsontree.Member) bool { return m.Key == "description" })+1:]
	end := slices.IndexFunc(after, func(m jsontree.Member) bool { return isMeantAsKey(p, m.Key) })
	if end >= 0 {
		after = after[:end]
	}
	first := slices.IndexFunc(after, isProse)
	if len(after) == len(members) || first < 0 || p.Root.Get("description") == nil {
		return
	}
	d := lint.Diagnostic{
		Span:     after[first].KeySpan,
		Severity: lint.Warning,
		Effect:   lint.Ignored,
		Message:  "Claude Code reads " + source.Quote(after[first].Key) + ` as a key, and leaves this out of the description; indent the whole description under "description: |"`,
	}
	for _, member := range after[first:] {
		if isProse(member) {
			d.Covers = append(d.Covers, member.KeySpan)
		}
	}
	p.Report(d)
}

func isMeantAsKey(p *lint.Pass, name string) bool {
	key, _ := spelling.MeantKey(p.Kind, name)
	isNested := catalog.FindHookEvent(name) != nil || spelling.Same(name, catalog.CacheTTL.Name)
	return key != nil || isNested || slices.Contains(p.Config.ExtraKeys, name)
}

func isProse(member jsontree.Member) bool {
	initial, _ := utf8.DecodeRuneInString(member.Key)
	isSentence := len(strings.Fields(member.Value.Text)) > 3
	switch strings.ToLower(member.Key) {
	case "user", "assistant", "commentary":
		return true
	case "context", "example", "examples", "note":
		return unicode.IsUpper(initial)
	}
	return strings.ContainsAny(member.Key, " <") || (unicode.IsUpper(initial) && isSentence)
}
