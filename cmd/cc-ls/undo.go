package main

import (
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/command/sessions"
)

type undoCommand struct {
	Session string `arg:"" optional:"" help:"${session} It may be closed."`
	Format  string `enum:"text,json" default:"text" help:"One of ${enum}."`
	clockFlag
}

func (c *undoCommand) Run(p *process) error {
	undone, err := sessions.Undo(p.Host, c.Session, c.now())
	if err != nil {
		return err
	}
	var text strings.Builder
	for _, line := range undone.Lines() {
		text.WriteString(source.Printable(line) + "\n")
	}
	return p.print(c.Format, undone, text.String())
}
