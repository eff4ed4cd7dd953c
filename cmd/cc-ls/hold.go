package main

import (
	"fmt"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/command/sessions"
)

type holdCommand struct {
	Session string  `arg:"" optional:"" help:"A session's name, or the start of an ID. The default is the session that this runs in, else the only one in this project."`
	For     *string `xor:"end" placeholder:"TIME" help:"End the hold after this long: 90m, 8h or 2d."`
	Off     bool    `xor:"end" help:"End the hold now."`
	clockFlag
}

func (c *holdCommand) Run(p *process) error {
	var length time.Duration
	if c.For != nil {
		var err error
		if length, err = sessions.ParseLength(*c.For); err != nil {
			return fmt.Errorf("--for: %w", err)
		}
	}
	session, err := sessions.Find(p.Host, c.Session, c.now())
	switch {
	case err != nil:
		return err
	case c.Off:
		return p.printLines(session.EndHold())
	}
	return p.printLines(session.StartHold(length))
}

func (p *process) printLines(lines []string, err error) error {
	for _, line := range lines {
		fmt.Fprintln(p.stdout, source.Printable(line))
	}
	return err
}
