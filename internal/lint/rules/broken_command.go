package rules

import (
	"path/filepath"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/lazy"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/launch"
	"github.com/cc-ls/cc-ls/internal/lint"
	"github.com/cc-ls/cc-ls/internal/project"
)

var brokenCommand = &Rule{
	Name:    "broken-command",
	Summary: "A hook, a status line or a server can't start what it names.",
	Help: "The script is missing, has CRLF where that stops it or, if it is run by its path, lacks the " +
		"executable bit, on disk or in git, or the `#!` line of its language. " +
		"A guard that fails lets the call through, and a server whose `headersHelper` fails is called without " +
		"those headers. A missing script is an error " +
		"only if its folder is there. It is not reported if the command tests for it, or if the file is shared " +
		"and git ignores the script. Beside `args` there is no shell, so `command` is only a program. " +
		"Claude Code refuses a hook with `${CLAUDE_PLUGIN_ROOT}` outside a plugin or a skill, and a shell " +
		"command with `${user_config.KEY}`.",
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
	choosesStatus := c.own != nil && len(c.own.Exits) > 0
	switch {
	case c.Event == nil || !c.Event.Guard || choosesStatus:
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
	c.found.add(brokenCommand.Name, cause, d)
}

var (
	optionReference = lazy.Regexp(`\$\{user_config\.[^}]+\}`)
	// In these a shell was expected: quotes around a path, or a variable that the client doesn't fill in.
	needsShell = lazy.Regexp(`^(["']|~/|\$CLAUDE_\w+/|\$\{?HOME\}?/)`)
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
	case c.NoShell() && needsShell().MatchString(text):
		cause = "shell"
		d.Message = `beside "args" no shell reads "command", and only ${CLAUDE_…} is filled in; ` +
			`write that, without quotes`
	case !c.NoShell() && catalog.HookHostOf(c.Kind).PluginsOwn && optionReference().MatchString(text):
		cause = "option"
		d.Message = `a shell command can't have ${user_config.KEY}; ` +
			`pass it in "args", or read $CLAUDE_PLUGIN_OPTION_KEY`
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
	case presence == project.Present:
		for _, flaw := range scriptFlaws(c.Pass, run.Run, path) {
			message := flaw.where + c.fails(run.Via) + ": " + flaw.message
			c.broken(flaw.cause, lint.Diagnostic{Span: c.atRun(run), Severity: severityOnUnix(), Message: message})
		}
	case presence == project.Untold, run.Optional, liesInRoot(c, run):
	case c.Snapshot.Exists(path + ".exe"), c.Snapshot.Exists(path + ".cmd"): // Windows finds these.
	case c.Personal && isOwnProgram(filepath.Base(path)):
		reportOwnProgram(c, c.atRun(run), lint.Error, showPath(c.Pass, path)+" is gone")
	case presence != project.Ignored || c.Snapshot.IsUnshared(c.File):
		reportMissing(c, run, path, presence)
	}
}

func reportMissing(c *commandPass, run launch.Run, path string, presence project.Presence) {
	name := showPath(c.Pass, path)
	d := lint.Diagnostic{
		Span:     c.atRun(run),
		Severity: lint.Warning,
		Message:  c.fails(run.Via) + ": there is no " + name + "; correct the path",
	}
	// A .claude folder below the root may be a template, to which an installer adds the scripts.
	isTemplate := c.Base(run.Path) == c.Project && c.Project != c.Snapshot.Root && !c.Personal
	hasFolder := c.Snapshot.Exists(filepath.Dir(path))
	if hasFolder && !isTemplate && presence != project.Ignored {
		d.Severity = lint.Error
	}
	if !hasFolder && isInAsideFolder(c.Pass) {
		d.Severity = lint.Info // The path is for its reader to fill in.
	}
	if presence == project.Unstaged {
		d.Message = "in other clones " + c.fails(run.Via) + ": " + name + " is not in this commit; run git add"
	}
	c.broken("missing", d)
}
