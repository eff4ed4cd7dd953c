package lint

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
)

var settingsSyntax = &Rule{
	Name:    "settings-syntax",
	Summary: "A settings file, a plugin's `hooks.json` or an `.mcp.json` is not one strict JSON object.",
	Help: "A comment, a trailing comma or single quotes make Claude Code skip the whole file, permissions and hooks included, " +
		"though many editors show such a file as clean. In settings, a byte-order mark, CRLF, UTF-16 and an empty file are fine. A plugin's files can't have the mark.",
	Example: settingsExample(`{"autoCompactWindow": 250000,}`, `{"autoCompactWindow": 250000}`),
	kinds:   slices.Concat(settingsKinds, serverKinds, []*catalog.Kind{catalog.PluginHooks}),
	file:    checkSettingsSyntax,
}

// looseWindow matches a window written as it may be in an agent file: 150k, 150_000 or 150,000.
var looseWindow = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`"` + catalog.KeyWindow + `"\s*:\s*(\d+(?:\.\d+)?[kKmM]|\d{1,3}(?:[_,]\d{3})+)\b`)
})

func checkSettingsSyntax(p *pass) {
	if p.Problem != nil {
		reportSyntax(p, p.Problem)
	}
	for _, n := range p.Nodes {
		if n.Field != nil && n.Field.Type != catalog.Any && len(n.Value.Members) > 1 {
			// Two values under one name of the author's lose one too, but in "env" that is often meant.
			reportRepeats(p, n.Value, func(key string) bool {
				return isKnownSetting(n, key) || (n.Field.Each != nil && n.Field.Each.Type != catalog.Any)
			})
		}
	}
}

func reportSyntax(p *pass, syntax *document.Problem) {
	d := Diagnostic{Span: syntax.Span, Message: "it is not one strict JSON object: " + syntax.Detail, Fixes: commaFix(p)}
	switch {
	case syntax.Cause == document.NotAMap:
		d.Message = "it is not one strict JSON object: it holds " + syntax.Detail
	case syntax.Span.In(p.Text) == source.BOM:
		d.Fixes = edit("Remove the mark", syntax.Span, "", false)
	case strings.HasPrefix(syntax.Span.In(p.Text), "//"):
		comment := syntax.Span
		comment.Start = len(strings.TrimRight(p.Text[:comment.Start], " \t\r\n"))
		d.Fixes = edit("Remove the comment", comment, "", false)
	}
	for _, match := range looseWindow().FindAllStringSubmatchIndex(p.Text, -1) {
		if span := (source.Span{Start: match[2], End: match[3]}); span.Touches(syntax.Span.Start) {
			value := &jsontree.Value{Kind: jsontree.String, Span: span, Text: span.In(p.Text)}
			d.Span, d.Message = span, value.Text+" is not a JSON number; use plain digits"
			d.Fixes = windowFix(p, value)
		}
	}
	p.reportLost(d)
}
