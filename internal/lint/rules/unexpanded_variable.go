package rules

import (
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/lazy"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/skill"
	"github.com/cc-ls/cc-ls/internal/lint"
)

var unexpandedVariable = &Rule{
	Name:    "unexpanded-variable",
	Summary: "Claude Code doesn't fill in a variable where it is written.",
	Help: "`env` in settings fills in nothing, so `\"PATH\": \"/x:$PATH\"` loses every program, and `~` stays as " +
		"it is. An MCP server gets " +
		"`${NAME}` and `${NAME:-default}`, but not `$NAME`, `${env:NAME}` or, outside a plugin, " +
		"`${CLAUDE_PROJECT_DIR}`. Some credentials, such as `${NPM_TOKEN}`, are empty in its URL and headers. " +
		"The `command`, `args` and `env` of an agent's own server get no variable at all. " +
		"A body gets `${CLAUDE_PROJECT_DIR}`, in a skill `${CLAUDE_SKILL_DIR}` and in a plugin " +
		"`${CLAUDE_PLUGIN_ROOT}`, each only with braces.",
	Example: settingsExample(`{"env": {"NOTES": "$HOME/notes"}}`, `{"env": {"NOTES": "/srv/notes"}}`),
}

var (
	// The first group is the reference, and one of the others its name. In a password, a $ follows a letter or a digit.
	variableReference = lazy.Regexp(
		`(?:^|[^$\\])(\B\$([A-Z_][A-Z0-9_]+)\b|\$\{(?:env:)?(\w+)[^}]*\}|\B\$\(.+\)|` +
			`%(PATH|USERPROFILE|(?:LOCAL)?APPDATA|TEMP)%)`)
	// A shell reads the values of these later.
	readByShell = lazy.Regexp(`^(BASH_ENV|ENV|PS\d|VISUAL)$|` +
		`(COMMAND|CMD|EDITOR|PAGER|_SHELL_PREFIX|TEMPLATE|FORMAT)$`)
)

func checkEnvValues(p *lint.Pass) {
	var found repeats
	for member := range p.Member(catalog.KeyEnv).Value.Effective() {
		text := member.Value.Text
		match := variableReference().FindStringSubmatchIndex(text)
		if readByShell().MatchString(member.Key) || isKeptFromFile(p, member) {
			continue
		}
		if match == nil {
			checkTilde(member, &found)
			continue
		}
		span, _ := member.Value.Locate(p.Text, source.Span{Start: match[2], End: match[3]})
		d := lint.Diagnostic{Span: span, Severity: lint.Warning, Effect: lint.Ignored}
		const cause = `Claude Code fills in no variable under "env", so `
		readsItself := slices.ContainsFunc(variableReference().FindAllStringSubmatch(text, -1), func(m []string) bool {
			return m[2]+m[3]+m[4] == member.Key
		})
		switch {
		case readsItself && member.Key == "PATH":
			d.Severity = lint.Error
			d.Message = cause + "commands find none of the programs on your PATH; set it in your shell instead"
		case readsItself:
			d.Message = cause + "this text replaces the real value of " + source.Quote(member.Key) + "; remove it"
		default:
			d.Message = cause + source.Quote(member.Key) + " holds this as text; write the value out"
		}
		found.add(unexpandedVariable.Name, "env", d)
	}
	found.report(p)
}

var startsAtHome = lazy.Regexp(`(^|:)~(/|:|$)`)

func checkTilde(variable jsontree.Member, found *repeats) {
	if !slices.Contains(catalog.PathVariables, variable.Key) || !startsAtHome().MatchString(variable.Value.Text) {
		return
	}
	found.add(unexpandedVariable.Name, "tilde", lint.Diagnostic{
		Span:     variable.Value.Span,
		Severity: lint.Warning,
		Effect:   lint.Ignored,
		Message: `Claude Code doesn't fill in "~" under "env", nor do most programs that read ` +
			source.Quote(variable.Key) + "; write the folder out",
	})
}

// The groups are a brace, the name, and the path that follows.
var folderReference = lazy.Regexp(
	`^\$(\{?)(CLAUDE_(?:PLUGIN_ROOT|SKILL_DIR|PROJECT_DIR))\b\}?"?(/[\w./-]*\w)?`)

// A hook has these variables in its environment.
var aboutHooks = lazy.Regexp(`(?i)hook|command"|command:`)

// checkBodyVariables looks at those whose name starts with prefix.
func checkBodyVariables(b *bodyPass, prefix string) {
	const longest = 300
	judged := 0
	for at := 0; judged < lint.MaxDiagnostics; at++ {
		next := strings.IndexByte(b.text[at:], '$')
		if next < 0 {
			return
		}
		at += next
		rest := b.text[at:min(len(b.text), at+longest)]
		if !strings.HasPrefix(strings.TrimPrefix(rest[1:], "{"), prefix) {
			continue
		}
		match := folderReference().FindStringSubmatch(rest)
		if match != nil {
			judged++
			checkBodyVariable(b, at, match[1] != "", match[2], match[3])
		}
	}
}

// checkBodyVariable reports only a use that is shown to be real: it is run, or leads to a file that is there.
func checkBodyVariable(b *bodyPass, at int, isBraced bool, name, path string) {
	isFilled := name == catalog.ProjectDirVariable || b.folderOf(name) != ""
	if (isBraced && isFilled) || b.File.Loose {
		return
	}
	isRun := slices.ContainsFunc(b.inlines, func(inline skill.Inline) bool {
		return inline.Runs && inline.Span.Touches(at)
	})
	isProvidedFor := strings.Contains(b.text, name+"=") || strings.Contains(b.text, name+":-")
	if isProvidedFor || (!isRun && aboutHooks().MatchString(b.lineAt(at))) {
		return
	}
	span := source.Span{Start: at, End: at + len("$") + len(name)}
	if isBraced {
		span.End += len("{}")
	}
	braced := "${" + name + "}"
	switch {
	case isFilled && (isRun || (path != "" && b.Snapshot.Holds(b.folderOf(name), path))):
		d := b.warning(span, "Claude Code leaves this as text, and in a shell it is empty; write "+braced)
		d.Fixes = edit("Add the braces", d.Span, braced, false)
		b.found.add(unexpandedVariable.Name, "braces", d)
	case !isFilled && !mayBeInPlugin(b) && (isRun || (path != "" && leadsToOwnFile(b, path))):
		place := "in a plugin"
		if name == catalog.SkillDirVariable {
			place = "in a skill"
		}
		message := "Claude Code fills in " + braced + " only " + place + ", so this path leads nowhere"
		message += "; start it with ${" + ownVariable(b) + "}"
		b.found.add(unexpandedVariable.Name, name, b.warning(span, message))
	}
}

// mayBeInPlugin is for a .claude folder that a plugin's manifest may name too.
func mayBeInPlugin(b *bodyPass) bool {
	owner := b.File.Owner()
	isNearManifest := b.Snapshot.Holds(owner, catalog.ManifestFolder) ||
		b.Snapshot.Holds(owner, "../"+catalog.ManifestFolder)
	return b.File.Plugin.Dir == "" && isNearManifest
}

func leadsToOwnFile(b *bodyPass, path string) bool {
	return b.Snapshot.Holds(b.File.Owner(), path) || b.Snapshot.Holds(b.File.Path, ".."+path)
}

// ownVariable returns the variable that leads nearest to the file.
func ownVariable(b *bodyPass) string {
	for _, name := range []string{catalog.SkillDirVariable, catalog.PluginRootVariable} {
		if b.folderOf(name) != "" {
			return name
		}
	}
	return catalog.ProjectDirVariable
}
