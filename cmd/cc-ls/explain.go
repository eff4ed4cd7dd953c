package main

import (
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/cc-ls/cc-ls/internal/config"
	"github.com/cc-ls/cc-ls/internal/explain"
	"github.com/cc-ls/cc-ls/internal/workspace"
)

type explainCommand struct {
	Agent         string `arg:"" optional:"" help:"Show the arithmetic for this agent, or for \"main\"."`
	Model         string `placeholder:"MODEL" help:"What if the main conversation ran on this model?"`
	ClaudeVersion string `placeholder:"VERSION" help:"What if Claude Code were this version?"`
	Format        string `enum:"text,json" default:"text" help:"One of: ${enum}."`
}

func (c *explainCommand) Run(p *process) error {
	project := workspace.Open(p.Host, workspace.Root(p.Host, p.Dir))
	var named *config.Target
	if c.ClaudeVersion != "" {
		target, err := config.ParseTarget(c.ClaudeVersion, "--claude-version")
		if err != nil {
			return err
		}
		named = &target
	}
	target := project.Config().Choose(named, func() config.Target { return config.Detect(p.Host) })
	report, err := explain.Answer(project, explain.Question{Target: target, Model: c.Model, Agent: c.Agent})
	if err != nil {
		return err
	}
	text := report.Text(p.colour())
	if c.Format == "json" {
		encoded, err := json.Marshal(report, jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true))
		if err != nil {
			return err
		}
		text = string(encoded) + "\n"
	}
	_, err = fmt.Fprint(p.stdout, text)
	return err
}
