package rules

import (
	"fmt"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/lint"
)

var laterCompaction = &Rule{
	Name:    "later-compaction",
	Summary: "A percentage makes the conversation compact later than it would without one.",
	Help: "`" + catalog.EnvPercent + "` turns off the smaller default window of models with a large context, " +
		"and is then a share of the whole context. " +
		"So a value that once made a conversation compact sooner now delays it. " +
		"`autoCompactWindow` has no such effect. " +
		"The rule judges the main conversation's model, as the settings on this machine name it.",
	Example: settingsExample(`{"env": {"`+catalog.EnvPercent+`": "50"}}`, `{"autoCompactWindow": 200000}`),
	kinds:   settingsKinds,
	run:     lint.EachMap(checkPercent),
}

func checkPercent(p *lint.Pass) {
	percent := p.Member(catalog.KeyEnv, catalog.EnvPercent)
	if percent.Value == nil {
		return
	}
	main := p.Session().SettingsWith(p.File).Main("")
	if main.PercentBy.Path != p.File.Path || !main.PercentDelays() {
		return
	}
	message := fmt.Sprintf(
		"this makes %s compact later, at %s tokens and not %s, since any percentage turns off the smaller default; remove it, and set %q to compact sooner",
		source.Printable(main.Model.String()),
		source.Thousands(main.CompactsAt),
		source.Thousands(main.WithoutPercent),
		catalog.KeyWindow,
	)
	p.Report(lint.Diagnostic{Span: percent.Span(), Severity: lint.Warning, Message: message})
}
