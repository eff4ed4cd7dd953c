package rules

import (
	"cmp"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/pattern"
	"github.com/cc-ls/cc-ls/internal/lint"
	"github.com/cc-ls/cc-ls/internal/project"
)

var ineffectivePath = &Rule{
	Name:    "ineffective-path",
	Summary: "A setting that takes an absolute path has a relative one.",
	Help: "Claude Code matches `claudeMdExcludes` against a file's absolute path, so a pattern starts with `**/` " +
		"or `/`, and `~` is not expanded. It ignores an `autoMemoryDirectory` that is neither absolute nor " +
		"below `~/`.",
	Example: settingsExample(
		`{"claudeMdExcludes": ["vendor/CLAUDE.md"]}`,
		`{"claudeMdExcludes": ["**/vendor/CLAUDE.md"]}`,
	),
	kinds: settingsKinds,
	run:   lint.EachMap(checkSettingPaths),
}

func checkSettingPaths(p *lint.Pass) {
	if list := p.Member(catalog.KeyExcludes).Value; list != nil {
		checkExcludes(p, list.Items)
	}
	folder := p.Member(catalog.KeyMemoryFolder).Value
	if folder.Is(jsontree.String) && folder.Text != "" && !project.IsMemoryFolder(folder.Text) {
		p.Report(lint.Diagnostic{
			Span:     folder.Span,
			Severity: lint.Warning,
			Effect:   lint.Ignored,
			Message: `Claude Code ignores this folder, and keeps its notes in the usual one; ` +
				`start the path with "/" or "~/"`,
		})
	}
}

func checkExcludes(p *lint.Pass, patterns []*jsontree.Value) {
	var dead []string
	var first source.Span
	fix := lint.Fix{Title: `Start with "**/"`}
	for _, each := range patterns {
		if !each.Is(jsontree.String) || pattern.CanExclude(each.Text) {
			continue
		}
		first = cmp.Or(first, each.Span)
		dead = append(dead, each.Text)
		written := each.Span.In(p.Text)[1:]
		start := source.Span{Start: each.Span.Start + 1, End: each.Span.End - len(withoutStart(written))}
		fix.Edits = append(fix.Edits, source.Edit{Span: start, New: "**/"})
	}
	if dead == nil {
		return
	}
	p.Report(lint.Diagnostic{
		Span:     first,
		Severity: lint.Warning,
		Effect:   lint.Ignored,
		Message: "Claude Code leaves out nothing for " + fewOf(dead) +
			`, since it matches a file's absolute path; start with "**/"`,
		Fixes: []lint.Fix{fix},
	})
}

// withoutStart removes what says where a relative pattern starts.
func withoutStart(text string) string {
	for _, start := range []string{"./", "~/", "*/"} {
		text = strings.TrimPrefix(text, start)
	}
	return text
}
