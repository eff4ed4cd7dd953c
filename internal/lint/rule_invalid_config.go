package lint

import (
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/spelling"
	"github.com/cc-ls/cc-ls/internal/project/config"
)

var invalidConfig = &Rule{
	Name:    "invalid-config",
	Summary: "`.cc-ls.yaml` has a mistake.",
	Help:    "cc-ls leaves out what the mistake concerns and applies the rest. Since the result may then be for the wrong version, `cc-ls check` exits with 2.",
	Example: Example{Path: config.FileName, Wrong: "rules:\n  unknown-keys: off\n", Right: "rules:\n  unknown-key: off\n"},
	kinds:   []*catalog.Kind{catalog.Config},
	file:    checkConfig,
}

func checkConfig(p *pass) {
	parsed := config.Parse(p.Text)
	for _, mistake := range parsed.Mistakes {
		d := Diagnostic{Span: mistake.Span, Severity: Error, Message: mistake.Message}
		if mistake.Choices != nil {
			d.Message += suggest(mistake.Span.In(p.Text), mistake.Choices)
		}
		if meant := spelling.NearMiss(mistake.Span.In(p.Text), mistake.Choices); meant != "" {
			d.Fixes = replace(mistake.Span, meant, false)
		}
		p.report(d)
	}
	for _, set := range parsed.Rules {
		if _, err := FindRule(set.Rule); err != nil {
			p.report(Diagnostic{Span: set.Span, Severity: Error, Message: err.Error()})
		}
	}
}
