package main

import (
	"errors"
	"fmt"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/command/sessions"
)

type holdCommand struct {
	Session string  `arg:"" optional:"" help:"${session}"`
	All     bool    `help:"Take every open session."`
	For     *string `xor:"end" placeholder:"TIME" help:"End the hold after this long: 90m, 8h or 2d."`
	Until   *string `xor:"end" placeholder:"TIME" help:"End the hold at this time: 09:00, 9am or 2026-12-28T09:00."`
	Off     bool    `xor:"end" help:"End the hold now."`
	clockFlag
}

func (c *holdCommand) Run(p *process) error {
	now := c.now()
	end, err := c.end(now)
	if err != nil {
		return err
	}
	change := func(s *sessions.Session) ([]string, error) { return s.StartHold(end) }
	if c.Off {
		change = (*sessions.Session).EndHold
	}
	if !c.All {
		session, err := sessions.Find(p.Host, c.Session, now)
		if err != nil {
			return err
		}
		return p.printLines(change(session))
	}
	if c.Session != "" {
		return errors.New("give either a session or --all")
	}
	list, err := sessions.Read(p.Host, now)
	if err != nil {
		return err
	}
	return p.printLines(list.ForEach(change))
}

// end is zero for a hold that has none.
func (c *holdCommand) end(now time.Time) (time.Time, error) {
	switch {
	case c.For != nil:
		length, err := sessions.ParseLength(*c.For)
		if err != nil {
			return time.Time{}, fmt.Errorf("--for: %w", err)
		}
		return now.Add(length), nil
	case c.Until != nil:
		end, err := sessions.ParseEnd(*c.Until, now)
		if err != nil {
			return time.Time{}, fmt.Errorf("--until: %w", err)
		}
		return end, nil
	}
	return time.Time{}, nil
}

func (p *process) printLines(lines []string, err error) error {
	for _, line := range lines {
		fmt.Fprintln(p.stdout, source.Printable(line))
	}
	return err
}
