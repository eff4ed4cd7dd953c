package main

import (
	"os"

	"github.com/cc-ls/cc-ls/internal/command/install"
)

type hooksCommand struct {
	Install   installHooksCommand   `cmd:"" help:"Add the hooks that hold and pin need to your settings, beside your own."`
	Uninstall uninstallHooksCommand `cmd:"" help:"Take cc-ls's hooks out of your settings."`
}

type (
	installHooksCommand   struct{ writeFlags }
	uninstallHooksCommand struct{ writeFlags }
)

func (c installHooksCommand) Run(p *process) error {
	executable, err := os.Executable()
	if err != nil {
		return err
	}
	change, err := install.InstallHooks(p.Host, executable)
	if err != nil {
		return err
	}
	return c.apply(p, change, "Installed the hooks in", "The hooks are already installed in")
}

func (c uninstallHooksCommand) Run(p *process) error {
	change, err := install.UninstallHooks(p.Host)
	if err != nil {
		return err
	}
	return c.apply(p, change, "Removed the hooks from", "The hooks are not installed in")
}
