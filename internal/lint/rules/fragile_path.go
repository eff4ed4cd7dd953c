package rules

import (
	"path"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/lazy"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/launch"
	"github.com/cc-ls/cc-ls/internal/lint"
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
	case run.Tested, run.IsAbsolute() && run.Optional:
	case run.IsAbsolute():
		checkMachinePath(c, run.Rest, c.atRun(run))
	case run.IsRelative():
		checkRelativePath(c, run)
	case run.Unquoted != source.Span{}:
		checkUnquoted(c, run)
	}
}

// liesInRoot reports whether a relative path is meant to start in the plugin's or the skill's own folder.
func liesInRoot(c *commandPass, run launch.Run) bool {
	return run.IsRelative() && c.Snapshot.Holds(c.PluginRoot, run.Rest) && !c.Snapshot.Holds(c.Base(run.Path), run.Rest)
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
	case !c.Follows, !c.Snapshot.Holds(target, ""):
		return
	default:
		d.Message = c.Fails + " once Claude has run cd: " + source.Quote(run.Rest) + " is relative"
		if c.Event != nil && c.Event.AtStart {
			d.Severity = lint.Info
		}
	}
	start := anchorFor(variable, run)
	d.Message += "; start it with " + start
	if !run.AfterCd {
		d.Fixes = c.rewrite("Start the path with "+start, run.In, anchorEdits(c, variable, run)...)
	}
	c.found.add(fragilePath.Name, variable, d)
}

func anchor(variable string, noShell bool) string {
	switch {
	case noShell:
		return "${" + variable + "}/"
	case variable == catalog.ProjectDirVariable:
		return `"$` + variable + `"/`
	}
	return `"${` + variable + `}"/`
}

func anchorFor(variable string, run launch.Run) string {
	return strings.ReplaceAll(anchor(variable, run.NoShell), `"`, run.QuoteAt(run.Span))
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
		edits = append(edits, source.Edit{Span: span, New: anchorFor(variable, run)})
	}
	return edits
}

func checkUnquoted(c *commandPass, run launch.Run) {
	var edits []source.Edit
	for _, each := range slices.Concat([]launch.Run{run}, c.runs) {
		quoting := quoteEdit(run.In, each.Unquoted, each.QuoteAt(each.Unquoted))
		if each.Unquoted != (source.Span{}) && !slices.Contains(edits, quoting) {
			edits = append(edits, quoting)
		}
	}
	reportUnquoted(c, run.From, run.In, edits...)
}

func quoteEdit(in *jsontree.Value, variable source.Span, quote string) source.Edit {
	return source.Edit{Span: variable, New: quote + variable.In(in.Text) + quote}
}

// reportUnquoted marks the first of the variables in a value that some edits quote.
func reportUnquoted(c *commandPass, name string, in *jsontree.Value, edits ...source.Edit) {
	isInProject := name == catalog.ProjectDirVariable && c.Follows
	isInPlugin := name == catalog.PluginRootVariable && c.HasRoot
	if !isInProject && !isInPlugin {
		return
	}
	quotes := "double quotes"
	if strings.HasPrefix(edits[0].New, `\`) {
		quotes = `\" for the inner shell`
	}
	c.found.add(fragilePath.Name, "unquoted", lint.Diagnostic{
		Span:     c.at(in, edits[0].Span),
		Severity: lint.Warning,
		Message:  c.Fails + " where a folder's name has a space; put " + quotes + " around $" + name,
		Fixes:    c.rewrite("Quote the variable", in, edits...),
	})
}

var (
	personalFolder = lazy.Regexp(
		`^(?:/home|/Users|(?:/mnt)?/[a-z]/Users|[A-Za-z]:/+Users)/+([^/]+)/|^[D-Zd-z]:/`)
	// Containers and package managers have these on every machine.
	commonUsers = []string{"linuxbrew", "node", "vscode", "user", "runner", "codespace", "ubuntu", "Shared", "Public"}
)

// isForOnePerson reports whether a shared file has a path that only one machine has. It doesn't look
// at the path, since such a file's verdict is the same on every machine.
func isForOnePerson(p *lint.Pass, written string) bool {
	found := personalFolder().FindStringSubmatch(strings.ReplaceAll(written, `\`, "/"))
	if found == nil || slices.Contains(commonUsers, found[1]) {
		return false
	}
	return p.Kind != catalog.ManagedSettings && !p.Snapshot.IsUnshared(p.File)
}

func checkMachinePath(c *commandPass, written string, span source.Span) {
	if !isForOnePerson(c.Pass, written) {
		return
	}
	name := path.Base(strings.ReplaceAll(written, `\`, "/"))
	c.found.add(fragilePath.Name, "machine", lint.Diagnostic{
		Span:     span,
		Severity: lint.Warning,
		Message: "on other machines " + c.Fails + ": the path to " + source.Quote(name) +
			" is one person's own; use a path in the project, or a program on the PATH",
	})
}
