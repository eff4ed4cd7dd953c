package rules

import (
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/shell"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/launch"
	"github.com/cc-ls/cc-ls/internal/command/install"
	"github.com/cc-ls/cc-ls/internal/lint"
	"github.com/cc-ls/cc-ls/internal/project"
)

var brokenCommand = &Rule{
	Name:    "broken-command",
	Summary: "A hook, a status line or a server can't start what it names.",
	Help: "The script is missing or, if it is run by its path, lacks the executable bit (on disk or in git) or has CRLF after its `#!` line. " +
		"A guard that fails lets the call through. A missing script is an error only if its folder is there, and is not reported " +
		"if git ignores it or the command tests for it. Beside `args` there is no shell, so `command` is only a program. " +
		"Claude Code refuses a hook with `${CLAUDE_PLUGIN_ROOT}` outside a plugin or a skill, and a shell command with `${user_config.KEY}`.",
	Example: Example{
		Path:       ".claude/settings.json",
		Wrong:      hookWith("PreToolUse", `sh \"$CLAUDE_PROJECT_DIR\"/.claude/gaurd.sh`) + "\n",
		Right:      hookWith("PreToolUse", `sh \"$CLAUDE_PROJECT_DIR\"/.claude/guard.sh`) + "\n",
		BesidePath: ".claude/guard.sh",
		BesideText: "exit 2\n",
	},
}

// hookWith returns settings with one hook. The command is written as in JSON.
func hookWith(event, command string) string {
	return `{"hooks": {"` + event + `": [{"hooks": [{"type": "command", "command": "` + command + `"}]}]}}`
}

// fails says what follows when the command can't start, or can't run a file through a program.
func (c *commandPass) fails(via string) string {
	switch {
	case c.Event == nil || !c.Event.Guard:
		return c.Fails
	case c.Holder.TextAt(catalog.OnFailure.Name) == "block", strings.HasPrefix(via, "python"):
		return c.Fails + ", and blocks every call"
	case via == "":
		return c.Fails + ", and lets every call through"
	}
	return c.Fails
}

func (c *commandPass) broken(cause string, d lint.Diagnostic) {
	d.Effect = lint.Ignored
	c.found.add(brokenCommand, cause, d)
}

var (
	optionReference = regexp.MustCompile(`\$\{user_config\.[^}]+\}`)
	// In these a shell was expected: quotes around a path, or a variable that the client doesn't fill in.
	needsShell = regexp.MustCompile(`^(["']|~/|\$CLAUDE_\w+/|\$\{?HOME\}?/)`)
)

// isRefused reports the mistakes with which nothing of a command runs.
func isRefused(c *commandPass) bool {
	d := lint.Diagnostic{Span: c.Written.Span, Severity: lint.Error}
	text := c.Written.Text
	cause := ""
	switch {
	case c.HoldsArguments():
		cause = "arguments"
		d.Message = `no shell reads "command" here, so all of it is the program's name; move the arguments to "args"`
	case c.Event == nil:
		return false
	case isRefusedForVariable(c):
		return true
	case c.NoShell() && needsShell.MatchString(text):
		cause = "shell"
		d.Message = `beside "args" no shell reads "command", and only ${CLAUDE_…} is filled in; write that, without quotes`
	case !c.NoShell() && catalog.HookHostOf(c.Kind).PluginsOwn && optionReference.MatchString(text):
		cause = "option"
		d.Message = `a shell command can't have ${user_config.KEY}; pass it in "args", or read $CLAUDE_PLUGIN_OPTION_KEY`
	default:
		return false
	}
	d.Message = c.fails("") + ": " + d.Message
	c.broken(cause, d)
	return true
}

// isRefusedForVariable looks at the text alone, as the client does: no quotes or test make a difference.
func isRefusedForVariable(c *commandPass) bool {
	lacking := map[string]bool{
		catalog.PluginRootVariable: !c.HasRoot,
		catalog.PluginDataVariable: !catalog.HookHostOf(c.Kind).PluginsOwn && !c.File.Loose,
	}
	for _, name := range []string{catalog.PluginRootVariable, catalog.PluginDataVariable} {
		reference := "${" + name + "}"
		for _, word := range c.Words() {
			at := strings.Index(word.Text, reference)
			if at < 0 || !lacking[name] {
				continue
			}
			c.broken(name, lint.Diagnostic{
				Span:     c.at(word, source.Span{Start: at, End: at + len(reference)}),
				Severity: lint.Error,
				Message: c.fails("") + ": Claude Code refuses " + reference + " outside a plugin's own hooks; " +
					"start the path with ${" + catalog.ProjectDirVariable + "}",
			})
			return true
		}
	}
	return false
}

func checkScript(c *commandPass, run launch.Run) {
	path := c.Target(run.Path)
	if path == "" || run.Prepared {
		return
	}
	presence := c.Snapshot.Presence(path)
	switch {
	case presence == project.Present && run.Via == "":
		checkFirstLine(c, run, path)
		checkMode(c, run, path)
	case presence == project.Present, presence == project.Untold:
	case !run.Optional && !liesInRoot(c, run):
		reportMissing(c, run, path, presence)
	}
}

func reportMissing(c *commandPass, run launch.Run, path string, presence project.Presence) {
	if c.Snapshot.Exists(path+".exe") || c.Snapshot.Exists(path+".cmd") {
		return // Windows finds these.
	}
	name := source.Quote(c.Snapshot.Show(path))
	d := lint.Diagnostic{Span: c.atRun(run), Severity: lint.Warning}
	// A .claude folder below the root may be a template, to which an installer adds the scripts.
	isTemplate := c.Base(run.Path) == c.Project && c.Project != c.Snapshot.Root && !c.Personal
	hasFolder := c.Snapshot.Presence(filepath.Dir(path)) != project.Absent
	if hasFolder && !isTemplate {
		d.Severity = lint.Error
	}
	cure := ownCure(filepath.Base(path))
	switch {
	case presence == project.Unstaged:
		d.Message = "in other clones " + c.fails(run.Via) + ": " + name + " is not in this commit; run git add"
	case cure != "":
		d.Severity = lint.Error
		d.Message = c.Fails + ": " + name + " is gone; run " + cure
	default:
		d.Message = c.fails(run.Via) + ": there is no " + name + "; correct the path"
	}
	c.broken("missing", d)
}

// ownCure returns the command that writes the entry of one of our own programs anew, or "".
func ownCure(program string) string {
	switch strings.TrimSuffix(program, ".exe") {
	case install.Program:
		return "cc-ls statusline install"
	case "cc-ls":
		return "cc-ls hooks install"
	}
	return ""
}

// checkOwnProgram is for our status line where it is called by its bare name. Other programs may be on another PATH.
func checkOwnProgram(c *commandPass) {
	text := c.Written
	call, isOurs := shell.Find(text.Text, install.Program)
	if !isOurs || !c.Personal || !call.Alone || call.Program.Value != install.Program {
		return
	}
	if c.Snapshot.Host.LookPath(install.Program) == "" {
		c.broken("own", lint.Diagnostic{
			Span:     c.at(text, call.Program.Span),
			Severity: lint.Warning,
			Message:  c.Fails + ": " + install.Program + " is not on the PATH; run " + ownCure(install.Program),
		})
	}
}

func checkFirstLine(c *commandPass, run launch.Run, path string) {
	line := c.Snapshot.FirstLine(path)
	// After a flag or a space, the CR is no part of a program's name.
	if !brokenFirstLine.MatchString(line) {
		return
	}
	c.broken("crlf", lint.Diagnostic{
		Span:     c.atRun(run),
		Severity: severityOnUnix(),
		Message: "on Linux and macOS " + c.fails("") + ": the #! line of " + source.Quote(c.Snapshot.Show(path)) +
			" ends in CRLF; save it with LF",
	})
}

var brokenFirstLine = regexp.MustCompile(`^#! ?(\S*/env +)?[^\s-]\S*\r\n`)

// severityOnUnix is for a script that does run on Windows, where a team may have no other system.
func severityOnUnix() lint.Severity {
	if runtime.GOOS == "windows" {
		return lint.Warning
	}
	return lint.Error
}

func checkMode(c *commandPass, run launch.Run, path string) {
	line := c.Snapshot.FirstLine(path)
	isForUnix := strings.HasPrefix(line, "#!") || strings.HasPrefix(line, ":")
	isForWindows := slices.Contains([]string{".bat", ".cmd", ".exe", ".ps1"}, strings.ToLower(filepath.Ext(path)))
	if run.ModeTested || (isForWindows && !isForUnix) {
		return
	}
	name := source.Quote(c.Snapshot.Show(path))
	d := lint.Diagnostic{Span: c.atRun(run), Severity: severityOnUnix()}
	switch c.Snapshot.Mode(path) {
	case project.NotExecutable:
		d.Message = c.fails("") + ": " + name + " is not executable; run chmod +x on it"
		c.broken("mode", d)
	case project.NotExecutableInGit:
		d.Message = "in a clone on Linux or macOS " + c.fails("") + ": git has " + name + " as not executable; " +
			"run git add --chmod=+x on it"
		if !c.Personal && host.Within(c.Snapshot.Root, path) {
			c.broken("mode in git", d)
		}
	}
}
