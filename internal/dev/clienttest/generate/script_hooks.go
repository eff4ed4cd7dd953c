package generate

import (
	"path"
	"strings"
)

const (
	// MarksVariable names the folder in which a generated script, as its last step, leaves a file called Mark.
	MarksVariable = "MARKS"
	// PluginFolder is where the plugin of a generated hook lies in the project.
	PluginFolder = "kit"
)

// ScriptHook is a hook that is meant to run one script of its own.
type ScriptHook struct {
	Command  string
	Args     []string // When not nil, no shell reads Command.
	InPlugin bool

	Path       string // The script's, from the project.
	Text       string // Empty when it is missing.
	Executable bool

	// Obscure says that reading may not tell whether the script runs, or that the author lets it fail.
	Obscure bool
}

// spellings are the ways to write a part of a command. In them {root} is the variable for the
// project's or the plugin's folder, {call} runs the script, and {word} names it.
type spellings struct{ plain, obscure []string }

var (
	anchoredWords = spellings{
		plain: []string{
			`"{root}"/{dir}/{name}`, `"{root}/{dir}/{name}"`, `"{root}"/'{dir}/{name}'`, `"{root}/"{dir}//{name}`,
			`{root}/{dir}/{name}`, `{root}/"{dir}/{name}"`, `"$CLAUDE_PROJECT_ROOT"/{dir}/{name}`,
		},
		obscure: []string{
			`'{root}'/{dir}/{name}`, `"$PWD"/{dir}/{name}`, `"$(echo "{root}")"/{dir}/{name}`, `"{root}"/{dir}/{name}*`,
			`"${CLAUDE_PROJECT_DIR:-.}"/{dir}/{name}`, `"${CLAUDE_PLUGIN_ROOT:-$CLAUDE_PROJECT_DIR}"/{dir}/{name}`,
		},
	}
	relativeWords = spellings{
		plain:   []string{`{dir}/{name}`, `./{dir}/{name}`, `"./{dir}/{name}"`},
		obscure: []string{`{dir}/{name}*`, `\./{dir}/{name}`},
	}
	changesOfFolder = spellings{
		plain: []string{
			`cd "{root}" && {call}`, `cd {root} && {call}`, `cd "{root}"; {call}`, `(cd "{root}" && {call})`,
			`cd "{root}" || exit; {call}`, `cd {root} || exit 1; {call}`, "cd \"{root}\"\n{call}",
			`command cd "{root}" && {call}`,
		},
		obscure: []string{
			`cd {root}; {call}`, `cd {root} || true; {call}`, `cd {root} 2>/dev/null || cd "{root}"; {call}`,
			`(cd "{root}"); {call}`, `cd "{root}" | cat; {call}`, `[ -d "{root}" ] && cd "{root}"; {call}`,
			`D="{root}"; cd "$D" && {call}`, `go() { cd "{root}"; }; go; {call}`, `eval 'cd "{root}"'; {call}`,
			`cd -P "{root}" && {call}`, `cd "{root}/{dir}" && cd "$OLDPWD" && {call}`, `env -C "{root}" {call}`,
		},
	}
	surroundings = spellings{
		plain: []string{
			`{call} --check "a b"`, `exec {call}`, `env A=1 {call}`, `A=1 {call}`, `timeout 60 {call}`,
			`echo | {call}`, `{call} 2>/dev/null`, `out=$({call})`, `echo start >&2 && {call}`, `{ {call}; }`,
			`{call} # a note`, `{call} || exit 2`, `{call} || { echo Failed >&2; exit 1; }`,
		},
		obscure: []string{
			`{call} || true`, `false || {call}`, `{call} || sh {word}`, `[ -x {word} ] && {call}`,
			`test -f {word} && {call}`, `if [ -x {word} ]; then {call}; else sh {word}; fi`,
			`if {call}; then :; else sh {word}; fi`, `[ ! -f {word} ] || {call}`, `chmod +x {word}; {call}`,
			`sed -i 's/\r$//' {word} && {call}`, `for i in 1; do {call}; done`, `IFS=; {call}`,
		},
	}
	programWords = spellings{
		plain:   []string{`{root}/{dir}/{name}`, `{root}/{dir}/{name}`, `./{dir}/{name}`},
		obscure: []string{`"{root}"/{dir}/{name}`, `$CLAUDE_PROJECT_DIR/{dir}/{name}`},
	}
)

// ScriptHook returns a hook whose script does nothing but leave its mark.
func (g *Generator) ScriptHook() ScriptHook {
	hook := ScriptHook{InPlugin: g.chance(30), Executable: g.chance(80)}
	name, text, interpreter := g.script()
	hook.Text = g.rarely(25, text, "", strings.ReplaceAll(text, "\n", "\r\n"))
	dir := g.pick(".claude/hooks", "scripts")
	hook.Path = path.Join(dir, name)
	variable := "CLAUDE_PROJECT_DIR"
	if hook.InPlugin {
		hook.Path = path.Join(PluginFolder, hook.Path)
		variable = "CLAUDE_PLUGIN_ROOT"
	}

	root := "${" + variable + "}"
	var words []string
	if g.chance(12) {
		words = append(strings.Fields(interpreter), g.spell(&hook, programWords))
		hook.Args = []string{}
	} else {
		words = []string{g.shellCommand(&hook, interpreter)}
		root = g.pick(root, "$"+variable)
	}
	// What a plugin lacks, its user's project may have.
	isUsers := hook.InPlugin && hook.Text == "" && !strings.Contains(strings.Join(words, " "), "{root}")
	hook.Obscure = hook.Obscure || isUsers

	fill := strings.NewReplacer("{root}", root, "{dir}", dir, "{name}", name)
	hook.Command = fill.Replace(words[0])
	for _, arg := range words[1:] {
		hook.Args = append(hook.Args, fill.Replace(arg))
	}
	return hook
}

// script returns a script, and what to write before its path.
func (g *Generator) script() (name, text, interpreter string) {
	if g.chance(10) {
		text = "#!/usr/bin/env python3\nimport os\nopen(os.environ['" + MarksVariable + "'] + '/" + Mark + "', 'w')\n"
		return Mark + ".py", text, g.pick("", "python3 ", "python3 -u ")
	}
	text = g.pick("#!/bin/sh\n", "#!/bin/bash\n", "#!/usr/bin/env bash\n", "#! /bin/sh\n", "#!/bin/sh -e\n")
	text += g.pick("", "if false; then\n  exit 3\nfi\n")
	text += `: > "$` + MarksVariable + `/` + Mark + "\" # So that a CR is no part of the name.\n"
	return Mark + ".sh", text, g.pick("", "", "", "sh ", "bash ", "/bin/sh -e ")
}

func (g *Generator) shellCommand(hook *ScriptHook, interpreter string) string {
	command := "{call}"
	words := anchoredWords
	if g.chance(45) {
		words = relativeWords
		if g.chance(60) {
			command = g.spell(hook, changesOfFolder)
		}
	}
	if g.chance(50) && !strings.HasSuffix(command, ")") {
		command = strings.Replace(command, "{call}", g.spell(hook, surroundings), 1)
	}
	word := g.spell(hook, words)
	command = strings.NewReplacer("{call}", interpreter+word, "{word}", word).Replace(command)
	if g.chance(15) {
		hook.Obscure = hook.Obscure || strings.Contains(command, "$(")
		return `bash -c "` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(command) + `"`
	}
	return command
}

func (g *Generator) spell(hook *ScriptHook, ways spellings) string {
	if g.chance(20) {
		hook.Obscure = true
		return g.pick(ways.obscure...)
	}
	return g.pick(ways.plain...)
}
