package main

import (
	"errors"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/host"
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

func (c *pinCommand) Run(p *process) error { return p.printLines(c.lines(p.Host, c.now())) }

func (c *pinCommand) lines(h host.Host, now time.Time) ([]string, error) {
	if err := c.checkNote(h); err != nil {
		return nil, err
	}
	session, err := sessions.Find(h, c.Session, now)
	switch {
	case err != nil:
		return nil, err
	case len(c.Note) > 0:
		return session.Pin(c.Note[0], c.Clear)
	case c.Remove != nil:
		return session.RemovePins(c.Remove)
	case c.Clear:
		return session.ClearPins()
	}
	return session.ListPins()
}

func (c *pinCommand) checkNote(h host.Host) error {
	if len(c.Note) > 0 && c.Session == "" {
		if err := sessions.CheckIsNote(h, c.Note[0], c.Note[1:]); err != nil {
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
