package rules

import (
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/shell/script"
	"github.com/cc-ls/cc-ls/internal/lint"
	"github.com/cc-ls/cc-ls/internal/project"
)

// scriptFlaw keeps a script that is there from running.
type scriptFlaw struct {
	cause   string // The same for each script that has it.
	where   string // The start of a sentence, if it runs in some places.
	message string // With its cure.
}

// scriptFlaws serves a command of the settings and one in a skill's body alike.
func scriptFlaws(p *lint.Pass, run script.Run, path string) []scriptFlaw {
	var flaws []scriptFlaw
	name := showPath(p, path)
	isByShell := run.Via == "" || script.IsShell(run.Via)
	if isByShell && script.BreaksOnCRLF(p.Snapshot.ScriptText(path), run.Via) {
		message := "the lines of " + name + " end in CRLF; save it with LF"
		flaws = append(flaws, scriptFlaw{"crlf", "on Linux and macOS ", message})
	}
	if run.Via != "" || run.ModeTested || isForWindows(p, path) {
		return flaws
	}
	mode := p.Snapshot.Mode(path)
	switch {
	case mode == project.NotExecutable:
		flaws = append(flaws, scriptFlaw{"mode", "", name + " is not executable; run chmod +x on it"})
	case mode == project.NotExecutableInGit && !p.Snapshot.IsUnshared(p.File):
		message := "git has " + name + " as not executable; run git add --chmod=+x on it"
		flaws = append(flaws, scriptFlaw{"mode in git", "in a clone on Linux or macOS ", message})
	case script.LacksFirstLine(path, p.Snapshot.ScriptText(path)):
		message := name + ` doesn't start with "#!", so the shell reads it; add that line, or name its interpreter`
		flaws = append(flaws, scriptFlaw{"first line", "", message})
	}
	return flaws
}

// severityOnUnix is for a script that does run on Windows, where a team may have no other system.
func severityOnUnix() lint.Severity {
	if runtime.GOOS == "windows" {
		return lint.Warning
	}
	return lint.Error
}

// isForWindows leaves out a batch file that is a shell script too.
func isForWindows(p *lint.Pass, path string) bool {
	if !slices.Contains([]string{".bat", ".cmd", ".exe", ".ps1"}, strings.ToLower(filepath.Ext(path))) {
		return false
	}
	text := p.Snapshot.ScriptText(path)
	return !strings.HasPrefix(text, "#!") && !strings.HasPrefix(text, ":")
}
