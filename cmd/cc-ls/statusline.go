package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/base/userfile"
	"github.com/cc-ls/cc-ls/internal/command/install"
)

type statuslineCommand struct {
	Install   installCommand   `cmd:"" help:"Make cc-statusline the status line. The one you have keeps running, above it."`
	Uninstall uninstallCommand `cmd:"" help:"Put back the status line that was there."`
}

type writeFlags struct {
	DryRun bool `help:"Show the change as a diff, and write nothing."`
}

// settingsFlags choose a settings file, and whether to write it.
type settingsFlags struct {
	Project bool `help:"Use this project's .claude/settings.local.json, not your own settings."`
	writeFlags
}

type installCommand struct {
	settingsFlags
	Replace bool `help:"Stop running the status line that you have. Uninstalling still puts it back."`
}

type uninstallCommand struct{ settingsFlags }

func (c installCommand) Run(p *process) error {
	executable, err := os.Executable()
	if err != nil {
		return err
	}
	change, err := install.Install(p.Host, install.Options{Project: c.Project, Replace: c.Replace, Executable: executable})
	if err != nil {
		return err
	}
	return c.apply(p, change, "Installed cc-statusline in", "cc-statusline is already installed in")
}

func (c uninstallCommand) Run(p *process) error {
	change, err := install.Uninstall(p.Host, c.Project)
	if err != nil {
		return err
	}
	return c.apply(p, change, "Removed cc-statusline from", "cc-statusline is not installed in")
}

func (f writeFlags) apply(p *process, change install.Change, done, needless string) error {
	say := func(line string) { fmt.Fprintln(p.stdout, source.Printable(line)) }
	switch {
	case change.After == change.Before:
		say(needless + " " + change.Path)
	case f.DryRun: // The diff alone, so that it can be piped.
		_, err := p.stdout.WriteString(userfile.Diff(strings.TrimPrefix(filepath.ToSlash(change.Path), "/"), change.Before, change.After))
		return err
	default:
		if err := change.Write(); err != nil {
			return err
		}
		say(done + " " + change.Path)
	}
	for _, note := range change.Notes {
		say(note)
	}
	return nil
}
