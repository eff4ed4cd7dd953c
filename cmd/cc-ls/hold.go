package main

import (
	"errors"
	"fmt"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/command/sessions"
)

type holdCommand struct {
	Session string  `arg:"" optional:"" help:"${session}"`
	All     bool    `help:"Take every open session."`
	For     *string `xor:"end" placeholder:"TIME" help:"End the hold after this long: 90m, 8h or 2d."`
	Until   *string `xor:"end" placeholder:"TIME" help:"End the hold at this time: 09:00, 9am or 2026-12-28T09:00."`
	Off     bool    `xor:"end" help:"End the hold now."`
	Warm    bool    `help:"Also keep the prompt cache warm until the end, with a request every 55 minutes."`
	clockFlag
}

func (c *holdCommand) Run(p *process) error { return p.printLines(c.lines(p.Host, c.now())) }

func (c *holdCommand) lines(h host.Host, now time.Time) ([]string, error) {
	change, err := c.change(now)
	if err != nil {
		return nil, err
	}
	if !c.All {
		session, err := sessions.Find(h, c.Session, now)
		if err != nil {
			return nil, err
		}
		return change(session)
	}
	if c.Session != "" {
		return nil, errors.New("give either a session or --all")
	}
	list, err := sessions.Read(h, now)
	if err != nil {
		return nil, err
	}
	return list.ForEach(change)
}

func (c *holdCommand) change(now time.Time) (func(*sessions.Session) ([]string, error), error) {
	end, err := c.end(now)
	switch {
	case err != nil:
		return nil, err
	case c.Warm && end.IsZero():
		return nil, errors.New("--warm spends quota while you are away, so it needs an end; add --for or --until")
	case c.Warm:
		return func(s *sessions.Session) ([]string, error) { return s.StartWarmHold(end) }, nil
	case c.Off:
		return (*sessions.Session).EndHold, nil
	}
	return func(s *sessions.Session) ([]string, error) { return s.StartHold(end) }, nil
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
