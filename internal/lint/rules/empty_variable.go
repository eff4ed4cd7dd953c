package rules

import (
	"slices"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/lazy"
	"github.com/cc-ls/cc-ls/internal/base/shell/script"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/launch"
	"github.com/cc-ls/cc-ls/internal/lint"
)

var emptyVariable = &Rule{
	Name:    "empty-variable",
	Summary: "A hook reads a variable that Claude Code never sets.",
	Help: "A hook's input is JSON on stdin: `$CLAUDE_TOOL_INPUT`, `$CLAUDE_FILE_PATHS`, `$FILE_PATH` " +
		"and the like are empty. So is `$CLAUDE_SKILL_DIR`, and in an HTTP hook's header any variable that " +
		"`allowedEnvVars` doesn't list. A variable that the command, its script or `env` sets is not reported.",
	Example: settingsExample(
		hookWith("PostToolUse", `gofmt -w \"$FILE_PATH\"`),
		hookWith("PostToolUse", `gofmt -w \"$(jq -r .tool_input.file_path)\"`)),
}

const inputCure = "read the JSON on stdin, as with jq -r .tool_input"

// cureFor says what to do in place of reading a variable, or "" when the command may have it.
func cureFor(c *commandPass, name string) string {
	isRoot := name == catalog.PluginRootVariable
	isInput := script.IsAmong(name, catalog.InputVariables) || script.IsAmong(name, catalog.PlainInputVariables)
	isForRoot := script.IsAmong(name, catalog.RootVariables)
	switch {
	case c.StartsInPlugin && (c.HasRoot || isForPlugin(c.Pass)): // There the client fills variables in.
		return ""
	case name == catalog.ProjectDirVariable && !c.Follows && c.Runner != catalog.ServerRunner:
		return "use a relative path"
	case c.Event == nil:
		return ""
	case isInput:
		return inputCure
	case isForRoot && c.HasRoot:
		return "use ${" + catalog.PluginRootVariable + "}"
	case isForRoot, script.IsAmong(name, catalog.ProjectVariables), isRoot && !c.HasRoot:
		return "use $" + catalog.ProjectDirVariable
	}
	return ""
}

// isUnset reports whether nothing that we can see gives a variable a value, and the author counts on one.
func isUnset(c *commandPass, in *script.Survey, read script.Read) bool {
	isProvidedFor := read.Careful || in.TestsFiles
	if cureFor(c, read.Name) == inputCure {
		isProvidedFor = read.Careful && in.ReadsInput
	}
	isSet := in.Borrows || in.Sets[read.Name] || (c.own != nil && (c.own.Borrows || c.own.Sets[read.Name]))
	return !isProvidedFor && !isSet && !c.setsVariable(read.Name)
}

// setsVariable reports whether "env" does, in this file or in the session's settings.
func (c *commandPass) setsVariable(name string) bool {
	if c.Root.Get(catalog.KeyEnv).Get(name) != nil {
		return true
	}
	inSettings, _ := c.Session().Settings().Lookup(catalog.KeyEnv, name)
	return inSettings.Value != nil
}

func checkEmptyVariables(c *commandPass) {
	if c.own != nil {
		for _, read := range c.own.Reads {
			if cureFor(c, read.Name) != "" && isUnset(c, c.own, read) {
				reportEmpty(c, read)
			}
		}
	}
	for _, s := range c.scripts {
		at := slices.IndexFunc(s.Reads, func(read script.Read) bool {
			return standsForInput(s.Survey, read) && isUnset(c, s.Survey, read)
		})
		if at < 0 {
			continue
		}
		read := s.Reads[at]
		c.found.add(emptyVariable.Name, "script", lint.Diagnostic{
			Span:     c.atRun(s.run),
			Severity: lint.Warning,
			Effect:   lint.Ignored,
			Message:  showPath(c.Pass, s.path) + " reads $" + read.Name + ", which is always empty; " + inputCure,
			Related:  inScript(s, read.Span, "it is read here"),
		})
	}
}

// standsForInput takes a plain name for one only in a script that has no other way to its input.
func standsForInput(in *script.Survey, read script.Read) bool {
	hasNoOtherWay := !in.ReadsInput && !read.Careful
	return script.IsAmong(read.Name, catalog.InputVariables) ||
		(hasNoOtherWay && script.IsAmong(read.Name, catalog.PlainInputVariables))
}

func reportEmpty(c *commandPass, read script.Read) {
	cure := cureFor(c, read.Name)
	d := lint.Diagnostic{
		Span:     c.at(c.ForShell(), read.Span),
		Severity: lint.Warning,
		Effect:   lint.Ignored,
		Message:  "$" + read.Name + " is always empty here; " + cure,
	}
	startsPath := slices.ContainsFunc(c.runs, func(run launch.Run) bool {
		return run.From == read.Name && !run.HasDefault && !run.Optional
	})
	isGuard := cure == inputCure && c.Event.Blocks && canBlock(c.own)
	switch {
	case startsPath:
		d.Severity = lint.Error
		d.Message = c.Fails + ": " + d.Message
	case isGuard && !c.own.ReadsInput && len(c.runs) == 0:
		d.Severity = lint.Error
		d.Message = "this hook never sees what it is to judge: " + d.Message
	}
	c.found.add(emptyVariable.Name, cure, d)
}

var headerVariable = lazy.Regexp(`\$\{([A-Z_][A-Z0-9_]*)\}|\$([A-Z_][A-Z0-9_]*)`)

func checkHeaders(p *lint.Pass, handler *jsontree.Value, found *repeats) {
	var allowed []string
	if list := handler.Get("allowedEnvVars"); list != nil {
		for _, item := range list.Items {
			allowed = append(allowed, item.Text)
		}
	}
	for header := range handler.Get("headers").Effective() {
		text := header.Value.Text
		for _, at := range headerVariable().FindAllStringSubmatchIndex(text, -1) {
			name := text[max(at[2], at[4]):max(at[3], at[5])]
			if slices.Contains(allowed, name) {
				continue
			}
			span, _ := header.Value.Locate(p.Text, source.Span{Start: at[0], End: at[1]})
			found.add(emptyVariable.Name, "header", lint.Diagnostic{
				Span:     span,
				Severity: lint.Warning,
				Effect:   lint.Ignored,
				Message: "the header " + source.Quote(header.Key) +
					` is sent without this variable; list it in "allowedEnvVars"`,
			})
		}
	}
}
