package main

import (
	"github.com/cc-ls/cc-ls/internal/command/explain"
	"github.com/cc-ls/cc-ls/internal/project"
	"github.com/cc-ls/cc-ls/internal/project/config"
)

type explainCommand struct {
	Agent         string `arg:"" optional:"" help:"Show the arithmetic for this agent, or for \"main\"."`
	Model         string `placeholder:"MODEL" help:"What if the main conversation ran on this model?"`
	ClaudeVersion string `placeholder:"VERSION" help:"What if Claude Code were this version?"`
	Format        string `enum:"text,json" default:"text" help:"One of ${enum}."`
}

func (c *explainCommand) Run(p *process) error {
	named, err := namedTarget(c.ClaudeVersion)
	if err != nil {
		return err
	}
	h := p.Entered()
	snapshot := project.Open(h, project.Root(h, h.Dir))
	target := snapshot.Config().Choose(named, func() config.Target { return config.Detect(p.Host) })
	report, err := explain.Answer(snapshot, explain.Question{Target: target, Model: c.Model, Agent: c.Agent})
	if err != nil {
		return err
	}
	return p.print(c.Format, report, report.Text(p.colour()))
}
