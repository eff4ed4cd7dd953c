// A Windows junction is a link. Without this, filepath.EvalSymlinks fails on a path through one.
//go:debug winsymlink=0

// Command cc-ls says what Claude Code will do with your agents, skills and settings, and when it will compact.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/alecthomas/kong"
	"golang.org/x/term"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/source"
)

const (
	exitFindings = 1
	exitFailure  = 2
)

// errFindings ends a command that did its job and has already printed what is wrong.
var errFindings = errors.New("found problems")

type globalFlags struct {
	Version kong.VersionFlag `help:"Print the version."`
}

type command struct {
	name, help string
	flags      any
}

var commands = []command{
	{"check", "Check the project, or the named files and folders.", &checkCommand{}},
	{"serve", "Run the language server on stdio.", &serveCommand{}},
	{"explain", "Show when each conversation will compact, and why.", &explainCommand{}},
	{"history", "List the compactions that really happened, or the hooks that failed.", &historyCommand{}},
	{"sessions", "List the open sessions, and when each will compact while idle.", &sessionsCommand{}},
	{"hold", "Keep one session from compacting while idle.", &holdCommand{}},
	{"pin", "Give a session a note that outlives every compaction.", &pinCommand{}},
	{"undo", "Make a new session of a conversation as it was before its last compaction.", &undoCommand{}},
	{"rule", "List the rules, or explain one.", &ruleCommand{}},
	{"install", "Set up or upgrade the status line, the hooks, and /hold and /pin.", &installCommand{}},
	{"uninstall", "Take away all that install set up.", &uninstallCommand{}},
	{"statusline", "Put cc-statusline into Claude Code's settings, or take it out.", &statuslineCommand{}},
	{"hooks", "Put the hooks that hold and pin need into your settings, or take them out.", &hooksCommand{}},
	{"completion", "Print a script that completes cc-ls in a shell.", &completionCommand{}},
}

// newParser returns a parser for the named command, or for all if there is no such command.
// Modelling them all would add a fifth to the time of checking a file.
func newParser(name string) *kong.Kong {
	options := []kong.Option{
		kong.Name("cc-ls"),
		kong.Description(
			"Says what Claude Code will really do with your agents, skills and settings, and when it will compact.",
		),
		helpTexts(),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
	}
	known := slices.ContainsFunc(commands, func(c command) bool { return c.name == name })
	for _, c := range commands {
		if c.name == name || !known {
			options = append(options, kong.DynamicCommand(c.name, c.help, "", c.flags))
		}
	}
	return kong.Must(&globalFlags{}, options...)
}

func helpTexts() kong.Vars {
	return kong.Vars{"version": "cc-ls " + host.Version(), "session": sessionHelp, "note": noteHelp}
}

// process is what a command's Run method is given.
type process struct {
	host.Host
	stdin, stdout, stderr *os.File
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// colour reports whether stdout should be coloured.
func (p *process) colour() bool {
	return isTerminal(p.stdout) && p.Getenv("NO_COLOR") == "" && p.Getenv("TERM") != "dumb"
}

func main() {
	err := run(os.Args[1:])
	switch {
	case errors.Is(err, errFindings):
		os.Exit(exitFindings)
	case err != nil:
		printError(os.Stderr, err)
		os.Exit(exitFailure)
	}
}

func run(args []string) error {
	switch {
	case len(args) == 0:
		args = []string{"--help"}
	case args[0] == "help":
		args = append(args[1:], "--help")
	case args[0] == "hook":
		runHook(args[1:])
		return nil
	case args[0] == "--stdio": // How editors start a server.
		args = append([]string{"serve"}, args...)
	}
	parsed, err := newParser(args[0]).Parse(args)
	if err != nil {
		return fmt.Errorf("%w (see cc-ls --help)", err)
	}
	dir, err := os.Getwd()
	if err != nil {
		return err
	}
	return parsed.Run(&process{host.Host{Dir: dir, Env: os.Environ()}, os.Stdin, os.Stdout, os.Stderr})
}

// problemsOf takes a joined error apart. err may be nil.
func problemsOf(err error) []error {
	if err == nil {
		return nil
	}
	joined, isJoined := err.(interface{ Unwrap() []error })
	if !isJoined {
		return []error{err}
	}
	var problems []error
	for _, part := range joined.Unwrap() {
		problems = append(problems, problemsOf(part)...)
	}
	return problems
}

func printError(w io.Writer, err error) {
	for _, problem := range problemsOf(err) {
		fmt.Fprintln(w, "cc-ls:", source.Inert(source.Printable(problem.Error())))
	}
}
