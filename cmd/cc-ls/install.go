package main

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/userfile"
	"github.com/cc-ls/cc-ls/internal/command/install"
)

type installCommand struct {
	writeFlags
	replaceFlag
}

type uninstallCommand struct{ writeFlags }

func (c installCommand) Run(p *process) error {
	executable, err := os.Executable()
	if err != nil {
		return err
	}
	return c.applyAll(p, func() (install.Setup, error) { return install.InstallAll(p.Host, executable, c.Replace) })
}

func (c uninstallCommand) Run(p *process) error {
	return c.applyAll(p, func() (install.Setup, error) { return install.UninstallAll(p.Host) })
}

func (f writeFlags) applyAll(p *process, plan func() (install.Setup, error)) error {
	setup, err := plan()
	if err != nil {
		return err
	}
	if f.DryRun && len(setup.Changes()) > 0 {
		return p.printDiffs(setup.Changes()...)
	}
	return p.printLines(install.ApplyAll(p.Host, plan))
}

// printDiffs prints nothing else, so that they can be piped.
func (p *process) printDiffs(changes ...install.Change) error {
	var diffs strings.Builder
	for _, change := range changes {
		name := strings.TrimPrefix(filepath.ToSlash(change.Path), "/")
		diffs.WriteString(userfile.Diff(name, change.Before, change.After))
	}
	_, err := p.stdout.WriteString(diffs.String())
	return err
}
