package rules

import (
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/pattern"
	"github.com/cc-ls/cc-ls/internal/lint"
)

var invalidPaths = &Rule{
	Name:    "invalid-paths",
	Summary: "A pattern in `paths` can't match the files that it seems to name.",
	Help: "Claude Code splits `paths` at commas, expands braces, removes a final `/**`, and matches what is left as " +
		"the lines of a `.gitignore` file, from the folder that holds `.claude`. So `./src/**` and `*.(ts|js)` " +
		"match nothing, `[id]` is one letter, and `!` takes nothing back from a folder that is matched whole. A " +
		"rule whose patterns never match is never sent, and such a skill is never offered. " +
		"A rule that `CLAUDE.md` imports is sent in every session, whatever its `paths`.",
	Example: Example{
		Path:  ".claude/rules/api.md",
		Wrong: "---\npaths: ./src/api/**\n---\nValidate input.\n",
		Right: "---\npaths: src/api/**\n---\nValidate input.\n",
	},
	kinds: kindsWith(catalog.KeyPaths),
	run:   lint.EachMap(checkPaths),
}

var patternCauses = map[pattern.Problem]string{
	pattern.DotSlash:        `no path starts with "./"`,
	pattern.Outside:         "a pattern is a path within the project, and can't leave it",
	pattern.Regexp:          "it is not read as a regular expression; write a pattern such as src/**/*.ts",
	pattern.Alternation:     "only braces give a choice",
	pattern.Backslash:       "a backslash separates no folders, even on Windows",
	pattern.Several:         "only commas separate patterns",
	pattern.Comment:         "the comment is part of it",
	pattern.Quoted:          "its quotes are part of it",
	pattern.Unclosed:        `its "{" is not closed; in a list in brackets, put it in quotes`,
	pattern.OpenSet:         `its "[" is not closed`,
	pattern.Extension:       "it is taken as a whole name",
	pattern.RouteBrackets:   "brackets stand for one character",
	pattern.ExcludesNothing: "no pattern before it matches anything",
	pattern.ExcludesFolder:  `Claude Code drops its "/**", and the files are matched all the same`,
}

func checkPaths(p *lint.Pass) {
	value := p.Root.Get(catalog.KeyPaths)
	if value.Is(jsontree.String) && pattern.IsListAsText(value.Text) {
		reportListAsText(p, value)
		return
	}
	written := pattern.Read(p.Document)
	texts := pattern.Texts(written)
	flaws := pattern.Judge(texts)
	working := slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return strings.HasPrefix(text, "!") })
	for _, flaw := range flaws {
		working = slices.DeleteFunc(working, func(text string) bool { return text == texts[flaw.Index] })
	}
	for _, flaw := range flaws {
		each := written[flaw.Index]
		d := lint.Diagnostic{
			Span:     each.Span,
			Severity: lint.Error,
			Effect:   lint.Ignored,
			Yields:   p.Root.Member(catalog.KeyPaths).Span(),
		}
		d.Message = source.Quote(each.Text) + " matches nothing"
		switch {
		case flaw.Problem == pattern.RouteBrackets:
			d.Severity = lint.Warning
			d.Message = source.Quote(each.Text) + " misses the path with brackets in its name"
		case strings.HasPrefix(each.Text, "!") && len(working) > 0:
			d.Severity = lint.Warning
			d.Message = source.Quote(each.Text) + " leaves nothing out"
		case len(working) == 0:
			d.Message = "Claude Code never uses this " + p.Kind.Thing() + ", since " + d.Message
		}
		if flaw.Problem == pattern.ExcludesTooLate {
			d.Message += " of " + source.Quote(flaw.Folder) + ", which is matched as a whole folder"
			d.Message += "; match its files instead, as in " + source.Quote(flaw.Folder+"/**/*.ts")
		} else {
			d.Message += ": " + patternCauses[flaw.Problem]
		}
		if flaw.Cure != nil {
			cure := strings.Join(flaw.Cure, ", ")
			d.Message += "; write " + source.Quote(cure)
			d.Fixes = patternFix(p, texts, each, flaw, cure)
		}
		p.Report(d)
	}
}

func reportListAsText(p *lint.Pass, value *jsontree.Value) {
	var items []string
	for _, text := range pattern.Split(value.Text[1 : len(value.Text)-1]) {
		items = append(items, quoted(strings.Trim(text, `"'`)))
	}
	p.Report(lint.Diagnostic{
		Span:     value.Span,
		Severity: lint.Error,
		Effect:   lint.Ignored,
		Fixes:    replace(value.Span, "["+strings.Join(items, ", ")+"]", true),
		Message:  "Claude Code reads this list as text, and takes its brackets as part of the patterns; put each pattern in quotes",
	})
}

// patternFix offers a cure only if the client then reads it as written, whatever quotes are around it.
func patternFix(p *lint.Pass, texts []string, each pattern.Written, flaw pattern.Flaw, cure string) []lint.Fix {
	want := slices.Concat(texts[:flaw.Index], flaw.Cure, texts[flaw.Index+1:])
	plainProblems := []pattern.Problem{pattern.DotSlash, pattern.Alternation, pattern.Backslash}
	certain := slices.Contains(plainProblems, flaw.Problem)
	for _, text := range []string{cure, strings.ReplaceAll(cure, `\`, `\\`), quoted(cure)} {
		edit := source.Edit{Span: each.Span, New: text}
		if slices.Equal(pattern.Texts(pattern.Read(p.Reread(edit))), want) {
			return []lint.Fix{{Title: "Change to " + source.Quote(cure), Edits: []source.Edit{edit}, Certain: certain}}
		}
	}
	return nil
}
