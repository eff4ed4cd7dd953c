package main

import (
	"errors"

	"github.com/cc-ls/cc-ls/internal/command/sessions"
)

const noteHelp = "The note, in quotes, and after -- if it starts with a dash. Without it, list the pins."

type pinCommand struct {
	Note    []string `arg:"" optional:"" sep:"none" help:"${note}"`
	Session string   `placeholder:"SESSION" help:"${session}"`
	Remove  []int    `xor:"removal" placeholder:"N" help:"Remove the pins that the list gives these numbers."`
	Clear   bool     `xor:"removal" help:"Remove the session's pins. With a note, put that in their place."`
	clockFlag
}

func (c *pinCommand) Run(p *process) error {
	if err := c.checkNote(p); err != nil {
		return err
	}
	session, err := sessions.Find(p.Host, c.Session, c.now())
	switch {
	case err != nil:
		return err
	case len(c.Note) > 0:
		return p.printLines(session.Pin(c.Note[0], c.Clear))
	case c.Remove != nil:
		return p.printLines(session.RemovePins(c.Remove))
	case c.Clear:
		return p.printLines(session.ClearPins())
	}
	return p.printLines(session.ListPins())
}

func (c *pinCommand) checkNote(p *process) error {
	if len(c.Note) > 0 && c.Session == "" {
		if err := sessions.CheckIsNote(p.Host, c.Note[0], c.Note[1:]); err != nil {
			return err
		}
	}
	switch {
	case len(c.Note) > 1:
		return errors.New("put the note in quotes, and name a session with --session")
	case len(c.Note) > 0 && c.Remove != nil:
		return errors.New("give either a note or --remove")
	}
	return nil
}
