package rules

import (
	"path/filepath"

	"github.com/cc-ls/cc-ls/internal/claude/spelling"
	"github.com/cc-ls/cc-ls/internal/lint"
	"github.com/cc-ls/cc-ls/internal/project/config"
)

var invalidConfig = &Rule{
	Name:    "invalid-config",
	Summary: "`.cc-ls.yaml` has a mistake.",
	Help: "So has a file that is meant as it under another name, such as `.cc-ls.yml`. " +
		"cc-ls leaves out what the mistake concerns and applies the rest. Since the result may then be for the wrong version, `cc-ls check` exits with 2.",
	Example: Example{
		Path:  config.FileName,
		Wrong: "rules:\n  unknown-keys: off\n",
		Right: "rules:\n  unknown-key: off\n",
	},
}

// checkConfig is listed in Checks, and not by its rule, since it reads the list of rules.
func checkConfig(p *lint.Pass) {
	if name := filepath.Base(p.File.Path); name != config.FileName {
		p.Report(lint.Diagnostic{
			Span:     p.Line(0),
			Severity: lint.Error,
			Message:  "cc-ls doesn't read " + name + "; rename it to " + config.FileName,
		})
		return
	}
	parsed := config.Parse(p.Text)
	for _, mistake := range parsed.Mistakes {
		d := lint.Diagnostic{Span: mistake.Span, Severity: lint.Error, Message: mistake.Message}
		if mistake.Choices != nil {
			d.Message += suggest(mistake.Span.In(p.Text), mistake.Choices)
		}
		if meant := spelling.NearMiss(mistake.Span.In(p.Text), mistake.Choices); meant != "" {
			d.Fixes = replace(mistake.Span, meant, false)
		}
		p.Report(d)
	}
	for _, set := range parsed.Rules {
		if _, err := Find(set.Rule); err != nil {
			p.Report(lint.Diagnostic{Span: set.Span, Severity: lint.Error, Message: err.Error()})
		}
	}
}
