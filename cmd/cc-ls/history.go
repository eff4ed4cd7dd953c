package main

import (
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/term"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/command/history"
)

type historyCommand struct {
	Conversation string `arg:"" optional:"" help:"Chart this session or agent: a name, or the start of an ID."`
	All          bool   `help:"Read the transcripts of every project."`
	Since        string `placeholder:"TIME" help:"Start from an age (12h, 7d, 2w) or a date (2026-12-01)."`
	Chart        bool   `help:"Draw a conversation's size over time; by default, the latest session's."`
	Hooks        bool   `help:"List the hooks that failed, in place of compactions."`
	Format       string `enum:"text,json" default:"text" help:"One of ${enum}."`
}

func (c *historyCommand) Run(p *process) error {
	if c.Hooks {
		return c.listHooks(p)
	}
	report, err := readHistory(c, p, history.Read)
	if err != nil {
		return err
	}
	if !c.Chart && c.Conversation == "" {
		return p.print(c.Format, report, report.Text(time.Local))
	}
	chart, err := report.Chart(c.Conversation)
	if err != nil {
		return err
	}
	return p.print(c.Format, chart, chart.Text(p.columns(), time.Local))
}

func (c *historyCommand) listHooks(p *process) error {
	if c.Chart || c.Conversation != "" {
		return errors.New("--hooks lists every session's hooks, so it takes no --chart and no conversation")
	}
	report, err := readHistory(c, p, history.ReadHooks)
	if err != nil {
		return err
	}
	return p.print(c.Format, report, report.Text(time.Local))
}

func readHistory[R any](c *historyCommand, p *process, read func(host.Host, history.Query) (*R, error)) (*R, error) {
	query := history.Query{All: c.All}
	if c.Since != "" {
		var err error
		if query.Since, err = history.ParseSince(c.Since, time.Now()); err != nil {
			return nil, fmt.Errorf("--since: %w", err)
		}
	}
	if isTerminal(p.stderr) {
		const clearLine, pause = "\r\x1b[K", 100 * time.Millisecond
		shown := time.Now()
		query.Progress = func(done, total int64) {
			if time.Since(shown) > pause {
				fmt.Fprintf(p.stderr, "%sReading transcripts: %d of %d MB", clearLine, done/1e6, total/1e6)
				shown = time.Now()
			}
		}
		defer fmt.Fprint(p.stderr, clearLine)
	}
	return read(p.Host, query)
}

// print writes a report as JSON, or else its text.
func (p *process) print(format string, report any, text string) error {
	if format == "json" {
		encoded, err := json.Marshal(report, jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true))
		if err != nil {
			return err
		}
		text = string(encoded) + "\n"
	}
	_, err := p.stdout.WriteString(text)
	return err
}

func (p *process) columns() int {
	if columns, _, err := term.GetSize(int(p.stdout.Fd())); err == nil && columns > 0 {
		return columns
	}
	columns, _ := strconv.Atoi(p.Getenv("COLUMNS"))
	if columns > 0 {
		return columns
	}
	return 80
}
