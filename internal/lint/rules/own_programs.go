package rules

import (
	"path/filepath"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/shell"
	"github.com/cc-ls/cc-ls/internal/base/shell/script"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/lint"
)

var ownPrograms = []string{"cc-ls", catalog.StatusLineProgram}

func isOwnProgram(name string) bool {
	return script.IsAmong(strings.TrimSuffix(name, ".exe"), ownPrograms)
}

// checkOwnPrograms is for ours where they are called by name. Other programs may be on another PATH.
func checkOwnPrograms(c *commandPass) {
	if !c.Personal {
		return
	}
	command := c.Written.Text
	for _, program := range ownPrograms {
		call, isCalled := shell.Find(command, program)
		isByName := isCalled && call.Program.Value == program
		if isByName && !c.setsVariable("PATH") && shell.Lacks(c.Snapshot.Host, command, call) {
			reportOwnProgram(c, c.at(c.Written, call.Program.Span), lint.Warning, program+" is not on the PATH")
		}
	}
}

// reportOwnProgram names the installer if the entry is one that it writes.
func reportOwnProgram(c *commandPass, span source.Span, severity lint.Severity, cause string) {
	hook, _ := shell.Find(c.Written.Text, "cc-ls")
	isHook := len(hook.Args) > 0 && hook.Args[0].Value == "hook"
	isStatusLine := c.Holder != nil && c.Holder == c.Root.Get(catalog.KeyStatusLine)
	consequence := c.Fails
	cure := "correct the path"
	switch {
	case isHook:
		consequence = "holds and pins do nothing"
		cure = "run cc-ls hooks install"
	case isStatusLine && filepath.Base(c.File.Path) == catalog.LocalSettingsFile:
		cure = "run cc-ls statusline install --project"
	case isStatusLine:
		cure = "run cc-ls statusline install"
	}
	c.broken(cure, lint.Diagnostic{Span: span, Severity: severity, Message: consequence + ": " + cause + "; " + cure})
}
