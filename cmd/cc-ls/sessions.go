package main

import (
	"time"

	"golang.org/x/term"

	"github.com/cc-ls/cc-ls/internal/base/table"
	"github.com/cc-ls/cc-ls/internal/command/sessions"
)

const sessionHelp = "A session's name, or the start of its ID. " +
	"The default is the session that this runs in, else the only one in this project."

// clockFlag lets a command be tested against a client whose clock is sped up.
type clockFlag struct {
	Now *int64 `hidden:"" placeholder:"SECONDS" help:"Count from this Unix time, not from the present."`
}

func (f clockFlag) now() time.Time {
	if f.Now != nil {
		return time.Unix(*f.Now, 0)
	}
	return time.Now()
}

type sessionsCommand struct {
	Watch  bool   `help:"Keep the list up to date, and ring the bell five minutes before a session compacts."`
	Format string `enum:"text,json,line" default:"text" help:"One of ${enum}. A line is for a status bar."`
	clockFlag
}

func (c *sessionsCommand) Run(p *process) error {
	const pause = 2 * time.Second
	now := c.now()
	began := time.Now()
	shown := ""
	warnings := sessions.Warnings{}
	for {
		list, err := sessions.Read(p.Host, now)
		if err != nil {
			return err
		}
		text, err := c.render(list)
		if err != nil {
			return err
		}
		text = c.onScreen(p, text)
		var output string
		if text != shown {
			output = text
			shown = text
		}
		if c.Watch && c.Format != "json" && warnings.Due(list) {
			output += "\a"
		}
		if _, err := p.stdout.WriteString(output); err != nil || !c.Watch {
			return err
		}
		time.Sleep(pause)
		now = c.now()
		if c.Now != nil {
			now = now.Add(time.Since(began))
		}
	}
}

func (c *sessionsCommand) render(list *sessions.List) (string, error) {
	switch c.Format {
	case "json":
		return list.JSON()
	case "line":
		return list.Line(), nil
	}
	return list.Text(), nil
}

// onScreen clears the last drawing, and keeps the top of the text, which is the most urgent part.
// In a pipe, each drawing follows the one before.
func (c *sessionsCommand) onScreen(p *process, text string) string {
	if !c.Watch || c.Format == "json" || !isTerminal(p.stdout) || p.Getenv("TERM") == "dumb" {
		return text
	}
	width, height, _ := term.GetSize(int(p.stdout.Fd()))
	if width > 0 && height > 0 {
		text = table.Top(text, width, height)
	}
	return "\x1b[H\x1b[J" + text
}
