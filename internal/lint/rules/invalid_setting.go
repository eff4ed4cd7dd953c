package rules

import (
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/js"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/agent"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/lint"
)

var invalidSetting = &Rule{
	Name:    "invalid-setting",
	Summary: "A setting has a value that Claude Code does not take.",
	Help: "Nothing is coerced: `\"false\"` is not a boolean and `\"150000\"` is not a number. Under most keys one " +
		"bad value costs the whole file, permissions and hooks included, even where the key itself does nothing. " +
		"A few, such as `autoCompactWindow`, `effortLevel` and `theme`, are dropped without a word. A managed " +
		"file loses only the bad value.",
	Example: settingsExample(`{"idleCompaction": "false"}`, `{"idleCompaction": false}`),
	kinds:   settingsKinds,
	run:     lint.EachMap(checkModelNames),
}

// checkModelNames finds typos in the names of models. Any other name may be a gateway's.
func checkModelNames(p *lint.Pass) {
	check := func(span source.Span, name string, effect lint.Effect, consequence string) {
		bare, large := agent.CutLarge(strings.ToLower(js.Trim(name)))
		meant, _ := meantModel(bare)
		isInCatalog := catalog.FindModel(bare, catalog.Newest).Class != catalog.UnknownModel
		isKnown := agent.IsModelID(bare) || isInCatalog || slices.Contains(p.Config.ExtraModels, name)
		if isKnown || slices.Contains([]string{"", bare, catalog.InheritModel}, meant) {
			return
		}
		if large {
			meant += catalog.LargeContextSuffix
		}
		p.Report(lint.Diagnostic{
			Span:     span,
			Severity: lint.Warning,
			Effect:   effect,
			Fixes:    respell(p, span, name, meant, false),
			Message:  consequence + " unless your provider has a model " + source.Quote(name) + didYouMean(meant),
		})
	}
	if model := p.Member(catalog.KeyModel).Value; model != nil {
		check(model.Span, model.Text, lint.Fails, "every request fails")
	}
	for model := range p.Member(catalog.KeyModelSettings).Value.Effective() {
		check(model.KeySpan, model.Key, lint.Ignored, "these settings apply to nothing")
	}
}
