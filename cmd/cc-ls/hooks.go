package main

import (
	"os"

	"github.com/cc-ls/cc-ls/internal/command/install"
)

type hooksCommand struct {
	Install   installHooksCommand   `cmd:"" help:"Add the hooks that hold and pin need to your settings."`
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
	plan := func() (install.Change, error) { return install.InstallHooks(p.Host, executable) }
	return c.apply(p, plan, "Installed the hooks in", "The hooks are already installed in")
}

func (c uninstallHooksCommand) Run(p *process) error {
	plan := func() (install.Change, error) { return install.UninstallHooks(p.Host) }
	return c.apply(p, plan, "Removed the hooks from", "The hooks are not installed in")
}
