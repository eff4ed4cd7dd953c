package rules

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/launch"
	"github.com/cc-ls/cc-ls/internal/lint"
	"github.com/cc-ls/cc-ls/internal/project"
)

var fragilePath = &Rule{
	Name:    "fragile-path",
	Summary: "A command finds its script only in some folders, or on one machine.",
	Help: "Hooks and the status line start in the folder that Claude last changed to, so a relative path works " +
		"only until a `cd`, and never leads into a plugin or a skill. Start it with `\"$CLAUDE_PROJECT_DIR\"` or " +
		"`\"${CLAUDE_PLUGIN_ROOT}\"`. Without the quotes it breaks where a folder's name has a space. " +
		"A path in one person's home folder serves nobody else.",
	Example: Example{
		Path:       ".claude/settings.json",
		Wrong:      hookWith("PreToolUse", `sh .claude/guard.sh`) + "\n",
		Right:      hookWith("PreToolUse", `sh \"$CLAUDE_PROJECT_DIR\"/.claude/guard.sh`) + "\n",
		BesidePath: ".claude/guard.sh",
		BesideText: "exit 2\n",
	},
}

func checkScriptPath(c *commandPass, run launch.Run) {
	switch {
	case run.Tested:
	case run.IsAbsolute():
		checkMachinePath(c, run)
	case run.IsRelative():
		checkRelativePath(c, run)
	case run.Unquoted != source.Span{}:
		checkUnquoted(c, run)
	}
}

// liesInRoot reports whether a relative path is meant to start in the plugin's or the skill's own folder.
func liesInRoot(c *commandPass, run launch.Run) bool {
	isThere := func(dir string) bool {
		return dir != "" && c.Snapshot.Presence(filepath.Join(dir, run.Rest)) == project.Present
	}
	return run.IsRelative() && isThere(c.PluginRoot) && !isThere(c.Base(run.Path))
}

func checkRelativePath(c *commandPass, run launch.Run) {
	d := lint.Diagnostic{Span: c.atRun(run), Severity: lint.Warning}
	variable := catalog.ProjectDirVariable
	target := c.Target(run.Path)
	switch {
	case liesInRoot(c, run):
		variable = catalog.PluginRootVariable
		d.Effect = lint.Ignored
		d.Message = c.Fails + ": " + source.Quote(run.Rest) + " is looked for in the session's folder"
	case !c.Follows, target == "", c.Snapshot.Presence(target) != project.Present:
		return
	default:
		d.Message = c.Fails + " once Claude has run cd: " + source.Quote(run.Rest) + " is relative"
		if c.Event != nil && c.Event.AtStart {
			d.Severity = lint.Info
		}
	}
	start := anchor(variable, run)
	d.Message += "; start it with " + start
	if !run.AfterCd {
		d.Fixes = c.rewrite("Start the path with "+start, run.In, anchorEdits(c, variable, run)...)
	}
	c.found.add(fragilePath, variable, d)
}

func anchor(variable string, run launch.Run) string {
	switch {
	case run.NoShell:
		return "${" + variable + "}/"
	case variable == catalog.ProjectDirVariable:
		return `"$` + variable + `"/`
	}
	return `"${` + variable + `}"/`
}

// anchorEdits anchors each path of the command that is like this one.
func anchorEdits(c *commandPass, variable string, first launch.Run) []source.Edit {
	var edits []source.Edit
	for _, run := range c.runs {
		isLike := run.IsRelative() && liesInRoot(c, run) == liesInRoot(c, first)
		if !isLike || run.AfterCd || run.Tested {
			continue
		}
		span := source.At(run.Span.Start)
		if strings.HasPrefix(run.Span.In(run.In.Text), "./") {
			span.End += len("./")
		}
		edits = append(edits, source.Edit{Span: span, New: anchor(variable, run)})
	}
	return edits
}

func checkUnquoted(c *commandPass, run launch.Run) {
	isInProject := run.From == catalog.ProjectDirVariable && c.Follows
	isInPlugin := run.From == catalog.PluginRootVariable && c.HasRoot
	if !isInProject && !isInPlugin {
		return
	}
	var edits []source.Edit
	for _, other := range c.runs {
		quote := source.Edit{Span: other.Unquoted, New: `"` + other.Unquoted.In(other.In.Text) + `"`}
		if other.Unquoted != (source.Span{}) && !slices.Contains(edits, quote) {
			edits = append(edits, quote)
		}
	}
	c.found.add(fragilePath, "unquoted", lint.Diagnostic{
		Span:     c.at(run.In, run.Unquoted),
		Severity: lint.Warning,
		Message:  c.Fails + " where a folder's name has a space; put double quotes around $" + run.From,
		Fixes:    c.rewrite("Quote the variable", run.In, edits...),
	})
}

var (
	personalFolder = regexp.MustCompile(
		`^(?:/home|/Users|(?:/mnt)?/[a-z]/Users|[A-Za-z]:/+Users)/+([^/]+)/|^[D-Zd-z]:/`)
	// Containers and package managers have these on every machine.
	commonUsers = []string{"linuxbrew", "node", "vscode", "user", "runner", "codespace", "ubuntu", "Shared", "Public"}
)

// checkMachinePath doesn't look at the path, since a shared file's verdict is the same on every machine.
func checkMachinePath(c *commandPass, run launch.Run) {
	written := strings.ReplaceAll(run.Rest, `\`, "/")
	found := personalFolder.FindStringSubmatch(written)
	isShared := !c.Personal && c.Kind != catalog.ManagedSettings
	if found == nil || !isShared || run.Optional || slices.Contains(commonUsers, found[1]) {
		return
	}
	if c.Snapshot.IsIgnored(c.File.Path) {
		return
	}
	c.found.add(fragilePath, "machine", lint.Diagnostic{
		Span:     c.atRun(run),
		Severity: lint.Warning,
		Message: "on other machines " + c.Fails + ": the path to " + source.Quote(path.Base(written)) +
			" is one person's own; use a path in the project, or a program on the PATH",
	})
}
