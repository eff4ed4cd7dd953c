package main

import "github.com/cc-ls/cc-ls/internal/command/sessions"

type pinCommand struct {
	Text    *string `arg:"" optional:"" help:"The note, in quotes, and after -- if it starts with a dash. A session takes 20 pins, of 8,000 bytes in all. Without it, list them."`
	Session string  `placeholder:"SESSION" help:"A session's name, or the start of an ID. The default is the session that this runs in, else the only one in this project."`
	Clear   bool    `help:"Remove the session's pins. With a note, put that in their place."`
	clockFlag
}

func (c *pinCommand) Run(p *process) error {
	session, err := sessions.Find(p.Host, c.Session, c.now())
	switch {
	case err != nil:
		return err
	case c.Text != nil:
		return p.printLines(session.Pin(*c.Text, c.Clear))
	case c.Clear:
		return p.printLines(session.ClearPins())
	}
	return p.printLines(session.ListPins())
}
