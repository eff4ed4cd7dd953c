package main

import (
	"github.com/cc-ls/cc-ls/internal/command/report"
	"github.com/cc-ls/cc-ls/internal/lint/rules"
)

type ruleCommand struct {
	Name string `arg:"" optional:"" help:"The rule to explain."`
}

func (c *ruleCommand) Run(p *process) error {
	if c.Name == "" {
		report.RuleList(p.stdout)
		return nil
	}
	rule, err := rules.Find(c.Name)
	if err == nil {
		report.RulePage(p.stdout, rule)
	}
	return err
}
