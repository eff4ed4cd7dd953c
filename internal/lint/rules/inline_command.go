package rules

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/lazy"
	"github.com/cc-ls/cc-ls/internal/base/shell/script"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/skill"
	"github.com/cc-ls/cc-ls/internal/lint"
	"github.com/cc-ls/cc-ls/internal/project"
)

var inlineCommand = &Rule{
	Name:    "inline-command",
	Summary: "A shell command in the body of a skill or command is not run, or stops it.",
	Help: "`` !`command` `` runs before the text is sent, if a space or the start of a line comes before the `!`. " +
		"Nobody is asked: outside auto mode, a command that `allowed-tools` or the project's settings don't grant " +
		"stops the skill. So does one that fails, as when its script is missing. Commands that only read, such as " +
		"`git status`, need no grant. One with `$(…)`, `${A:-b}` or a group needs all of `Bash`, or a rule that " +
		"spells it out.",
	Example: Example{
		Path:  skillPath,
		Wrong: "---\ndescription: Ships a release\n---\nTests: !`npm test`\n",
		Right: "---\ndescription: Ships a release\nallowed-tools: Bash(npm test)\n---\nTests: !`npm test`\n",
	},
}

func checkInlines(b *bodyPass) {
	if len(b.inlines) == 0 {
		return
	}
	grants := grantsOf(b)
	isPOSIX := b.Root.TextAt("shell") != "powershell"
	for _, inline := range b.inlines {
		switch {
		case !inline.Runs:
			reportNotRun(b, inline)
		case isPOSIX:
			checkGranted(b, inline, grants)
			for _, run := range script.Runs(inline.Span.In(b.text)) {
				checkInlineScript(b, run, run.Span.Shift(inline.Span.Start))
			}
		}
	}
}

// A text about skills shows the syntax with these.
var standInCommand = lazy.Regexp(`(?i)^\W*((shell|bash|your|some|my)[-_ ])?(command|cmd)?\W*$`)

func reportNotRun(b *bodyPass, inline skill.Inline) {
	command := inline.Span.In(b.text)
	isShown := standInCommand().MatchString(command) || strings.Contains(b.lineAt(inline.Span.Start), "``")
	if isShown || strings.Contains(command, "\n") {
		return
	}
	mark := source.Span{Start: inline.Span.Start - len("!`"), End: inline.Span.End + len("`")}
	d := b.warning(mark, `Claude Code sends this command as text, and doesn't run it; put a space before the "!"`)
	d.Fixes = edit("Put a space before it", source.At(d.Span.Start), " ", false)
	b.found.add(inlineCommand.Name, "not run", d)
}

// stopped starts a diagnostic about a command that keeps the text from being sent.
func (b *bodyPass) stopped(span source.Span, message string) lint.Diagnostic {
	d := b.warning(span, message)
	d.Effect = lint.Fails
	return d
}

func checkInlineScript(b *bodyPass, run script.Run, span source.Span) {
	isBraced := strings.Contains(span.In(b.text), "${"+run.From+"}")
	if run.Prepared || run.Optional || run.AfterCd || run.IsAbsolute() || (run.From != "" && !isBraced) {
		return
	}
	fails := "this " + b.Kind.Thing() + "'s shell command fails: "
	if run.IsRelative() && b.meantStart(run.Rest) != "" {
		variable := b.meantStart(run.Rest)
		d := b.stopped(span, fails+source.Quote(run.Rest)+" is looked for in the session's folder; "+
			"start it with ${"+variable+"}/")
		d.Fixes = b.anchorFix(span, variable)
		b.found.add(inlineCommand.Name, variable, d)
		return
	}
	base := b.folderOf(run.From)
	if base == "" {
		return
	}
	path := filepath.Join(base, run.Rest)
	name := showPath(b.Pass, path)
	switch b.Snapshot.Presence(path) {
	case project.Absent:
		d := b.stopped(span, fails+"there is no "+name+"; correct the path")
		if b.Snapshot.Holds(filepath.Dir(path), "") {
			d.Severity = lint.Error
		}
		b.found.add(inlineCommand.Name, "missing", d)
	case project.Unstaged:
		d := b.stopped(span, "in other clones "+fails+name+" is not in this commit; run git add")
		b.found.add(inlineCommand.Name, "unstaged", d)
	case project.Present:
		for _, flaw := range scriptFlaws(b.Pass, run, path) {
			d := b.stopped(span, flaw.where+fails+flaw.message)
			d.Severity = severityOnUnix()
			b.found.add(inlineCommand.Name, flaw.cause, d)
		}
	}
}

func checkGranted(b *bodyPass, inline skill.Inline, grants shellGrants) {
	command := inline.Span.In(b.text)
	if grants.all || slices.Contains(grants.patterns, strings.TrimSpace(command)) {
		return
	}
	stops := "outside auto mode this " + b.Kind.Thing() + " stops before it starts: "
	outline := script.OutlineOf(command)
	if outline.Intricate != (source.Span{}) {
		d := b.stopped(outline.Intricate.Shift(inline.Span.Start), stops+
			`no pattern can grant a command with this in it; move it into a script, or list Bash in "allowed-tools"`)
		b.found.add(inlineCommand.Name, "intricate", d)
		return
	}
	for _, spans := range outline.Calls {
		var words []string
		for _, span := range spans {
			words = append(words, withoutQuotes(span.In(command)))
		}
		count := wordsThatAsk(words)
		if count == 0 || grants.mayCover(words) {
			continue
		}
		head := source.Span{Start: spans[0].Start, End: spans[count-1].End}
		d := b.stopped(head.Shift(inline.Span.Start), stops+"nothing grants this shell command; "+
			"add "+source.Quote("Bash("+head.In(command)+" *)")+` to "allowed-tools"`)
		b.found.add(inlineCommand.Name, "not granted", d)
	}
}

// wordsThatAsk returns how many of a call's first words name what needs a permission, or 0 if it may need none.
func wordsThatAsk(words []string) int {
	program := words[0]
	hasArgument := len(words) > 1
	switch {
	case hasArgument && slices.Contains([]string{"-v", "--version"}, words[1]):
		return 0
	case hasArgument && program == "git" && slices.Contains(catalog.GitCommandsThatAsk, words[1]):
		return 2
	case strings.Contains(program, "/"):
		return 1
	case !slices.Contains(catalog.ProgramsThatAsk, program):
		return 0
	case hasArgument && plainArgument().MatchString(words[1]):
		return 2
	}
	return 1
}

var plainArgument = lazy.Regexp(`^(\w|\.|\$\{CLAUDE_)\S*$`)
