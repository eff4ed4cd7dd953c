package main

import (
	"bufio"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/command/check"
	"github.com/cc-ls/cc-ls/internal/command/report"
	"github.com/cc-ls/cc-ls/internal/lint"
	"github.com/cc-ls/cc-ls/internal/project/config"
)

type checkCommand struct {
	Paths         []string `arg:"" optional:"" name:"path" help:"Files or folders; - reads stdin. By default, the project."`
	User          bool     `xor:"user,since" help:"Check your own Claude Code folder, as well as any paths."`
	ClaudeVersion string   `placeholder:"VERSION" help:"The Claude Code to check against: 2.1.296, 2.1.290..2.1.330 or 2.1.290.. (default: from .cc-ls.yaml, else the one that is installed)."`
	Format        string   `enum:"text,json,github,sarif" default:"text" help:"One of ${enum}."`
	Strict        bool     `help:"Fail on warnings too."`
	Verbose       bool     `short:"v" xor:"quiet" help:"Also show info and hints, and fold no repeated warning."`
	Quiet         bool     `short:"q" xor:"quiet" help:"Print only what fails the check, and nothing if all is well."`
	Fix           bool     `xor:"diff" help:"Apply the fixes whose intent is certain."`
	Diff          bool     `xor:"diff" help:"Print those fixes, and change nothing."`
	Staged        bool     `xor:"user" help:"Check what is in git's index, not the work tree."`
	NewSince      string   `xor:"since" placeholder:"REV" help:"Report, and fail on, only what that commit doesn't have."`
	StdinFilename string   `placeholder:"PATH" help:"The file that stdin stands for."`
}

// namedTarget reads the value of --claude-version. It is nil when the flag is not given.
func namedTarget(flag string) (*config.Target, error) {
	if flag == "" {
		return nil, nil
	}
	target, err := config.ParseTarget(flag, "--claude-version")
	return &target, err
}

func (c *checkCommand) Run(p *process) error {
	target, err := namedTarget(c.ClaudeVersion)
	if err := cmp.Or(err, c.conflict()); err != nil {
		return err
	}
	// The run is short and keeps most of what it allocates, so collecting would only cost time.
	debug.SetGCPercent(-1)
	debug.SetMemoryLimit(collectAbove)

	out := bufio.NewWriter(p.stdout)
	options := check.Options{
		Paths:         c.Paths,
		User:          c.User,
		Stdin:         p.stdin,
		StdinFilename: c.StdinFilename,
		Target:        target,
		Staged:        c.Staged,
		NewSince:      c.NewSince,
		Fix:           c.Fix,
	}
	view := c.view(p)
	options.OnlyProblems = view.Least >= lint.Warning
	options.ForCodeHost = c.Format == "github" || c.Format == "sarif"
	if c.Diff {
		options.Diff = diffWriter(p, out)
	}
	result, failure := check.Run(p.Entered(), options)
	if failure == nil || result.Files+len(result.Findings) > 0 || c.Format == "json" || c.Format == "sarif" {
		err = c.print(p, out, result)
	}
	if err := cmp.Or(err, out.Flush(), failure); err != nil {
		return err
	}
	if result.Count(lint.Error) > 0 || (c.Strict && result.Count(lint.Warning) > 0) {
		return errFindings
	}
	return nil
}

// conflict says which flags don't go together.
func (c *checkCommand) conflict() error {
	readsStdin := slices.Contains(c.Paths, "-")
	switch {
	case c.Fix && readsStdin:
		return errors.New("--fix can't change stdin; --diff prints the fixes")
	case c.StdinFilename != "" && !readsStdin:
		return errors.New("--stdin-filename needs - among the paths")
	case c.Diff && c.Format != "text":
		return errors.New("--diff prints a diff, and takes no --format")
	}
	return nil
}

func (c *checkCommand) print(p *process, out *bufio.Writer, result *report.Report) error {
	view := c.view(p)
	switch {
	case c.Diff && c.Quiet:
		return nil
	case c.Diff:
		err := out.Flush() // The diff comes first.
		fmt.Fprintln(p.stderr, source.Inert(result.Summary()))
		return err
	case c.Format == "json":
		return result.JSON(out, view)
	case c.Format == "sarif":
		return result.SARIF(out, view)
	case c.Format == "github":
		result.GitHub(out, view)
		return addToJobSummary(p.Getenv("GITHUB_STEP_SUMMARY"), result.JobSummary(view))
	}
	result.Text(out, view)
	return nil
}

// addToJobSummary appends to the file that GitHub Actions names, if it names one.
func addToJobSummary(path, text string) error {
	if path == "" {
		return nil
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o644)
	if err != nil {
		return fmt.Errorf("can't write the job's summary: %w", err)
	}
	_, err = file.WriteString(text)
	return cmp.Or(err, file.Close())
}

func (c *checkCommand) view(p *process) report.View {
	view := report.View{Least: lint.Warning, Quiet: c.Quiet, Coloured: p.colour()}
	switch {
	case c.Quiet && !c.Strict:
		view.Least = lint.Error
	case c.Verbose, c.Format == "json" && !c.Quiet:
		view.Least = lint.Hint
	}
	return view
}

const collectAbove = 256 << 20

// diffWriter keeps a diff exact for a pipe, and harmless for a terminal or a job's log.
func diffWriter(p *process, out io.Writer) io.Writer {
	if isTerminal(p.stdout) {
		return printableLines{out}
	}
	if p.Getenv("GITHUB_ACTIONS") == "true" {
		return commandsOff{out}
	}
	return out
}

// commandsOff has GitHub's runner heed no command in one file's diff. patch and git apply skip the two lines.
type commandsOff struct{ io.Writer }

func (w commandsOff) Write(diff []byte) (int, error) {
	if source.Inert(string(diff)) == string(diff) {
		return w.Writer.Write(diff)
	}
	token := sha256.Sum256(diff) // No text holds its own hash.
	_, err := fmt.Fprintf(w.Writer, "::stop-commands::%x\n%s::%x::\n", token, diff, token)
	return len(diff), err
}

type printableLines struct{ io.Writer }

func (w printableLines) Write(text []byte) (int, error) {
	for line := range strings.Lines(string(text)) {
		if _, err := io.WriteString(w.Writer, source.Printable(strings.TrimRight(line, "\r\n"))+"\n"); err != nil {
			return 0, err
		}
	}
	return len(text), nil
}
