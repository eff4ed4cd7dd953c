package main

import (
	"os"

	"github.com/cc-ls/cc-ls/internal/command/install"
)

type statuslineCommand struct {
	Install   installLineCommand   `cmd:"" help:"Make cc-statusline the status line. Yours keeps running, above it."`
	Uninstall uninstallLineCommand `cmd:"" help:"Put back the status line that was there."`
}

type writeFlags struct {
	DryRun bool `help:"Show the change as a diff, and write nothing."`
}

// settingsFlags choose a settings file, and whether to write it.
type settingsFlags struct {
	Project bool `help:"Use this project's .claude/settings.local.json, not your own settings."`
	writeFlags
}

type replaceFlag struct {
	Replace bool `help:"Stop running the status line that you have. Uninstalling still puts it back."`
}

type installLineCommand struct {
	settingsFlags
	replaceFlag
}

type uninstallLineCommand struct{ settingsFlags }

func (c installLineCommand) Run(p *process) error {
	executable, err := os.Executable()
	if err != nil {
		return err
	}
	options := install.Options{Project: c.Project, Replace: c.Replace, Executable: executable}
	plan := func() (install.Change, error) { return install.Install(p.Host, options) }
	return c.apply(p, plan, "Installed cc-statusline in", "cc-statusline is already installed in")
}

func (c uninstallLineCommand) Run(p *process) error {
	plan := func() (install.Change, error) { return install.Uninstall(p.Host, c.Project) }
	return c.apply(p, plan, "Removed cc-statusline from", "cc-statusline is not installed in")
}

func (f writeFlags) apply(p *process, plan install.Plan, done, needless string) error {
	change, err := plan()
	if err != nil {
		return err
	}
	outcome := needless
	if change.After != change.Before {
		if f.DryRun {
			return p.printDiffs(change)
		}
		if change, err = install.Apply(p.Host, plan); err != nil {
			return err
		}
		outcome = done
	}
	return p.printLines(append([]string{outcome + " " + change.Path}, change.Notes...), nil)
}
