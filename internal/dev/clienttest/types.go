package clienttest

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/dev/clienttest/client"
)

// These are named from the root of the repository.
const (
	pluginSource = "internal/command/install/plugin"
	nodeProject  = "editors/vscode"
)

// pluginTypes compiles and lints the plugin against the client's own types. They aren't ours to commit,
// and the client writes them only in a terminal, into a plugin that is being worked on.
func (s *suite) pluginTypes() error {
	if s.Release.Version < catalog.Newest {
		s.printf("the plugin is written for the types of %s", catalog.Newest)
		return nil
	}
	d, err := s.newDesk(nil)
	if err != nil {
		return err
	}
	dir := filepath.Join(d.Home, "plugin")
	d.check(os.CopyFS(dir, os.DirFS(pluginSource)))
	terminal, err := d.OpenTerminal("--plugin-dir", dir)
	d.check(err)
	if !d.failed() {
		hasTypes := func(string) bool { return host.Exists(filepath.Join(dir, "tsconfig.json")) }
		d.check(terminal.WaitUntil("that the types are written", hasTypes))
		terminal.Close()
	}
	if !d.failed() {
		d.check(checkTypeScript(dir))
	}
	d.report("the plugin passes tsc and ESLint against the client's types")
	return d.Close()
}

func checkTypeScript(dir string) error {
	project, err := filepath.Abs(nodeProject)
	if err != nil {
		return err
	}
	run := func(tool string, args ...string) error {
		cmd := exec.Command(filepath.Join(project, "node_modules", ".bin", tool), args...)
		cmd.Dir = dir
		output, err := client.Output(cmd)
		if err != nil {
			return fmt.Errorf("%w\n%s", err, output)
		}
		return nil
	}
	return errors.Join(
		run("tsc", "--strict", "--allowImportingTsExtensions"),
		run("eslint", "--max-warnings", "0", "--config", filepath.Join(project, "eslint.config.mjs"), "hooks"),
	)
}
